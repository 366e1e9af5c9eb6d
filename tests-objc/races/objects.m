// test: Counts, weak references, atomic properties, associations, blocks and locks stay right under races.
// only: gnustep-2.2
#include "test.h"

#include <Block.h>

static id slot, shared;
static int stop;
static long meeting, hits;

static void count_up_and_down(int thread) {
    while (racing())
        for (int i = 0; i < 1000; i++) objc_release(objc_retain(shared));
}

TEST(counts) {
    shared = [Root make];
    in_threads(3, count_up_and_down);
    CHECK(object_getRetainCount_np(shared) == 1 && deaths == 0);
}

static id batch[20000];
static void in_step(int index) {
    if (index % 50 == 0) rendezvous(&meeting, 2 * (index / 50 + 1));
}

static void release_the_batch(int thread) {
    for (int i = 0; i < COUNT(batch); i++) in_step(i), objc_release(batch[i]);
}

TEST(two_last_releases) {
    do {
        meeting = 0;
        for (int i = 0; i < COUNT(batch); i++) batch[i] = [[Root new] retain];
        in_threads(2, release_the_batch);
        CHECK_EQ(live_objects, 0);
    } while (racing());
}

static void first_weak_reference_or_count(int thread) {
    for (int i = 0; i < COUNT(batch); i++) {
        id weak;
        in_step(i);
        objc_initWeak(&weak, batch[i]);
        objc_release(batch[i]);
        id loaded = objc_loadWeakRetained(&weak);
        CHECK(!loaded || (loaded == batch[i] && IS_ALIVE(loaded)));
        objc_release(loaded);
        objc_destroyWeak(&weak);
    }
}

TEST(first_weak_references) {
    do {
        meeting = 0;
        for (int i = 0; i < COUNT(batch); i++) batch[i] = [[Root new] retain];
        in_threads(2, first_weak_reference_or_count);
        CHECK_EQ(live_objects, 0);
    } while (racing());
}

static id (^make)(void);
static int (^usable)(id object);
static int readers_store;

static void own_or_read(int thread) {
    if (thread == 0) {
        for (unsigned seed = 1; racing() || !LOAD(hits);) {
            id object = make();
            objc_storeWeak(&slot, object);
            for (volatile int spin = rand_r(&seed) % 200; spin > 0; spin--) {}
            objc_release(object);
        }
        STORE(stop, 1);
    }
    while (!LOAD(stop)) {
        id copy;
        if (thread == 2) objc_copyWeak(&copy, &slot);
        id object = objc_loadWeakRetained(thread == 2 ? &copy : &slot);
        if (thread == 2) objc_destroyWeak(&copy);
        if (!object) continue;
        if (readers_store) objc_storeWeak(&slot, object);
        CHECK(usable(object));
        objc_release(object);
        ADD(hits, 1);
    }
}

static void race_with_the_last_release(id (^maker)(void), int (^test)(id)) {
    make = maker, usable = test;
    in_threads(3, own_or_read);
    CHECK(!objc_loadWeakRetained(&slot) && !live_objects);
}

static void race_instances_of(Class cls) {
    race_with_the_last_release(^{ return [cls new]; }, ^(id object) { return IS_ALIVE(object); });
}

@interface Overrider : Root @end
@implementation Overrider
- (id)retain { return objc_retain_fast_np(self); }
- (void)release { objc_release_fast_np(self); }
@end

TEST(weak_load) { race_instances_of([Root class]); }
TEST(weak_store) { readers_store = 1, race_instances_of([Root class]); }
TEST(weak_load_off_the_fast_path) { race_instances_of([Overrider class]); }

TEST(weak_load_of_a_block) {
    race_with_the_last_release(^{
        Root *captured = [Root new];
        id block = (id)Block_copy(^{ return IS_ALIVE(captured); });
        [captured release];
        return block;
    }, ^(id block) { return ((int (^)(void))block)(); });
}

typedef struct { long word[6]; } Wide;

@interface Box : Root
@property(retain) id item;
@property Wide wide;
@end
@implementation Box @end

static void (^put)(id value);
static id (^get)(void);

static void put_and_get(int thread) {
    while (racing()) @autoreleasepool {
        for (int i = 0; i < 100; i++) {
            id value = [Root new];
            put(value);
            [value release];
            @autoreleasepool { CHECK(IS_ALIVE(get())); }
        }
    }
}

static void race_accessors(void (^setter)(id), id (^getter)(void)) {
    put = setter, get = getter;
    in_threads(3, put_and_get);
    put(nil);
    CHECK_EQ(live_objects, 1);
}

TEST(atomic_property) {
    Box *box = [Box make];
    race_accessors(^(id value) { box.item = value; }, ^{ return box.item; });
}

TEST(atomic_association) {
    shared = [Root make];
    race_accessors(^(id value) { objc_setAssociatedObject(shared, &slot, value, OBJC_ASSOCIATION_RETAIN); },
                   ^{ return objc_getAssociatedObject(shared, &slot); });
}

static void write_and_read_a_struct(int thread) {
    Box *box = shared;
    for (long n = thread; n % 1024 > 2 || racing(); n += 3) {
        box.wide = (Wide){{n, n, n, n, n, n}};
        Wide seen = box.wide;
        CHECK(seen.word[0] == seen.word[5] && seen.word[0] == seen.word[2]);
    }
}

TEST(atomic_struct_never_tears) {
    shared = [Box make];
    in_threads(3, write_and_read_a_struct);
}

static volatile long counters[COUNT(batch)];

static void lock_the_batch(int thread) {
    for (int i = 0; i < COUNT(batch); i++) {
        in_step(i);
        @synchronized(batch[i]) {
            long seen = counters[i];
            for (volatile int spin = 0; spin < 100; spin++) {}
            counters[i] = seen + 1;
        }
    }
}

TEST(first_lock) {
    do {
        meeting = 0;
        for (int i = 0; i < COUNT(batch); i++) batch[i] = [Root new], counters[i] = 0;
        in_threads(2, lock_the_batch);
        for (int i = 0; i < COUNT(batch); i++) CHECK_EQ(counters[i], 2), [batch[i] release];
    } while (racing());
}

static void lock_one_object(int thread) {
    long entries = 0;
    while (racing())
        for (int i = 0; i < 100; i++, entries++) @synchronized(shared) { counters[0]++; }
    ADD(hits, entries);
}

TEST(contended_lock) {
    shared = [Root make];
    in_threads(4, lock_one_object);
    CHECK_EQ(counters[0], hits);
}

TEST(block_counts) {
    Root *captured = [Root new];
    shared = (id)Block_copy(^{ return captured; });
    [captured release];
    in_threads(3, count_up_and_down);
    CHECK_EQ(deaths, 0);
    objc_release(shared);
    CHECK_EQ(deaths, 1);
}
