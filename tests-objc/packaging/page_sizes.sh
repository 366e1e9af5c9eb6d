#!/bin/bash
# test: Nothing assumes a page size: sends, pools and block IMPs work with 16 KB and 64 KB pages.
# only: once+qemu
printf '#include "test.h"\nint main(void) { printf("%%d", getpagesize()); }' >page_size.m
build page_size page_size.m
build sends -Wno-mismatched-parameter-types "$TEST_DIR/../messaging/sends.m"
build pools "$TEST_DIR/../memory/pools.m"
build hardening "$TEST_DIR/hardening.m"

for size in 16384 65536; do
  export QEMU_PAGESIZE=$size
  [ "$(run ./page_size)" = $size ] || skip "this qemu cannot change the page size"
  run ./sends
  run ./pools
  run ./hardening mappings_after_use
done
