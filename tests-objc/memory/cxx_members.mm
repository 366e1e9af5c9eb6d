// test: Every compiler's C++ members are constructed superclass first, and destroyed in reverse.
// flags(gobjc): -fobjc-call-cxx-cdtors
#include "test.h"

template <char name> struct Noisy {
    Noisy() { mark("+%c", name); }
    ~Noisy() { mark("-%c", name); }
};

@interface Upper : Root { Noisy<'a'> a; } @end
@implementation Upper @end
@interface Gap : Upper @end
@implementation Gap @end
@interface Lower : Gap { Noisy<'b'> b; } @end
@implementation Lower
- (void)dealloc { mark("dealloc"), [super dealloc]; }
@end

TEST(order) {
    [[Lower new] release];
    CHECK_TRAIL("+a +b dealloc -b -a");
}

TEST(class_made_at_run_time) {
    [[new_class([Gap class]) new] release];
    CHECK_TRAIL("+a -a");
}

TEST(in_the_callers_memory) {
    void *bytes = calloc(1, class_getInstanceSize([Lower class]));
    free(objc_destructInstance(objc_constructInstance([Lower class], bytes)));
    CHECK_TRAIL("+a +b -b -a");
}
