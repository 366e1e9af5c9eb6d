// Associated objects, and the memory that an association or a lock leaves with its object.
#include "fixtures.h"
#include "widgets.h"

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

// As properties that categories add do: selectors are the keys, and most are unset on most objects.
CASE("association/get 4 keys on 8 compiled classes, mostly unset") {
    struct widget *widgets = new_widgets();
    SEL *selectors = new_event_selectors();
    id value = [Item new];
    for (int k = 0; k < WIDGET_KINDS; k++)
        for (int e = 0; e < WIDGET_EVENTS; e++)
            if (widgets[k].handles[e]) objc_setAssociatedObject(widgets[k].view, selectors[e], value, OBJC_ASSOCIATION_ASSIGN);
    MEASURE(i) {
        struct widget *widget = &widgets[i % WIDGET_KINDS];
        long e = i / WIDGET_KINDS % WIDGET_EVENTS;
        CHECK(objc_getAssociatedObject(widget->view, selectors[e]) == (widget->handles[e] ? value : nil));
    }
}

CASE("association/set, get and clear 3 atomic ones") {
    id owner = [Item new];
    MEASURE(i) @autoreleasepool {
        for (int k = 0; k < 3; k++) {
            id value = [Item new];
            objc_setAssociatedObject(owner, &keys[k], value, OBJC_ASSOCIATION_RETAIN);
            [value release];
            CHECK(objc_getAssociatedObject(owner, &keys[k]) == value);
        }
        for (int k = 0; k < 3; k++) objc_setAssociatedObject(owner, &keys[k], nil, OBJC_ASSOCIATION_RETAIN);
    }
    CHECK(deallocations == 3 * run->operations);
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
