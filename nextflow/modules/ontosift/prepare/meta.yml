name: ontosift_prepare
description: Build an index from an ontology and annotations
keywords: [gene ontology, enrichment, index]
tools:
  - ontosift:
      description: Short, non-redundant Gene Ontology enrichment
      licence: [MIT]
      doi: no DOI available
      identifier: ""
input:
  - - meta:
        type: map
        description: "The index, as [id: 'name']"
    - ontology:
        type: file
        description: An OBO or OBO Graphs file; [] for gene sets in a GMT
    - annotations:
        type: file
        description: One or more files of annotations
  - id_maps:
      type: file
      description: Any number of tables of equivalent gene ids, or []
output:
  index:
    - - meta:
          type: map
          description: As in the input
      - "*.npz":
          type: file
          description: The index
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
