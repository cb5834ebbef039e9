#!/usr/bin/env bash
# Lints the Galaxy tools and workflows, and tests them on a server that it starts and stops.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/tools.sh

PLANEMO=0.75.47
need_programs chromium pdftotext:poppler-utils
python_env planemo==$PLANEMO
planemo() { "$TEST_CACHE/planemo-$PLANEMO/bin/planemo" --directory .cache/planemo "$@"; }

# planemo_test REPORT FILE...
planemo_test() {
  planemo test --engine external_galaxy --galaxy_url "$(cat .cache/galaxy/url)" \
    --galaxy_admin_key ontosift-test-key --no_shed_install \
    --test_output ".cache/galaxy/$1.html" --test_output_json ".cache/galaxy/$1.json" "${@:2}"
}

# After the installs, nothing can reach another host.
if [ "${1:-}" != offline ]; then
  tests/galaxy/server.sh install
  offline tests/galaxy/run.sh offline
  exit
fi

planemo lint --fail_level warn galaxy/ontosift_*.xml
planemo workflow_lint --fail_level warn galaxy/workflows

trap 'tests/galaxy/server.sh stop' EXIT
tests/galaxy/server.sh start
planemo lint --fail_level warn .cache/galaxy/with_plugin/ontosift_enrich.xml
planemo_test tools galaxy/ontosift_*.xml
planemo_test workflows galaxy/workflows/*.gxwf.yml
.venv/bin/pytest tests/galaxy/check_*.py
