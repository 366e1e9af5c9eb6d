// test: @synchronized excludes and is recursive on any object, class or tagged pointer.
#include "test.h"

static id lock;
static volatile long counter;

static void count_under_the_lock(int index) {
    for (int i = 0; i < 50; i++) @synchronized(lock) {
        long seen = counter;
        @synchronized(lock) { usleep(20); }
        counter = seen + 1;
    }
}

static void check_excludes(id object) {
    lock = object;
    in_threads(4, count_under_the_lock);
    CHECK_EQ(counter, 200);
}

TEST(instance) { check_excludes([Root make]); }
TEST(class_object) { check_excludes([Root class]); }

TEST(tagged_pointer) {
    CHECK(objc_registerSmallObjectClass_np(new_class([Root class]), 3));
    check_excludes((id)(uintptr_t)(1234 << OBJC_SMALL_OBJECT_SHIFT | 3));
}

TEST(nil_locks_nothing) {
    @synchronized(lock) { mark("ran"); }
    CHECK_TRAIL("ran");
}

static void try_to_enter(int index) {
    BOOL entered = objc_sync_try_enter(lock);
    mark("%d", entered);
    if (entered) objc_sync_exit(lock);
}

TEST(try_enter) {
    lock = [Root make];
    CHECK(objc_sync_enter(lock) == OBJC_SYNC_SUCCESS && objc_sync_try_enter(lock));
    for (int i = 0; i < 2; i++) {
        in_threads(1, try_to_enter);
        CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_SUCCESS);
    }
    in_threads(1, try_to_enter);
    CHECK_TRAIL("0 0 1");
}

static void exit_wrongly(int index) { CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_NOT_OWNING_THREAD_ERROR); }

TEST_SAYS(unlocking_what_is_not_held, "^(objc: [^\n]+\n)+$") {
    lock = [Root make];
    exit_wrongly(0);
    @synchronized(lock) {
        in_threads(1, exit_wrongly);
        in_threads(1, try_to_enter);
    }
    exit_wrongly(0);
    CHECK_TRAIL("0");
}

static void lock_fresh_objects(int index) {
    for (int i = 0; i < 2000; i++) @synchronized([Root make]) { counter++; }
}

TEST(locks_are_independent_and_may_be_left_in_any_order) {
    static id held[2000];
    for (int i = 0; i < COUNT(held); i++) objc_sync_enter(held[i] = [Root make]);
    in_threads(1, lock_fresh_objects);
    CHECK_EQ(counter, 2000);
    for (int i = 0; i < COUNT(held); i++) CHECK_EQ(objc_sync_exit(held[i]), OBJC_SYNC_SUCCESS);
}

TEST(object_may_die_while_locked) {
    id object = [Root new];
    objc_sync_enter(object);
    [object release];
    CHECK_EQ(objc_sync_exit(object), OBJC_SYNC_SUCCESS);
}
