// Counts, pools and weak references. The calls are written out, because ARC's optimiser would remove them.
#include "fixtures.h"
#include "widgets.h"

static void retain_and_release(id object) { objc_release(objc_retain(object)); }

// Releases the last reference to an object, and checks that it was the last.
static void release_last(id object) {
    long before = deallocations;
    objc_release(object);
    CHECK(deallocations == before + 1);
}

CASE("counting/retain and release") {
    id item = [Item new];
    MEASURE(i) retain_and_release(item);
    release_last(item);
}

CASE("counting/retain and release over 16384 objects") {
    id *objects = new_objects();
    MEASURE(i) retain_and_release(EACH(objects, i));
    for (long i = 0; i < MANY_OBJECTS; i++) release_last(objects[i]);
}

// As copying a collection and dropping the copy does. Some elements repeat, and some are nil.
CASE("counting/retain 200 elements of 8 classes, then release them") {
    enum { COUNT = 200, DISTINCT = 120 };
    struct widget *widgets = new_widgets();
    id objects[DISTINCT], elements[COUNT];
    for (int k = 0; k < DISTINCT; k++) objects[k] = [widgets[random_below(WIDGET_KINDS)].cls new];
    for (int k = 0; k < COUNT; k++) elements[k] = random_below(20) ? objects[random_below(DISTINCT)] : nil;
    MEASURE(i) {
        for (int k = 0; k < COUNT; k++) objc_retain(elements[k]);
        for (int k = 0; k < COUNT; k++) objc_release(elements[k]);
    }
    for (int k = 0; k < DISTINCT; k++) release_last(objects[k]);
}

CASE("counting/objc_storeStrong") {
    id values[] = {[Item new], [Item new]}, variable = nil;
    MEASURE_TRUE(i, (objc_storeStrong(&variable, values[i & 1]), variable == values[i & 1]));
    objc_storeStrong(&variable, nil);
    release_last(values[0]);
    release_last(values[1]);
}

@interface SelfCounting : Item
@end

@implementation SelfCounting
- (id)retain {
    number += 2;
    return self;
}
- (void)release { number--; }
@end

CASE("own counts/retain and release") {
    Item *item = [SelfCounting new];
    MEASURE(i) retain_and_release(item);
    CHECK(item->number == run->operations);
}

static void measure_pool(struct run *run, long objects) {
    id item = [Item new];
    MEASURE(i) {
        void *pool = objc_autoreleasePoolPush();
        for (long k = 0; k < objects; k++) objc_autorelease(objc_retain(item));
        objc_autoreleasePoolPop(pool);
    }
    release_last(item);
}

CASE("pool/empty") { measure_pool(run, 0); }
CASE("pool/one object") { measure_pool(run, 1); }

CASE("pool/2000 different objects") {
    id *objects = new_objects();
    MEASURE(i) @autoreleasepool {
        for (long k = 0; k < 2000; k++) objc_autorelease(objc_retain(objects[k]));
    }
    for (long i = 0; i < MANY_OBJECTS; i++) release_last(objects[i]);
}

static void fill_nested_pools(int depth) {
    @autoreleasepool {
        for (int k = 0; k < 3; k++) [[Item new] autorelease];
        if (depth > 1) fill_nested_pools(depth - 1);
        [[Root new] autorelease];
    }
}

CASE("pool/5 nested, each the last owner of 4 objects") {
    MEASURE(i) fill_nested_pools(5);
    CHECK(deallocations == 20 * run->operations);
}

static bool loads(id *weak, id expected) {
    id loaded = objc_loadWeakRetained(weak);
    objc_release(loaded);
    return loaded == expected;
}

CASE("weak/load and release") {
    id item = [Item new], weak;
    objc_initWeak(&weak, item);
    MEASURE_TRUE(i, loads(&weak, item));
    objc_destroyWeak(&weak);
}

CASE("weak/load and release over 16384 objects") {
    id *objects = new_objects(), *weak = calloc(MANY_OBJECTS, sizeof *weak);
    for (long i = 0; i < MANY_OBJECTS; i++) objc_initWeak(&weak[i], objects[i]);
    MEASURE_TRUE(i, loads(&EACH(weak, i), EACH(objects, i)));
}

CASE("weak/store") {
    id values[] = {[Item new], [Item new]}, weak = nil;
    MEASURE_TRUE(i, objc_storeWeak(&weak, values[i & 1]) == values[i & 1]);
    objc_destroyWeak(&weak);
}

CASE("weak/copy, load and destroy") {
    id item = [Item new], weak, copy;
    objc_initWeak(&weak, item);
    MEASURE(i) {
        objc_copyWeak(&copy, &weak);
        CHECK(loads(&copy, item));
        objc_destroyWeak(&copy);
    }
    objc_destroyWeak(&weak);
}

// As a growing array of weak references does.
CASE("weak/move 64 references") {
    enum { COUNT = 64 };
    id objects[COUNT], arrays[2][COUNT];
    for (int k = 0; k < COUNT; k++) objc_initWeak(&arrays[0][k], objects[k] = [Item new]);
    MEASURE(i) for (int k = 0; k < COUNT; k++) {
        objc_moveWeak(&arrays[~i & 1][k], &arrays[i & 1][k]);
        objc_destroyWeak(&arrays[i & 1][k]);
    }
    for (int k = 0; k < COUNT; k++) {
        id *weak = &arrays[run->operations & 1][k];
        CHECK(loads(weak, objects[k]));
        release_last(objects[k]);
        CHECK(loads(weak, nil));
        objc_destroyWeak(weak);
    }
}

// Half of the references go before the object does, in no particular order.
CASE("weak/life of an object with 100 references") {
    enum { COUNT = 100 };
    id weak[COUNT];
    long *order = shuffled(COUNT);
    MEASURE(i) {
        id item = [Item new];
        for (int k = 0; k < COUNT; k++) objc_initWeak(&weak[k], item);
        for (int k = 0; k < COUNT / 2; k++) objc_destroyWeak(&weak[order[k]]);
        release_last(item);
        for (int k = COUNT / 2; k < COUNT; k++) {
            CHECK(loads(&weak[order[k]], nil));
            objc_destroyWeak(&weak[order[k]]);
        }
    }
}

static void measure_weak_life(struct run *run) {
    MEASURE(i) {
        id item = [Item new], weak;
        objc_initWeak(&weak, item);
        objc_release(item);
        CHECK(loads(&weak, nil));
        objc_destroyWeak(&weak);
    }
}

CASE("weak/life of a referenced object") { measure_weak_life(run); }

CASE("weak/life of a referenced object, beside 16384") {
    id *objects = new_objects(), *weak = calloc(MANY_OBJECTS, sizeof *weak);
    for (long i = 0; i < MANY_OBJECTS; i++) objc_initWeak(&weak[i], objects[i]);
    measure_weak_life(run);
}
