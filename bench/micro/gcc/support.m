// What only GCC's runtime has among the peers: its thread and memory calls, and resolvers without a Foundation.
#include <objc/thr.h>

#include "fixtures.h"

CASE("thread/lock and unlock a mutex") {
    objc_mutex_t mutex = objc_mutex_allocate();
    MEASURE_TRUE(i, objc_mutex_lock(mutex) == 1 && objc_mutex_unlock(mutex) == 0);
}

CASE("thread/set and get its data") { MEASURE_TRUE(i, objc_thread_set_data(run) == 0 && objc_thread_get_data() == run); }

CASE("allocation/objc_malloc and objc_free") {
    MEASURE(i) {
        void *memory = objc_malloc(80);
        CHECK(memory);
        objc_free(memory);
    }
}

@interface Resolving : Root
@end

@implementation Resolving
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    add_method(self, selector, return_two);
    return YES;
}
@end

CASE_OF_KIND(SHARED, "first send/resolved method") {
    enum { COUNT = 100 };
    BATCHES(COUNT) {
        id object = [new_subclass([Resolving class], NULL, 0) new];
        SEL *selectors = new_selectors(COUNT);
        TIMED(i) CHECK(SEND(object, selectors[i]) == 2);
    }
}
