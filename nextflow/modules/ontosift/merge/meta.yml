name: ontosift_merge
description: Join results tables and their run records, and summarise them for MultiQC
keywords: [gene ontology, enrichment, multiqc]
tools:
  - ontosift:
      description: Short, non-redundant Gene Ontology enrichment
      licence: [MIT]
      doi: no DOI available
      identifier: ""
input:
  - - meta:
        type: map
        description: "The merged run, as [id: 'name']"
    - results:
        type: file
        description: Tables from enrich or batch, in the order wanted
    - records:
        type: file
        description: Their run records
output:
  results:
    - - meta:
          type: map
          description: As in the input
      - "*.tsv":
          type: file
          description: The results table
      - "*.tsv.run.json":
          type: file
          description: Its run record
  multiqc:
    - - meta:
          type: map
          description: As in the input
      - "*_mqc.json":
          type: file
          description: A table for MultiQC, with a row for each list
  versions_ontosift:
    - - "${task.process}":
          type: string
          description: The process
      - ontosift:
          type: string
          description: The tool
      - "ontosift --version":
          type: eval
          description: Its version
topics:
  versions:
    - - "${task.process}":
          type: string
          description: The process
      - ontosift:
          type: string
          description: The tool
      - "ontosift --version":
          type: eval
          description: Its version
authors: [The ontosift contributors]
