#!/bin/bash
# test: The library can be loaded by dlopen, and a class driven from Python's ctypes on two threads.
# only: once
# except: qemu valgrind asan
same "$(python3 "$TEST_DIR/parts/drive.py" "$TEST_PREFIX/lib/libobjc.so" | xargs)" "Doubler 42 Doubler 42"
