#!/bin/bash
# test: The work in growth.m grows linearly: four times the size takes under six times the instructions, not sixteen.
# only: once
# except: qemu debug valgrind asan
build growth "$TEST_DIR/growth.m"

instructions() {
  PERCENT=$2 valgrind -q --tool=cachegrind --cache-sim=no --cachegrind-out-file=counts --log-file=log ./growth "$1" >&2
  sed -n 's/^summary: //p' counts
}

sed -n 's/^TEST(\([a-z_]*\)).*/\1/p' "$TEST_DIR/growth.m" | while read -r check; do
  small=$(instructions "$check" 25)
  large=$(instructions "$check" 100)
  echo "$check: $small, then $large instructions"
  ((small > 0 && large < 6 * small)) || fail "$check grows faster than its size"
done
