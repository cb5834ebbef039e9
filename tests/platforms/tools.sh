# shellcheck shell=bash
# Installs what the platform tests need, on Debian or Ubuntu. Source it.

# Slow downloads are kept here, by version, for every checkout.
TEST_CACHE=${ONTOSIFT_TEST_CACHE:-$HOME/.cache/ontosift-tests}
mkdir -p "$TEST_CACHE"

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Each argument is PROGRAM, or PROGRAM:PACKAGE if Debian's package has another name.
need_programs() {
  local program missing=()
  for program; do
    command -v "${program%:*}" > /dev/null || missing+=("${program#*:}")
  done
  if [ ${#missing[@]} -gt 0 ]; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq -y --no-install-recommends "${missing[@]}" > /dev/null
  fi
}

# offline COMMAND...: run it with a loopback of its own and no other network.
offline() {
  local user=()
  [ "$(id -u)" = 0 ] || user=(--map-root-user)
  need_programs unshare:util-linux ip:iproute2
  unshare --net "${user[@]}" bash -c 'ip link set lo up && exec "$@"' offline "$@"
}

# once NAME COMMAND...: run the command, unless it has already succeeded under this name.
once() {
  local name=$1
  shift
  (
    flock 9
    if [ ! -e "$TEST_CACHE/$name.done" ]; then
      "$@"
      touch "$TEST_CACHE/$name.done"
    fi
  ) 9> "$TEST_CACHE/$name.lock"
}

# python_env NAME==VERSION: an environment for that package in $TEST_CACHE/NAME-VERSION.
python_env() {
  once uv install_uv
  once "${1/==/-}" install_with_uv "$TEST_CACHE/${1/==/-}" "$1"
}

# Galaxy takes uv seconds to install, and pip minutes.
install_uv() {
  python3 -m venv --clear "$TEST_CACHE/uv"
  "$TEST_CACHE/uv/bin/pip" install --quiet uv
}

install_with_uv() {
  "$TEST_CACHE/uv/bin/uv" venv --quiet --clear --python python3 "$1"
  "$TEST_CACHE/uv/bin/uv" pip install --quiet --python "$1" "$2"
}
