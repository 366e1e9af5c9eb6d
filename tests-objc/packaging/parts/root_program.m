// A user's program on the root-class library.
#include <objc/NSObject.h>
#include <stdio.h>

int main(void) {
    printf("%d %s\n", [[NSObject new] isKindOfClass:[NSObject class]], [@"a string literal" UTF8String]);
    return 0;
}
