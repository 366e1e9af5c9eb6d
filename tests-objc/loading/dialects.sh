#!/bin/bash
# test: Clang's rarer ways of compiling work too: older GNUstep versions, slot dispatch, and code that is not PIC.
# only: once
# except: debug qemu
# The support code is compiled along, since dialects differ in how they link to a class.
support=("$TEST_DIR"/../support/*.[cm])
link=("-L$TEST_PREFIX/lib" "-Wl,-rpath,$TEST_PREFIX/lib" -lobjc)

try() {
  local flags=$1 name
  shift
  read -ra words <<<"$flags"
  for name; do
    echo "$name: $flags"
    compile -o program "${words[@]}" -Wno-mismatched-parameter-types "$TEST_DIR/../$name.m" "${support[@]}" "${link[@]}"
    run ./program
  done
}

try -fobjc-runtime=gnustep messaging/sends features/properties
try -fobjc-runtime=gnustep-1.7 messaging/sends
try "-Xclang -fobjc-dispatch-method=legacy" messaging/sends messaging/resolvers
# The executable gets its own copies of the hook variables and the block classes.
try "-fno-pic -no-pie" messaging/resolvers messaging/slots features/blocks
