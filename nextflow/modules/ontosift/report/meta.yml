name: ontosift_report
description: Make a self-contained HTML page from results
keywords: [gene ontology, enrichment, report]
tools:
  - ontosift:
      description: Short, non-redundant Gene Ontology enrichment
      licence: [MIT]
      doi: no DOI available
      identifier: ""
input:
  - - meta:
        type: map
        description: "The run, as [id: 'name']"
    - results:
        type: file
        description: A table from enrich or merge
    - record:
        type: file
        description: Its run record
  - - meta2:
        type: map
        description: "The index, as [id: 'human']"
    - index:
        type: file
        description: From ontosift prepare or fetch
output:
  html:
    - - meta:
          type: map
          description: As in the input
      - "*.html":
          type: file
          description: The page
  xlsx:
    - - meta:
          type: map
          description: As in the input
      - "*.xlsx":
          type: file
          description: A spreadsheet, with --xlsx NAME.xlsx in ext.args
  figures:
    - - meta:
          type: map
          description: As in the input
      - figures:
          type: directory
          description: The figures, with --figures figures in ext.args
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
