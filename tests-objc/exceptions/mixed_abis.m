// test: An exception thrown under one ABI passes the frames of another, and is caught under either.
// only: clang
// source(gnustep): parts/frames.m abi=gobjc
// source(gcc): parts/frames.m abi=gnustep-1.9
#include "parts/errors.h"

@implementation Error
@end

static id error;
static void throw_here(void) { @throw error; }
static void through_both(void) {
    @try { in_finally(throw_here); } @finally { mark("here"); }
}

TEST(both_ways) {
    error = [Error new];
    in_catch_error(through_both);
    @try { in_rethrow_all(through_both); } @catch (Error *caught) { mark(caught == error ? "same" : "other"); }
    CHECK_TRAIL("finally here error finally here rethrow same");
    [error release];
    CHECK_EQ(live_objects, 0);
}
