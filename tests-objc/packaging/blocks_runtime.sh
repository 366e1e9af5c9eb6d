#!/bin/bash
# test: A program can use blocks as objects while it also links libBlocksRuntime, in either order.
# The first library serves Block_copy, and that one retains captured objects only in code built with ARC.
# only: once+gnustep
# except: qemu
try() {
  echo "$*"
  build program -Wl,--no-as-needed "$@"
  [[ $(ldd program) == *libBlocksRuntime* ]] || fail "libBlocksRuntime is not loaded"
  run ./program
}

try -fobjc-arc "$TEST_DIR/parts/two_block_runtimes.m" -lBlocksRuntime -lobjc
try -fobjc-arc "$TEST_DIR/parts/two_block_runtimes.m" -lobjc -lBlocksRuntime
try "$TEST_DIR/../features/blocks.m" -lobjc -lBlocksRuntime
