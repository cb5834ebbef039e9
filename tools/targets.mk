.PHONY: generate

# Rewrite what Galaxy and Nextflow derive from the declared options and the installed methods.
generate: .venv/installed
	$(BIN)/ontosift generate galaxy galaxy/methods.xml
	for file in galaxy/workflows/*.gxwf.yml; do $(BIN)/ontosift generate workflow $$file || exit; done
	$(BIN)/ontosift generate nextflow nextflow/nextflow_schema.json
