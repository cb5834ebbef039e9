name: ontosift_batch
description: Run enrich on many samples in one task, each with its own background
keywords: [gene ontology, enrichment, batch]
tools:
  - ontosift:
      description: Short, non-redundant Gene Ontology enrichment
      licence: [MIT]
      doi: no DOI available
      identifier: ""
input:
  - - meta:
        type: map
        description: "The batch, as [id: 'name']"
    - samples:
        type: list
        description: "A map for each sample, as [id: 'day 2', prefix: 'day2', files: ['genes', 'background'], args: '']. The prefix names its outputs and must be safe in a shell; files says what its files are"
    - files:
        type: file
        description: The samples' files, in the same order
  - - meta2:
        type: map
        description: "The index, as [id: 'human']"
    - index:
        type: file
        description: From ontosift prepare or fetch
  - id_maps:
      type: file
      description: Any number of tables of equivalent gene ids, or []
  - subset:
      type: file
      description: A slim that restricts the tested terms, or []
output:
  results:
    - - meta:
          type: map
          description: As in the input
      - "*.tsv":
          type: file
          description: A results table for each sample
      - "*.tsv.run.json":
          type: file
          description: Their run records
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
