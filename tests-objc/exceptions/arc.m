// test: Under ARC, unwinding releases locals and weak variables, and the exception dies after its handler.
// only: gnustep
// flags: -fobjc-arc -fobjc-arc-exceptions
// source: parts/errors.m
#include "parts/errors.h"

static __weak id watched;

static NOINLINE void fail_with_locals(void) {
    __attribute__((objc_precise_lifetime)) id local = [Unrelated new];
    __attribute__((unused)) __weak id weak = local;
    id error = [Error new];
    watched = error;
    @throw error;
}

TEST(everything_is_released) {
    @autoreleasepool {
        @try { fail_with_locals(); } @catch (Error *error) {
            CHECK(error == watched);
            CHECK_EQ(live_objects, 1);
        }
    }
    CHECK(watched == nil);
    CHECK_EQ(live_objects, 0);
}

TEST(a_handler_may_keep_it) {
    id kept;
    @autoreleasepool {
        @try { in_rethrow_all(fail_with_locals); } @catch (id error) { kept = error; }
    }
    CHECK(IS_ALIVE(kept));
    kept = nil;
    CHECK_EQ(live_objects, 0);
}
