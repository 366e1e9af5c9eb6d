// Built with GCC's own headers and library. It uses the built-in classes, and says which library served it.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <objc/NXConstStr.h>
#include <objc/Protocol.h>
#include <objc/message.h>
#include <objc/runtime.h>
#include <stdio.h>

@protocol Greeting
- (int)answer;
@end

@interface Object (Greeting) <Greeting> @end
@implementation Object (Greeting)
- (int)answer { return 1; }
@end

int main(void) {
    Dl_info served_by;
    dladdr(dlsym(RTLD_DEFAULT, "objc_msg_lookup"), &served_by);
    NXConstantString *text = @"literal";
    Protocol *protocol = @protocol(Greeting);
    printf("%s %u %s %s %d %s\n", [text cString], [text length], protocol_getName(protocol),
           class_getName([protocol class]), [protocol answer], served_by.dli_fname);
    return 0;
}
