#!/bin/bash
# test: An exception crosses a C library, and then another that was loaded in its place.
# only: gnustep-2.2 gcc
for size in 32 96; do
  compile -shared -fPIC "-DFRAME_SIZE=$size" "$TEST_DIR/parts/passage.c" -o "passage$size.so"
done
build replaced "$TEST_DIR/parts/replaced.m" "$TEST_DIR/parts/errors.m"
run ./replaced ./passage32.so ./passage96.so ./passage32.so ./passage96.so
