// test: A send that races with a change runs the old or the new IMP, and the new once the change has returned.
// Racing changes lose nothing.
// only: gnustep-2.2 gcc
// plugin: parts/late_category.m
#include "test.h"

static int stop;
static long meeting, sends;

// Both ways of sending, in turn.
static long send(id object, SEL sel) {
    return ADD(sends, 1) % 2 ? SEND(object, sel) : ((long (*)(id, SEL))objc_msg_lookup(object, sel))(object, sel);
}

enum { METHODS = 128 };
static SEL sels[METHODS];
static Class base;

static void make_base(void) {
    base = new_class([Root class]);
    for (int i = 0; i < METHODS; i++) class_addMethod(base, sels[i] = numbered_selector("m", i), imp_returning(i % 32), LONG_METHOD);
}

static struct round { id leaf; long added; } rounds[4000], *current;

static void add_or_send(int thread) {
    if (thread == 0) {
        for (struct round *round = rounds; round < rounds + COUNT(rounds) && (racing() || !LOAD(sends)); round++) {
            Class middle = new_class(base);
            round->leaf = [new_class(middle) make];
            STORE(current, round);
            for (int i = 0; i < METHODS; i++) {
                CHECK(class_addMethod(middle, sels[i], imp_returning(32 + i % 32), LONG_METHOD));
                STORE(round->added, i + 1);
                CHECK_EQ(SEND(round->leaf, sels[i]), 32 + i % 32);
            }
        }
        STORE(stop, 1);
    }
    WAIT_UNTIL(LOAD(current));
    for (unsigned n = thread; !LOAD(stop); n++) {
        struct round *round = LOAD(current);
        long added = LOAD(round->added), i = (added + METHODS - 2 + n % 4) % METHODS, got = send(round->leaf, sels[i]);
        CHECK_MSG(got == 32 + i % 32 || (i >= added && got == i % 32), "m%ld gave %ld with %ld added", i, got, added);
    }
}

TEST(adding) {
    make_base();
    in_threads(3, add_or_send);
}

// Change number n makes the first method return n % period.
static void (*change)(long number);
static long period, begun, done;
static id receivers[3];
static Method first, second;

static void change_or_send(int thread) {
    if (thread == 0) {
        while (racing() || !LOAD(sends)) {
            long number = ADD(begun, 1);
            change(number);
            STORE(done, number);
            CHECK_EQ(SEND(receivers[1], sels[0]), number % period);
        }
        STORE(stop, 1);
    }
    while (!LOAD(stop)) {
        long low = LOAD(done), got = send(receivers[thread], sels[0]), high = LOAD(begun);
        CHECK_MSG(got < period && (got - low % period + period) % period <= high - low, "got %ld between changes %ld and %ld", got, low, high);
    }
}

static void prepare_changes(void (*how)(long), long cycle) {
    make_base();
    change = how, period = cycle;
    receivers[1] = [new_class(base) make], receivers[2] = [base make];
    first = class_getInstanceMethod(base, sels[0]), second = class_getInstanceMethod(base, sels[1]);
}

static void set(long number) { method_setImplementation(first, imp_returning(number)); }
static void replace(long number) { class_replaceMethod(base, sels[0], imp_returning(number), LONG_METHOD); }
static void exchange(long number) { method_exchangeImplementations(first, second); }

TEST(setting) { prepare_changes(set, 64), in_threads(3, change_or_send); }
TEST(replacing) { prepare_changes(replace, 64), in_threads(3, change_or_send); }
TEST(exchanging) { prepare_changes(exchange, 2), in_threads(3, change_or_send); }

static void exchange_in_pairs(int thread) {
    while (racing())
        for (int i = 0; i < 100; i++) exchange(i);
}

TEST(exchanges_by_several_writers) {
    prepare_changes(exchange, 2);
    in_threads(3, exchange_in_pairs);
    CHECK(SEND(receivers[1], sels[0]) == 0 && SEND(receivers[1], sels[1]) == 1);
}

static Class classes[200];
static long winners[COUNT(classes)];

static void add_the_same_methods(int thread) {
    for (int round = 0; round < COUNT(classes); round++) {
        rendezvous(&meeting, 2 * (round + 1));
        for (int i = 0; i < 32; i++) ADD(winners[round], class_addMethod(classes[round], sels[i], imp_returning(i + 1), LONG_METHOD));
    }
}

TEST(additions_by_several_writers) {
    make_base();
    for (int round = 0; round < COUNT(classes); round++) [classes[round] = new_class(base) class];
    in_threads(2, add_the_same_methods);
    for (int round = 0; round < COUNT(classes); round++) {
        unsigned count;
        free(class_copyMethodList(classes[round], &count));
        CHECK(count == 32 && winners[round] == 32 && SEND([classes[round] make], sels[31]) == 32);
    }
}

static id cold[COUNT(classes)];

static void fill_the_same_caches(int thread) {
    for (int round = 0; round < COUNT(cold); round++) {
        rendezvous(&meeting, 3 * (round + 1));
        for (int n = 0; n < 2 * METHODS; n++) {
            int i = n * (2 * thread + 1) % METHODS;
            CHECK_EQ(send(cold[round], sels[i]), i % 32);
        }
    }
}

TEST(cache_growth) {
    make_base();
    for (int round = 0; round < COUNT(cold); round++) cold[round] = [new_class(base) make];
    in_threads(3, fill_the_same_caches);
}

static SEL registered[2][20000];

static void register_the_same_names(int thread) {
    for (int i = 0; i < COUNT(registered[0]); i++) {
        if (i % 100 == 0) rendezvous(&meeting, 2 * (i / 100 + 1));
        registered[thread][i] = numbered_selector("name", i);
        CHECK_EQ(atoi(sel_getName(registered[thread][i]) + 4), i);
    }
}

TEST(registering_selectors) {
    in_threads(2, register_the_same_names);
    CHECK(!memcmp(registered[0], registered[1], sizeof registered[0]));
}

static void make_or_find_classes(int thread) {
    while (racing()) {
        if (thread) {
            CHECK(objc_getClass("Root") == base && objc_lookup_class("Root") == base && !objc_getClass("Absent"));
            continue;
        }
        Class made = new_class(base);
        [[made new] release];
        CHECK(objc_lookup_class(class_getName(made)) == made);
        objc_disposeClassPair(made);
    }
}

TEST(class_table) {
    base = [Root class];
    in_threads(3, make_or_find_classes);
}

static void load_or_send(int thread) {
    if (thread == 0) {
        WAIT_UNTIL(LOAD(sends) > 100);
        load_plugin("late_category");
        STORE(done, 1);
    }
    for (long after = 0; after < 100;) {
        long loaded = LOAD(done), got = send(receivers[0], sels[0]);
        CHECK(got == 2 || (got == 1 && !loaded));
        after += loaded;
    }
}

static void race_with_dlopen(void) { in_threads(3, load_or_send); }

TEST(loading_a_category) {
    class_addMethod([Root class], sels[0] = @selector(late), imp_returning(1), LONG_METHOD);
    receivers[0] = [new_class([Root class]) make];
    do {
        struct child child = in_child(race_with_dlopen);
        CHECK_MSG(!child.status, "status %d: %s", child.status, child.said);
    } while (racing());
}

static Class listed;
static long listed_count;

static void add_or_list(int thread) {
    enum { METHODS = 3000 };
    for (long seen = 0; seen < METHODS; seen = LOAD(listed_count)) {
        if (thread == 0) {
            CHECK(class_addMethod(listed, numbered_selector("listed", seen), imp_returning(seen), LONG_METHOD));
            ADD(listed_count, 1);
            continue;
        }
        unsigned count;
        Method *list = class_copyMethodList(listed, &count);
        CHECK(count >= seen && (!list || !list[count]));
        for (unsigned i = 0; i < count; i++) CHECK(method_getImplementation(list[i]) == imp_returning(count - 1 - i));
        free(list);
    }
}

TEST(listing_while_adding) {
    do listed = new_class([Root class]), listed_count = 0, in_threads(2, add_or_list);
    while (racing());
}
