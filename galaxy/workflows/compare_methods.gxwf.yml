class: GalaxyWorkflow
label: Compare Gene Ontology enrichment methods
doc: >-
  Plants known terms in simulated gene lists, runs four methods on them, and measures how well
  each recovers those terms.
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
  Lists of each kind:
    type: int
    default: 20
    doc: More lists take longer, and tell close methods apart.
outputs:
  Metrics:
    outputSource: Evaluate/metrics
  Plots:
    outputSource: Evaluate/plots
steps:
  Make the index:
    doc: Packs the ontology and the annotations into one file.
    tool_id: ontosift_prepare
    tool_version: 0.2.0+galaxy0
    state:
      terms:
        kind: ontology
    in:
      terms|ontology: Ontology
      terms|annotations: Annotations
  Simulate:
    doc: Clean and noisy lists, each with five biological processes planted.
    tool_id: ontosift_simulate
    tool_version: 0.2.0+galaxy0
    state:
      index:
        source: history
      protocol: [lu-clean, lu-noisy]
    in:
      index|dataset: Make the index/index
      replicates: Lists of each kind
  Score:
    doc: Every method scores every term for every list.
    tool_id: ontosift_enrich
    tool_version: 0.2.0+galaxy0
    state:
      index:
        source: history
      input:
        kind: lists
        background:
          source: all
        methods:
          - choice:
              method: mgsa
          - choice:
              method: gengo
          - choice:
              method: weight01
          - choice:
              method: classic
      namespace: [BP]
      output:
        purpose: evaluate
    in:
      index|dataset: Make the index/index
      input|dataset: Simulate/lists
  Evaluate:
    doc: Compares the scores with the planted terms.
    tool_id: ontosift_evaluate
    tool_version: 0.2.0+galaxy0
    state:
      index:
        source: history
    in:
      truth: Simulate/truth
      results: Score/results
      index|dataset: Make the index/index
