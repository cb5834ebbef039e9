# The peers get an environment of their own. Benchmarks print ratios; they pass or fail nothing.
BENCH := .cache/bench/bin
PEERS := goatools==1.6.9 gseapy==1.3.1 genesets==0.1.1
DATA ?= $(ONTOSIFT_TEST_DATA)

.PHONY: bench bench-goseq bench-real bench-mgsa bench-range

bench: .cache/bench/installed
	$(BENCH)/python tests/benchmarks/against_peers.py $(if $(DATA),--data $(DATA))

bench-real: .venv/installed
	$(BIN)/python tests/benchmarks/real_experiments.py $(if $(DATA),--data $(DATA)) $(OPTIONS)

bench-goseq: .venv/installed
	$(BIN)/python tests/benchmarks/against_goseq.py $(if $(DATA),--data $(DATA))

bench-mgsa: .cache/bench/installed
	$(BENCH)/python tests/benchmarks/mgsa_accuracy.py

bench-range: .cache/bench/installed
	$(BENCH)/python tests/benchmarks/range_of_inputs.py $(if $(DATA),--data $(DATA))

.cache/bench/installed: pyproject.toml tests/benchmarks/targets.mk
	$(PYTHON) -m venv .cache/bench
	$(BENCH)/pip install --quiet --editable . $(PEERS)
	touch $@
