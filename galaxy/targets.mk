.PHONY: galaxy-test-data galaxy-start galaxy-stop test-galaxy

galaxy-test-data: .venv/installed
	$(BIN)/python tests/galaxy/make_test_data.py

# A server on loopback to try the tools in; it prints its address.
galaxy-start: .venv/installed .cache/example-plugin
	tests/galaxy/server.sh start

galaxy-stop:
	tests/galaxy/server.sh stop

test-galaxy: sif .venv/installed-dev test-plugin
	tests/galaxy/run.sh
