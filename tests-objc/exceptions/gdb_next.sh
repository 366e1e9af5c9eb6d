#!/bin/bash
# test: gdb's `next` over a call that throws stops in the function that catches.
# only: gnustep-2.2 gobjc
# except: qemu valgrind asan
source=$TEST_DIR/parts/stepped.m
build stepped -O0 -g "$source" "$TEST_DIR/parts/errors.m"
line=$(grep -n 'The call' "$source" | cut -d: -f1)
gdb -nx -batch -ex "break stepped.m:$line" -ex run -ex next -ex 'backtrace 1' stepped >said 2>&1 || true
grep -qE '^#0 .*main \(\)' said || fail "$(cat said)"
