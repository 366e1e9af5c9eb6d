// Sequences that only ARC's code generator makes: returned objects and ivar destructors.
#include "fixtures.h"

@interface Holder : Root
@property(nonatomic) Item *item;
@property Item *atomicItem;
@property(nonatomic, weak) Item *weakItem;
- (Item *)freshItem;
@end

@implementation Holder
- (Item *)freshItem { return [Item new]; }
@end

#define MEASURE_GETTER(property)                                         \
    @autoreleasepool {                                                   \
        __attribute__((objc_precise_lifetime)) Item *item = [Item new];  \
        Holder *holder = [Holder new];                                   \
        holder.property = item;                                          \
        MEASURE_TRUE_IN_POOLS(holder.property == item);                  \
    }                                                                    \
    CHECK(deallocations == 2)

CASE("returned/strong property") { MEASURE_GETTER(item); }
CASE("returned/atomic property") { MEASURE_GETTER(atomicItem); }
CASE("returned/weak property") { MEASURE_GETTER(weakItem); }

CASE("returned/new object") {
    @autoreleasepool {
        Holder *holder = [Holder new];
        MEASURE_TRUE(i, [[holder freshItem] one]);
    }
    CHECK(deallocations == run->operations + 1);
}

@interface Wrapper : Root
@property(nonatomic) Wrapper *inner;
@property(nonatomic) Item *item;
@end

@implementation Wrapper
- (Item *)innermostItem { return self.inner ? [self.inner innermostItem] : self.item; }
@end

CASE("returned/passed up through 4 wrappers") {
    @autoreleasepool {
        Wrapper *outer = [Wrapper new];
        outer.item = [Item new];
        for (int level = 1; level < 4; level++) {
            Wrapper *wrapper = [Wrapper new];
            wrapper.inner = outer;
            outer = wrapper;
        }
        MEASURE(i) @autoreleasepool { CHECK([[outer innermostItem] one]); }
    }
    CHECK(deallocations == 5);
}

CASE("allocation/object with ivars to destroy") {
    Item *item = [Item new];
    MEASURE(i) {
        Holder *holder = [[Holder alloc] init];
        holder.item = item;
    }
    CHECK(deallocations == run->operations && [item one]);
}
