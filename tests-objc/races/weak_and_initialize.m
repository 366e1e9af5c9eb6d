// test: +initialize may free an object while another thread's weak load of it waits for that +initialize.
// only: gnustep-2.2
#include "test.h"

static id weak;
static int is_published, is_loading;

@interface Overrider : Root @end
@implementation Overrider
- (id)retain { return objc_retain_fast_np(self); }
+ (void)initialize {
    id object = [self new];
    objc_initWeak(&weak, object);
    STORE(is_published, 1);
    WAIT_UNTIL(LOAD(is_loading));
    usleep(100000);
    [object release];
}
@end

static void initialize_or_load(int thread) {
    if (thread) return (void)[Overrider class];
    WAIT_UNTIL(LOAD(is_published));
    STORE(is_loading, 1);
    CHECK(!objc_loadWeakRetained(&weak));
}

TEST(last_release_inside_initialize) {
    alarm(10 * setting("TEST_SLOW", 1));
    in_threads(2, initialize_or_load);
    CHECK_EQ(live_objects, 0);
}
