# Sourced by the scripts beside it. `set_up LOCK` leaves $python running in .venv, with requirements/LOCK.txt installed.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

fail() {
  echo "$1" >&2
  exit 1
}

is_new_enough() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
  # chardetng-py has wheels up to 3.13. On a later Python, pip has to build it with Rust.
  for name in ${PYTHON:-python3.13 python3.12 python3.11 python3 python python3.14}; do
    is_new_enough "$name" && echo "$name" && return
  done
  return 1
}

venv_python() {
  if [ -d "$root/.venv/Scripts" ]; then echo "$root/.venv/Scripts/python"; else echo "$root/.venv/bin/python"; fi
}

make_venv() {
  local base
  base=$(find_python) || fail "Sumdeck needs Python 3.11 or newer. Install it from python.org, or set PYTHON to its path."
  [ -w "$root" ] || fail "Sumdeck installs itself in $root, which cannot be written."
  if ! "$base" -m venv --clear "$root/.venv" >/dev/null 2>&1; then
    rm -rf "$root/.venv"
    fail "Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv"
  fi
}

set_up() {
  is_new_enough "$(venv_python)" || make_venv
  python=$(venv_python)
  local lock="$root/requirements/$1.txt" installed="$root/.venv/installed-$1.txt"
  cmp -s "$lock" "$installed" && return
  echo "Installing what Sumdeck needs. This happens once." >&2
  "$python" -m pip install --quiet --disable-pip-version-check --require-hashes -r "$lock" >&2 ||
    fail "The installation failed; see above. It needs the internet the first time."
  cp "$lock" "$installed"
}
