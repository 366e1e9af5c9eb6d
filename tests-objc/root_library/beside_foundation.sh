#!/bin/bash
# test: A process that also loads GNUstep Base, before or after, ends with one line that says so.
# only: gnustep-2.2 gcc
# except: qemu valgrind
# root: no
base=$(PATH=$PATH:/sbin ldconfig -p | awk '/libgnustep-base\.so\./ { path = $NF } END { print path }')
[ -n "$base" ] || skip "GNUstep Base is not installed"

cat >program.m <<'END'
#import <objc/NSObject.h>
#include <dlfcn.h>
int main(int count, char **paths) {
    for (int index = 1; index < count; index++)
        if (!dlopen(paths[index], RTLD_NOW)) return 2;
    return 0;
}
END

refused() {
    local status=0
    { "$@" 2>said || status=$?; } 2>/dev/null # Hides the shell's own report of the abort.
    same "$status $(cat said)" "134 objc: libobjc-root and GNUstep Base ($base) both define NSObject; use only one of them"
}

# The linker warns that Base asks for GCC's runtime.
link() { build program program.m -Wl,--no-as-needed -lobjc "$@" 2>warnings || fail "$(cat warnings)"; }

link -lobjc-root "$base"
refused ./program
link "$base" -lobjc-root
refused ./program
link -lobjc-root
./program
refused ./program "$base"
link "$base"
refused ./program "$TEST_PREFIX/lib/libobjc-root.so"
