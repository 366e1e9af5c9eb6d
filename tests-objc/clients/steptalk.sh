#!/bin/bash
# test: StepTalk, which sends every message by reflection, runs a script as on GCC's runtime.
# only: once
# except: qemu valgrind asan
# root: no
# shellcheck source=tests-objc/clients/parts/swap.bash
source "$TEST_DIR/parts/swap.bash"

script() { swapped stexec "$TEST_DIR/parts/script.st" argument; }
same_everywhere script '^caught NSRangeException'
