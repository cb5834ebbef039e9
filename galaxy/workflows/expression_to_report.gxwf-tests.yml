- doc: limma's table gives the planted term of each direction.
  job:
    Ontology: {class: File, path: ../test-data/toy.obo, filetype: obo}
    Annotations: {class: File, path: ../test-data/toy.gaf, filetype: txt}
    Differential expression table: {class: File, path: ../test-data/limma.tabular, filetype: tabular}
    Adjusted p-value cutoff: 0.01
  outputs:
    Terms:
      asserts:
        - that: has_text_matching
          expression: '\.up\tsift\tBP\tGO:\d+\tDNA replication\t1\t[^\t]+\ttrue\t'
        - that: has_text_matching
          expression: '\.down\tsift\tBP\tGO:\d+\tB cell activation\t1\t[^\t]+\ttrue\t'
    Gene ids:
      asserts:
        - that: has_line_matching
          expression: '[^\t]+\.down\t.*\tused'
          n: 25
    Report:
      asserts:
        - that: has_size
          min: 20000
