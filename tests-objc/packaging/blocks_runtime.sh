#!/bin/bash
# test: A program can use blocks as objects while it also links libBlocksRuntime, in either order.
# only: once
# except: qemu
for order in "-lBlocksRuntime -lobjc" "-lobjc -lBlocksRuntime"; do
  read -ra libraries <<<"$order"
  build program "$TEST_DIR/parts/two_block_runtimes.m" -Wl,--no-as-needed "${libraries[@]}"
  [[ $(ldd program) == *libBlocksRuntime* ]] || fail "libBlocksRuntime is not loaded"
  echo "$order"
  run ./program
done
