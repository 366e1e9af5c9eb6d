// Allocation, properties and @synchronized: the parts of an object's life that every ABI has.
#include "customer.h"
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

// Mostly small objects, some with 60 ivars, and a few with up to 4 KB of storage after them.
CASE("allocation/500 of mixed sizes, freed together") {
    enum { COUNT = 500 };
    Class kinds[] = {[Root class], [Root class], [Item class], [SubItem class], [Customer class]}, classes[COUNT];
    size_t extra[COUNT];
    for (int k = 0; k < COUNT; k++) {
        classes[k] = kinds[random_below(5)];
        extra[k] = random_below(4) ? 0 : random_below(16 << random_below(9));
    }
    id objects[COUNT];
    MEASURE(i) {
        for (int k = 0; k < COUNT; k++) objects[k] = class_createInstance(classes[k], extra[k]);
        for (int k = 0; k < COUNT; k++) [objects[k] release];
    }
    CHECK(deallocations == COUNT * run->operations);
}

// libobjc2 takes the size as that of the whole copy, and the others as extra bytes. This one is valid for both.
CASE("allocation/object_copy and dispose") {
    size_t size = class_getInstanceSize([Item class]);
    Item *original = class_createInstance([Item class], size);
    MEASURE(i) {
        original->number = i;
        Item *copy = object_copy(original, size);
        CHECK(copy != original && copy->number == i);
        object_dispose(copy);
    }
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

#define FILL_FIELD(name) customers[0].name = [Item new];
#define COPY_FIELD(name) to.name = from.name;
#define CLEAR_FIELD(name) from.name = nil;

CASE("atomic property/move 30 from one object to another") {
    Customer *customers[] = {[Customer new], [Customer new]};
    CUSTOMER_FIELDS(FILL_FIELD, SKIP_FIELD)
    id city = customers[0]->workCity;
    MEASURE(i) IN_POOL {
        Customer *from = customers[i & 1], *to = customers[~i & 1];
        CUSTOMER_FIELDS(COPY_FIELD, SKIP_FIELD)
        CUSTOMER_FIELDS(CLEAR_FIELD, SKIP_FIELD)
        CHECK(to->workCity == city && !from->workCity);
    }
    CHECK(deallocations == 0);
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

static void lock_all(Item **items, long count) {
    if (count) @synchronized(*items) {
        (*items)->number++;
        lock_all(items + 1, count - 1);
    }
}

CASE("synchronized/24 held at once") {
    enum { COUNT = 24 };
    Item *items[COUNT];
    for (int k = 0; k < COUNT; k++) items[k] = [Item new];
    MEASURE(i) lock_all(items, COUNT);
    for (int k = 0; k < COUNT; k++) CHECK(items[k]->number == run->operations);
}

// As a shared instance's accessor does.
CASE("synchronized/a class object") {
    Class cls = [new_subclass([Item class], NULL, 0) class];
    long entries = 0;
    MEASURE(i) @synchronized((id)cls) { entries += [cls one]; }
    CHECK(entries == run->operations);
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
