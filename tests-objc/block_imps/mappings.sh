#!/bin/bash
# test: The code of block IMPs comes from a file and is never writable, whatever has become of the library's file.
# only: gnustep-2.2
# except: asan valgrind
compile -c "$TEST_DIR/parts/mappings.m"
build program mappings.o
# valgrind and qemu make code of their own, so only a native process can give that up.
[ -n "$TEST_RUN" ] || export MDWE=1

BACKING=/libobjc.so run ./program

if [[ $TEST_RUN == qemu* ]]; then
  for size in 16384 65536; do
    QEMU_PAGESIZE=$size PAGE_SIZE=$size BACKING=/libobjc.so run ./program
  done
fi

build static mappings.o -static 2>link.log || fail "$(cat link.log)"
BACKING=/static run ./static
DELETE=static BACKING=memfd:objc run ./static

library=$PWD/own/libobjc.so.4.6
with_own_library() {
  install -D "$TEST_PREFIX/lib/libobjc.so" "$library"
  LD_LIBRARY_PATH=$PWD/own BACKING=memfd:objc run ./program
}
DELETE=$library with_own_library
for size in 0 "$(stat -Lc %s "$TEST_PREFIX/lib/libobjc.so")"; do
  truncate -s "$size" other
  REPLACE=$library REPLACEMENT=other with_own_library
done
