#!/bin/bash
# test: A program built for GCC's runtime, or for libobjc2's soname, runs on ours both ways, and bystanders are unharmed.
# only: once
# except: qemu valgrind asan
library=$TEST_PREFIX/lib/libobjc.so

gcc -std=gnu11 -fobjc-exceptions "$TEST_DIR/parts/gcc_program.m" -o gcc_program -lobjc
[[ $(./gcc_program) != *"$TEST_PREFIX"* ]] || fail "it was meant to be built for GCC's runtime"
expected="literal 7 Greeting Protocol 1 $TEST_PREFIX/lib"
same "$(LD_PRELOAD=$library ./gcc_program)" "$expected/libobjc.so"
same "$(LD_LIBRARY_PATH=$TEST_PREFIX/lib/objc-swap ./gcc_program)" "$expected/objc-swap/libobjc.so.4"

# Needing both sonames loads us once.
gcc -std=gnu11 -fobjc-exceptions "$TEST_DIR/parts/gcc_program.m" -o both -Wl,--no-as-needed -lobjc "$library"
same "$(LD_LIBRARY_PATH=$TEST_PREFIX/lib/objc-swap ./both)" "$expected/objc-swap/libobjc.so.4"
same "$(LD_LIBRARY_PATH=$TEST_PREFIX/lib/objc-swap ldd both | grep -c libobjc)" 1

same "$(LD_PRELOAD=$library bash -c 'seq 3 | sort -r | tr -d "\n"; (exit 5) || echo " $?"')" "321 5"
same "$(LD_PRELOAD=$library python3 -c 'import os, threading
worker = threading.Thread(target=print, args=["thread"]); worker.start(); worker.join()
os._exit(0) if os.fork() == 0 else print(os.wait()[1])' | xargs)" "thread 0"
