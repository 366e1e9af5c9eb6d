// Counts, pools and weak references. The calls are written out, because ARC's optimiser would remove them.
#include "fixtures.h"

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
