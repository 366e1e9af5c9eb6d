#!/bin/bash
# test: A backtrace reaches main from every instruction of the messengers, the miss path, forwarding and block IMPs.
# only: gnustep-2.2
# except: qemu valgrind asan
build kennel -O0 "$TEST_DIR/parts/kennel.m"
LD_BIND_NOW=1 gdb -nx -batch -x "$TEST_DIR/parts/step_through.py" kennel >said 2>&1 || true
visited=$(grep '^visited .* and returned' said) || fail "$(tail said)"
for entry in objc_msgSend objc_msgSendSuper method_invoke miss return_nil _objc_msgForward block_imp; do
  [[ $visited == *" $entry "* ]] || fail "never reached $entry: $visited"
done
