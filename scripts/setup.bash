# shellcheck shell=bash
# The set-up that the scripts share. It prints only to standard error and never reads standard
# input, so that both are left to the command that follows.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# usage: install_packages ROLE...
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu: install the equivalents of $root/scripts/packages.txt yourself."
    return
  fi
  local wanted installed missing
  wanted=$("$root/scripts/packages" "$@")
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' |
    awk '$1 == "installed" { print $2 }')
  mapfile -t missing < <(grep -vxF -f <(echo "$installed") <<<"$wanted")
  if ((${#missing[@]} == 0)); then return; fi
  echo "Installing ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2 </dev/null

# usage: install_node_packages FOLDER
# Installs what FOLDER/package-lock.json names. Debian's Node.js comes only if there is no other.
install_node_packages() {
  if ! command -v npm >/dev/null; then install_packages node; fi
  if [[ $root/$1/node_modules/.package-lock.json -nt $root/$1/package-lock.json ]]; then return; fi
  npm ci --prefix "$root/$1" --ignore-scripts --no-audit --no-fund
} >&2 </dev/null

# usage: install_from_conda_forge FOLDER PROGRAM PACKAGE ADVICE
# Installs PACKAGE into build/FOLDER, unless PROGRAM is there. ADVICE is for those without micromamba.
install_from_conda_forge() {
  local folder=$root/build/$1
  if [[ -x $folder/bin/$2 ]]; then return; fi
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba. Without it, $4."
    return 1
  fi
  rm -rf "$folder"
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$3"
} >&2 </dev/null

# Installs all that the tests need. CHROMIUM and FIREFOX name other browsers, as where they are snaps.
install_test_packages() {
  install_packages build runtime package test
  if ! command -v "${CHROMIUM:-chromium}" >/dev/null; then install_packages browser; fi
  if ! command -v "${FIREFOX:-firefox-esr}" >/dev/null; then install_packages firefox; fi
  install_node_packages tests/browser
  install_node_packages scripts/js
}

# usage: configure ON|OFF
# ON adds the tests. OFF leaves a build folder that has them as it is.
configure() {
  local cache=$root/build/CMakeCache.txt
  if [[ -f $root/build/build.ninja ]]; then
    if [[ $1 == OFF ]] || grep -qx 'OFFSTAGE_TESTS:BOOL=ON' "$cache"; then return; fi
  fi
  cmake -S "$root" -B "$root/build" -G Ninja -DOFFSTAGE_TESTS="$1" --log-level=WARNING
} >&2 </dev/null

# usage: build TARGET
build() {
  cmake --build "$root/build" --target "$1" --parallel "$(nproc)"
} >&2 </dev/null

# usage: build_sanitized TARGET
# The fuzzer and the sanitized tests share one folder, and so the libraries that both need.
build_sanitized() {
  if [[ ! -f $root/build-sanitize/build.ninja ]]; then
    CC=clang-19 CXX=clang++-19 cmake -S "$root" -B "$root/build-sanitize" -G Ninja \
      -DCMAKE_BUILD_TYPE=None -DOFFSTAGE_SANITIZE=ON --log-level=WARNING
  fi
  cmake --build "$root/build-sanitize" --target "$1" --parallel "$(nproc)"
} >&2 </dev/null
