#!/bin/bash
# test: A Foundation program, built by gobjc and by clang for GCC's runtime, behaves the same on ours.
# only: once
# except: qemu valgrind asan
# root: no
# shellcheck source=tests-objc/clients/parts/swap.bash
source "$TEST_DIR/parts/swap.bash"

program() { swapped ../program "$PWD/../Greeter.bundle"; }
forwarding_target() { swapped ../forwarding_target; }

mkdir -p Greeter.bundle/Resources
echo '{NSExecutable = Greeter; NSPrincipalClass = Greeter;}' >Greeter.bundle/Resources/Info-gnustep.plist

for compiler in gobjc clang; do
    build_on_base $compiler Greeter.bundle/Greeter -shared -fPIC "$TEST_DIR/parts/greeter.m"
    build_on_base $compiler program -rdynamic "$TEST_DIR/parts/foundation.m"
    same_everywhere program '^bundle: hello from Greeter'
    diff "$TEST_DIR/parts/foundation.expected" gcc.output

    # Here we differ on purpose: nothing asks for a forwarding target on GCC's runtime.
    build_on_base $compiler forwarding_target "$TEST_DIR/parts/forwarding_target.m"
    for way in gcc preload folder; do on $way forwarding_target; done
    same "$(cat gcc.output)" "NSInvalidArgumentException"
    same "$(cat preload.output)" "length 11, range 6+5, resolved 42"
    same "$(cat folder.output)" "$(cat preload.output)"
    rm -r gcc preload folder
done
