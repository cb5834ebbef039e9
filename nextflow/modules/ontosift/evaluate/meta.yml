name: ontosift_evaluate
description: Measure how well methods recover the true terms of simulated lists
keywords: [gene ontology, enrichment, benchmark]
tools:
  - ontosift:
      description: Short, non-redundant Gene Ontology enrichment
      licence: [MIT]
      doi: no DOI available
      identifier: ""
input:
  - - meta:
        type: map
        description: "The benchmark, as [id: 'name']"
    - truth:
        type: file
        description: One or more truth tables from simulate
    - results:
        type: file
        description: One or more tables from enrich --brief
  - - meta2:
        type: map
        description: "The index, as [id: 'human']"
    - index:
        type: file
        description: From ontosift prepare or fetch
output:
  metrics:
    - - meta:
          type: map
          description: As in the input
      - "*.metrics.tsv":
          type: file
          description: The metrics by method and scenario
  curves:
    - - meta:
          type: map
          description: As in the input
      - "*_evaluation":
          type: directory
          description: The curves, as tables and plots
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
