class: GalaxyWorkflow
label: From differential expression to Gene Ontology terms
doc: >-
  Finds the few GO terms that explain the genes that go up, and those that go down, in a table from
  DESeq2, edgeR or limma, and writes a report.
license: MIT
creator:
  - class: Organization
    name: The ontosift project
inputs:
  Ontology:
    type: data
    doc: go-basic.obo, from the Gene Ontology's site.
  Annotations:
    type: data
    doc: Your organism's GAF, or a table of genes and GO ids.
  Gene id map:
    type: data
    optional: true
    doc: A GTF or a table of equivalent ids, if the table has other ids than the annotations.
  Differential expression table:
    type: data
    doc: The whole, unfiltered result of DESeq2, edgeR or limma.
  Adjusted p-value cutoff:
    type: float
    default: 0.05
    doc: Genes under it are the genes of interest.
outputs:
  Report:
    outputSource: Find the terms/report
  Terms:
    outputSource: Find the terms/results
  Gene ids:
    outputSource: Find the terms/mapping
  Figures:
    outputSource: Find the terms/figures
steps:
  Make the index:
    doc: Packs the ontology and the annotations into one file.
    tool_id: ontosift_prepare
    tool_version: 0.1.0+galaxy0
    state:
      terms:
        kind: ontology
    in:
      terms|ontology: Ontology
      terms|annotations: Annotations
      id_map: Gene id map
  Find the terms:
    doc: Compares each direction's genes with the genes that were tested.
    tool_id: ontosift_enrich
    tool_version: 0.1.0+galaxy0
    state:
      index:
        source: history
      input:
        kind: table
        methods:
          - choice:
              method: mgsa
      output:
        purpose: read
        files: [report, mapping, figures]
    in:
      index|dataset: Make the index/index
      input|dataset: Differential expression table
      input|padj_cutoff: Adjusted p-value cutoff
