// Copying blocks, and blocks as methods.
#include <objc/blocks_runtime.h>

#include "fixtures.h"

typedef long (^Thunk)(void);

static long call_copy(Thunk block) {
    Thunk copy = Block_copy(block);
    long result = copy();
    Block_release(copy);
    return result;
}

CASE("block copy/capturing a number") { MEASURE_TRUE(i, call_copy(^{ return i; }) == i); }

CASE("block copy/capturing an object") {
    Item *item = [Item new];
    item->number = 1;
    MEASURE_TRUE(i, call_copy(^{ return item->number; }));
    [item release];
    CHECK(deallocations == 1);
}

CASE("block copy/capturing a __block variable") {
    MEASURE(i) {
        __block long variable = i;
        call_copy(^{ return ++variable; });
        CHECK(variable == i + 1);
    }
}

CASE("block copy/already on the heap") {
    long one = run != NULL;
    Thunk block = Block_copy(^{ return one; });
    MEASURE_TRUE(i, call_copy(block));
}

static IMP new_block_imp(long result) {
    id block = Block_copy(^(id self) { return result; });
    IMP imp = imp_implementationWithBlock(block);
    Block_release(block);
    return imp;
}

CASE("block IMP/send") {
    SEL *selector = new_selectors(1);
    Class cls = new_subclass([Item class], NULL, 0);
    add_method(cls, *selector, FUNCTION(long (*)(id, SEL), new_block_imp(1)));
    id object = [cls new];
    MEASURE_TRUE(i, SEND(object, *selector));
}

CASE_OF_KIND(SHARED, "block IMP/make, call and remove") {
    BATCHES(2000) TIMED(i) {
        IMP imp = new_block_imp(i);
        CHECK(FUNCTION(long (*)(id, SEL), imp)(nil, @selector(one)) == i);
        CHECK(imp_removeBlock(imp));
    }
}
