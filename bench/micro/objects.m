// Allocation, properties and @synchronized: the parts of an object's life that every ABI has.
#include "fixtures.h"

static void measure_create(struct run *run, Class cls) {
    MEASURE(i) {
        Item *item = class_createInstance(cls, 0);
        CHECK(item->number++ == 0);
        object_dispose(item);
    }
}

CASE("allocation/create and dispose") { measure_create(run, [Item class]); }
CASE("allocation/create and dispose, 20 levels deep") { measure_create(run, [new_deep_class() class]); }

CASE("allocation/alloc, init and release") {
    MEASURE(i) [[[Item alloc] init] release];
    CHECK(deallocations == run->operations);
}

CASE("allocation/replace one of 16384 live objects") {
    id *objects = new_objects();
    MEASURE(i) {
        [EACH(objects, i) release];
        EACH(objects, i) = [[Item alloc] init];
    }
    CHECK(deallocations == run->operations);
}

CASE("atomic property/get") {
    Item *item = [Item new], *value = [Item new];
    item.atomicObject = value;
    MEASURE_TRUE_IN_POOLS(item.atomicObject == value);
}

CASE("atomic property/set") {
    Item *item = [Item new], *values[] = {[Item new], [Item new]};
    MEASURE_TRUE(i, ([item setAtomicObject:values[i & 1]], item->atomicObject == values[i & 1]));
}

CASE("atomic property/set on 16384 objects") {
    id *objects = new_objects(), values[] = {[Item new], [Item new], [Item new]};
    MEASURE(i) {
        Item *item = EACH(objects, i);
        id value = values[i % 3];
        item.atomicObject = value;
        CHECK(item->atomicObject == value);
    }
}

CASE("atomic property/set a copy") {
    Item *item = [Item new], *values[] = {[Item new], [Item new]};
    MEASURE_TRUE(i, ([item setCopiedObject:values[i & 1]], item->copiedObject == values[i & 1]));
}

CASE("atomic property/set and get a struct") {
    Item *item = [Item new];
    MEASURE_TRUE(i, ([item setAtomicFrame:(Frame){0, 0, i, 1}], [item atomicFrame].width == i));
}

CASE("property/nonatomic set") {
    Item *item = [Item new], *values[] = {[Item new], [Item new]};
    MEASURE_TRUE(i, ([item setNonatomicObject:values[i & 1]], item->nonatomicObject == values[i & 1]));
}

CASE("synchronized/one object") {
    Item *item = [Item new];
    MEASURE(i) @synchronized(item) { item->number++; }
    CHECK(item->number == run->operations);
}

CASE("synchronized/nested and recursive") {
    Item *outer = [Item new], *inner = [Item new];
    MEASURE(i) @synchronized(outer) {
        @synchronized(inner) {
            @synchronized(outer) { outer->number++, inner->number++; }
        }
    }
    CHECK(inner->number == run->operations);
}

CASE("synchronized/16384 objects") {
    Item **items = new_objects();
    for (long i = 0; i < MANY_OBJECTS; i++) @synchronized(items[i]) {}
    MEASURE(i) @synchronized(EACH(items, i)) { EACH(items, i)->number++; }
    long total = 0;
    for (long i = 0; i < MANY_OBJECTS; i++) total += items[i]->number;
    CHECK(total == run->operations);
}

CASE("synchronized/life of an object locked once") {
    MEASURE(i) {
        Item *item = [Item new];
        @synchronized(item) { item->number++; }
        [item release];
    }
    CHECK(deallocations == run->operations);
}
