# shellcheck shell=bash
# Read by bash before each script test (as BASH_ENV). tests-objc/README.md lists what it offers.
unset BASH_ENV
set -euo pipefail

compile() { eval "$TEST_COMPILE" '"$@"'; }
build() { eval "$TEST_COMPILE" '-o "$@"' "$TEST_SUPPORT" "$TEST_LINK"; }
run() { eval "$TEST_RUN" '"$@"'; }
fail() { echo "FAIL $*"; exit 1; }
skip() { echo "SKIP $*"; exit 77; }
same() { [ "$1" = "$2" ] || fail "line ${BASH_LINENO[0]}: got '$1', not '$2'"; }
