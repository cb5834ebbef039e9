#!/usr/bin/env bash
# A throwaway Galaxy on loopback with our tools. Its files are in .cache/galaxy.
# usage: server.sh install|start|stop
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/tools.sh

VERSION=26.1.1
ENVIRONMENT=$TEST_CACHE/galaxy-$VERSION
ROOT=$PWD
STATE=$ROOT/.cache/galaxy
PLUGIN=$ROOT/.cache/example-plugin

install() {
  python_env galaxy==$VERSION
}

# A copy under an id of its own, whose jobs galaxy.yml sends elsewhere.
copy_enrich() {
  mkdir "$STATE/$1"
  cp galaxy/*.xml "$STATE/$1"
  sed -i "s/<tool id=\"ontosift_enrich/&_$1/" "$STATE/$1/ontosift_enrich.xml"
}

start() {
  stop
  install
  rm -rf "$STATE"
  mkdir -p "$STATE"/{bin,test-data,tool-data}
  ln -s "$ROOT/.venv/bin/ontosift" "$STATE/bin"
  # The data manager adds to the table, so the server gets a copy.
  cp galaxy/tool_data_table_conf.xml.test "$STATE/tool_data_table_conf.xml"
  cp galaxy/test-data/{index.npz,ontosift_indexes.loc} "$STATE/test-data"
  copy_enrich in_apptainer
  copy_enrich with_plugin
  # What an admin does to offer a plugin's method.
  PYTHONPATH=$PLUGIN .venv/bin/ontosift generate galaxy "$STATE/with_plugin/methods.xml"
  local port file
  port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  for file in galaxy.yml tool_conf.xml; do
    sed -e "s|@ROOT@|$ROOT|g; s|@STATE@|$STATE|g; s|@PLUGIN@|$PLUGIN|g; s|@PORT@|$port|g" \
      -e "s|@CACHE@|$TEST_CACHE|g" tests/galaxy/$file > "$STATE/$file"
  done
  cd "$STATE"
  echo '<tool_sheds/>' > no_tool_sheds.xml
  export VIRTUAL_ENV=$ENVIRONMENT PATH=$ENVIRONMENT/bin:$PATH GALAXY_CONFIG_FILE=$STATE/galaxy.yml
  setsid galaxy-web -c "$GALAXY_CONFIG_FILE" -b "127.0.0.1:$port" < /dev/null &> web.log &
  echo $! > web.pid
  until python3 -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$port/api/version')" \
    2> /dev/null; do
    if ! kill -0 "$(cat web.pid)" || [ $SECONDS -gt 900 ]; then
      tail -n 40 web.log
      exit 1
    fi
    sleep 2
  done
  # The worker needs the database that the web process has now made.
  setsid celery --app galaxy.celery worker --pool threads --concurrency 2 \
    --queues celery,galaxy.internal,galaxy.external < /dev/null &> worker.log &
  echo $! > worker.pid
  echo "http://127.0.0.1:$port" | tee url
}

stop() {
  local file pid
  for file in "$STATE"/{worker,web}.pid; do
    [ -e "$file" ] || continue
    pid=$(cat "$file")
    # After a reboot, the number may be another program's.
    if [ "$(readlink "/proc/$pid/cwd")" = "$(realpath "$STATE")" ]; then kill -KILL -- "-$pid"; fi
    rm "$file"
  done
}

"$1"
