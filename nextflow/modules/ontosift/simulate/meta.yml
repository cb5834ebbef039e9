name: ontosift_simulate
description: Make gene lists with known true terms
keywords: [gene ontology, enrichment, simulation]
tools:
  - ontosift:
      description: Short, non-redundant Gene Ontology enrichment
      licence: [MIT]
      doi: no DOI available
      identifier: ""
input:
  - - meta:
        type: map
        description: "The shard, as [id: 'name']"
    - first_replicate:
        type: integer
        description: The number of its first list
    - replicates:
        type: integer
        description: How many lists it has for each scenario
  - - meta2:
        type: map
        description: "The index, as [id: 'human']"
    - index:
        type: file
        description: From ontosift prepare or fetch
  - background:
      type: file
      description: The genes to draw from, or [] for all
output:
  lists:
    - - meta:
          type: map
          description: As in the input
      - "*.gmt":
          type: file
          description: The gene lists
  truth:
    - - meta:
          type: map
          description: As in the input
      - "*.truth.tsv":
          type: file
          description: Their true terms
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
