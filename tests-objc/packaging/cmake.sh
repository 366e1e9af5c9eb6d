#!/bin/bash
# test: Programs build by CMake against the shared and the static libraries.
# only: once
# except: qemu debug valgrind asan
cmake -S "$TEST_DIR/parts" -B . "-DCMAKE_OBJC_COMPILER=$TEST_CLANG" "-DCMAKE_PREFIX_PATH=$TEST_PREFIX"
cmake --build .
for form in "" _static; do
  same "$("./program$form")" "freed 42 1"
  same "$("./root_program$form")" "1 a string literal"
done
[[ $(ldd program) == *"$TEST_PREFIX/lib/libobjc.so"* ]] || fail "the shared form does not load ours"
[[ $(ldd root_program_static) != *libobjc* ]] || fail "the static form loads a runtime"
