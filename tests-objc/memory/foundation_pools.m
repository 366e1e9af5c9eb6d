// test: The runtime drives a Foundation's NSAutoreleasePool by messages, unless that class wraps the runtime's pools.
// plugin: parts/message_pool.m
// plugin: parts/wrapper_pool.m
#include "test.h"

TEST(driven_by_messages) {
    load_plugin("message_pool");
    void *pool = objc_autoreleasePoolPush();
    objc_autorelease([Root new]);
    objc_autoreleaseReturnValue([Root new]);
    CHECK_EQ(deaths, 0);
    objc_autoreleasePoolPop(pool);
    CHECK_TRAIL("open add add close");
    CHECK(!live_objects);
}

TEST(wrapper_shares_the_runtimes_pools) {
    load_plugin("wrapper_pool");
    void *outer = objc_autoreleasePoolPush();
    objc_autorelease([Root new]);
    id wrapper = [objc_getClass("NSAutoreleasePool") new];
    objc_autorelease([Root new]);
    [wrapper release];
    CHECK_EQ(deaths, 2);
    objc_autoreleasePoolPop(outer);
    CHECK(!live_objects);
}
