// test: Memory stays flat over forwarded messages with no pool, and over a retaining invocation that is reused.
// except: valgrind asan
// root: no
// link: -lobjc-root
#include "parts/relay.h"

static void forward_once(long UNUSED index) {
    id subject = [NSObject new], relay = new_relay(subject);
    CHECK([relay isMemberOfClass:[NSObject class]]);
    [relay release];
    [subject release];
}

TEST(forwarding_needs_no_pool) { check_memory_is_flat(100000, forward_once); }

static NSInvocation *reused;

static void replace_arguments(long UNUSED index) {
    void *pool = objc_autoreleasePoolPush();
    const char *text = "copied each time";
    [reused setTarget:[[NSObject new] autorelease]];
    [reused setArgument:&text atIndex:2];
    objc_autoreleasePoolPop(pool);
}

POOLED(replaced_arguments_are_released) {
    reused = invocation_of("v@:*");
    [reused retainArguments];
    check_memory_is_flat(100000, replace_arguments);
}
