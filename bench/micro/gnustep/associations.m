// Associated objects, and the memory that an association or a lock leaves with its object.
#include "fixtures.h"

static char keys[16];

static void measure_get(struct run *run, unsigned key_mask) {
    id owner = [Item new], value = [Item new];
    for (unsigned k = 0; k <= key_mask; k++) objc_setAssociatedObject(owner, &keys[k], value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    MEASURE_TRUE(i, objc_getAssociatedObject(owner, &keys[i & key_mask]) == value);
}

CASE("association/get") { measure_get(run, 0); }
CASE("association/get among 8 keys") { measure_get(run, 7); }

CASE("association/get over 16384 objects") {
    id *objects = new_objects(), value = [Item new];
    for (long i = 0; i < MANY_OBJECTS; i++) objc_setAssociatedObject(objects[i], keys, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    MEASURE_TRUE(i, objc_getAssociatedObject(EACH(objects, i), keys) == value);
}

CASE("association/set") {
    id owner = [Item new], values[] = {[Item new], [Item new]}, last = nil;
    MEASURE(i) objc_setAssociatedObject(owner, keys, last = values[i & 1], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK(objc_getAssociatedObject(owner, keys) == last);
}

CASE("association/life of an object with one") {
    id value = [Item new];
    MEASURE(i) {
        id owner = [Item new];
        objc_setAssociatedObject(owner, keys, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [owner release];
    }
    [value release];
    CHECK(deallocations == run->operations + 1);
}

// Growth of resident memory for each live object, the object itself included.
static void measure_bytes(void (^use)(id object)) {
    enum { COUNT = 50000 };
    long before = resident_bytes();
    for (long i = 0; i < COUNT; i++) use([Root new]);
    CHECK(deallocations == 0);
    report_bytes((double)(resident_bytes() - before) / COUNT);
}

CASE_OF_KIND(MEMORY, "bytes/object with one association") {
    id value = [Item new];
    measure_bytes(^(id object) {
        objc_setAssociatedObject(object, keys, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        CHECK(objc_getAssociatedObject(object, keys) == value);
    });
}

CASE_OF_KIND(MEMORY, "bytes/object locked once") {
    measure_bytes(^(id object) {
        @synchronized(object) {}
    });
}
