name: ontosift_addsets
description: Add collections of gene sets, such as pathways, to an index
keywords: [gene sets, pathways, index]
tools:
  - ontosift:
      description: Short, non-redundant Gene Ontology enrichment
      licence: [MIT]
      doi: no DOI available
      identifier: ""
input:
  - - meta:
        type: map
        description: "The new index, as [id: 'name']"
    - index:
        type: file
        description: From ontosift prepare or fetch; or [], for an index of the sets alone
    - sets:
        type: file
        description: Each a GMT, a GMX or a table of sets and genes, and a namespace of its own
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
