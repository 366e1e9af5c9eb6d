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

CASE("block copy/capturing 4 objects and 200 bytes") {
    Item *a = [Item new], *b = [Item new], *c = [Item new], *d = [SubItem new];
    struct { long values[25]; } table = {{0}};
    d->number = 1;
    MEASURE(i) {
        table.values[24] = i;
        CHECK(call_copy(^{ return a->number + b->number + c->number + d->number + table.values[24]; }) == i + 1);
    }
    [a release], [b release], [c release], [d release];
    CHECK(deallocations == 4);
}

CASE("block copy/3 nested, sharing two __block variables") {
    MEASURE(i) {
        __block long calls = 0, total = i;
        Thunk finish = ^{ return calls++, total; };
        Thunk retry = ^{ return calls++, total++, finish(); };
        CHECK(call_copy(^{ return calls++, retry(); }) == i + 1 && calls == 3);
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

// As accessors for @dynamic properties are.
CASE("block IMP/send to 48 setters and getters") {
    enum { PROPERTIES = 24 };
    SEL *getters = new_selectors(PROPERTIES), *setters = new_selectors(PROPERTIES);
    long *values = calloc(PROPERTIES, sizeof *values);
    Class cls = new_subclass([Item class], NULL, 0);
    for (int p = 0; p < PROPERTIES; p++) {
        CHECK(class_addMethod(cls, getters[p], imp_implementationWithBlock(^(id self) { return values[p]; }), "q@:"));
        CHECK(class_addMethod(cls, setters[p], imp_implementationWithBlock(^(id self, long value) { values[p] = value; }), "v@:q"));
    }
    id object = [cls new];
    MEASURE(i) {
        FUNCTION(void (*)(id, SEL, long), objc_msgSend)(object, setters[i % PROPERTIES], i);
        CHECK(SEND(object, getters[i % PROPERTIES]) == i);
    }
}

CASE_OF_KIND(SHARED, "block IMP/make, call and remove") {
    BATCHES(2000) TIMED(i) {
        IMP imp = new_block_imp(i);
        CHECK(FUNCTION(long (*)(id, SEL), imp)(nil, @selector(one)) == i);
        CHECK(imp_removeBlock(imp));
    }
}
