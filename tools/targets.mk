.PHONY: generate

# Rewrite what Galaxy and Nextflow derive from the declared options and the installed methods.
generate: .venv/installed
	$(BIN)/ontosift generate galaxy galaxy/methods.xml
	$(BIN)/ontosift generate nextflow nextflow/nextflow_schema.json
