#!/bin/bash
# test: The library exports only its classes and functions, has no writable code, and links statically.
# only: gnustep-2.2 gcc
# except: valgrind asan
# root: no
library=$TEST_PREFIX/lib/libobjc-root.so

exports=$(readelf --dyn-syms --wide "$library" | awk '$1 ~ /[0-9]:/ && $5 != "LOCAL" && $(NF-1) != "UND" && $7 != "UND" { print $NF }')
grep -qx NSLog <<<"$exports" || fail "NSLog is not exported"
same "$(grep -vE '^(\._OBJC_(REF_)?CLASS_|__objc_class_name_|__objc_ivar_offset_)?NS' <<<"$exports")" ""
same "$(readelf --segments --wide "$library" | awk '/GNU_STACK/ || / RWE / { print $1, $7 }')" "GNU_STACK RW"

# The program has a function of libffi's name, and never names the class of its literals.
cat >program.m <<'END'
#import <objc/NSObject.h>
int ffi_call(void) { return 0; }
@interface Echo : NSObject
@end
@implementation Echo
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [@"" methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation { [invocation invokeWithTarget:@"four"]; }
@end
int main(void) {
    @autoreleasepool { NSLog(@"%lu", [(NSString *)[[Echo new] autorelease] length]); }
    return ffi_call();
}
END
for flags in -Wl,--no-gc-sections -Wl,--gc-sections; do
    compile program.m -static "$flags" "-L$TEST_PREFIX/lib" -lobjc-root -lobjc -pthread -ldl -lm -o program 2>warnings ||
        fail "$(cat warnings)"
    if grep -A1 libobjc-root warnings; then fail "the linker warns of this library"; fi
    same "$(run ./program 2>&1 | sed 's/.*] //')" 4
done

echo '#include <objc/NSObject.h>' >header.h
for language in c c++ objective-c++; do
    compile -x "$language" -fsyntax-only -Wno-unused-command-line-argument header.h
done
