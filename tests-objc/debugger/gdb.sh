#!/bin/bash
# test: In gdb, the installed script prints objects, classes and selectors by name, and breaks on methods.
# only: gnustep-2.2 gobjc
# except: qemu valgrind asan
build kennel -O0 "$TEST_DIR/parts/kennel.m"

debug() {
  cat >commands
  gdb -nx -batch -iex "source $TEST_PREFIX/share/libobjc-rs/libobjc-gdb.py" -x commands "$@" >said 2>&1 || true
}
said() { grep -qE -- "$1" said || fail "no '$1' in: $(cat said)"; }

debug kennel <<'END'
objc-break +[Dog breed]
objc-break -[Dog bark:with:as:]
objc-break -[Dog rollOver]
run
continue
print no_object
print bad_object
print tagged
objc-print *(void **)kind
generate-core-file core
continue
objc-break -[Puppy age]
continue
objc-break bark
END
said '^Breakpoint 1, .*self=<class Dog: 0x[0-9a-f]+>, _cmd=@selector\(breed\)'
arguments='self=<Puppy: 0x.*_cmd=@selector\(bark:with:as:\), target=<Dog: 0x.*selector=@selector\(dealloc\), kind=<class Puppy: 0x'
said "^Breakpoint 2, .*$arguments"
said '^.1 = nil$'
said '^.2 = .*0x8$'
said '^.3 = <Made1: 0x15>$'
said '^<metaclass Puppy: 0x'
said '^Breakpoint 3, .*_cmd=@selector\(rollOver\)'
said '^Breakpoint 4, .*age'
said 'usage: objc-break'

debug kennel core <<<backtrace
said "^#0 .*$arguments"
