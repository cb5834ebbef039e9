- doc: Each method gets a figure for each kind of list, and mgsa recovers the clean ones.
  job:
    Ontology: {class: File, path: ../test-data/toy.obo, filetype: obo}
    Annotations: {class: File, path: ../test-data/toy.gaf, filetype: txt}
    Lists of each kind: 3
  outputs:
    Metrics:
      asserts:
        - that: has_line_matching
          expression: '(sift|mgsa|gengo|weight01|classic)\tlu-(clean|noisy)\taverage_precision\t[01].*'
          n: 10
        - that: has_line_matching
          expression: 'mgsa\tlu-clean\taverage_precision\t(1|0\.[6-9]).*'
