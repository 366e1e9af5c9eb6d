// test: GCC's thr.h gives detached threads, recursive mutexes and conditions.
#include "test.h"

#include <objc/thr.h>

static objc_mutex_t mutex;
static objc_condition_t condition;

static void *in_thread(void *(*body)(void *)) {
    pthread_t thread;
    void *result;
    CHECK(!pthread_create(&thread, NULL, body, NULL) && !pthread_join(thread, &result));
    return result;
}

static void *meddle(void *unused) {
    CHECK_EQ(objc_mutex_trylock(mutex), -1);
    CHECK_EQ(objc_mutex_unlock(mutex), -1);
    return unused;
}

TEST(mutex_is_recursive_and_owned) {
    mutex = objc_mutex_allocate();
    CHECK_EQ(objc_mutex_unlock(mutex), -1);
    CHECK_EQ(objc_mutex_trylock(mutex), 1);
    CHECK_EQ(objc_mutex_lock(mutex), 2);
    CHECK_EQ(objc_mutex_trylock(mutex), 3);
    CHECK(mutex->owner == objc_thread_id() && mutex->depth == 3);
    in_thread(meddle);
    for (int left = 2; left >= -1; left--) CHECK_EQ(objc_mutex_unlock(mutex), left);
    CHECK(!mutex->owner);
    CHECK_EQ(objc_mutex_deallocate(mutex), 1);
}

enum { THREADS = 4, TURNS = 500 };
static int turn;

static void take_turns(int index) {
    for (int i = 0; i < TURNS; i++) {
        objc_mutex_lock(mutex);
        while (turn % THREADS != index) CHECK_EQ(objc_condition_wait(condition, mutex), 0);
        turn++;
        CHECK_EQ(objc_condition_broadcast(condition), 0);
        CHECK_EQ(objc_mutex_unlock(mutex), 0);
    }
}

TEST(condition_passes_turns_around) {
    mutex = objc_mutex_allocate();
    condition = objc_condition_allocate();
    in_threads(THREADS, take_turns);
    CHECK_EQ(turn, THREADS * TURNS);
    CHECK_EQ(objc_condition_deallocate(condition), 0);
    objc_mutex_deallocate(mutex);
}

TEST(waiting_needs_the_mutex_held_once) {
    mutex = objc_mutex_allocate();
    condition = objc_condition_allocate();
    CHECK_EQ(objc_condition_wait(condition, mutex), -1);
    objc_mutex_lock(mutex);
    objc_mutex_lock(mutex);
    CHECK_EQ(objc_condition_wait(condition, mutex), -1);
    CHECK_EQ(objc_mutex_deallocate(mutex), 3);
    objc_condition_deallocate(condition);
}

TEST(null_fails) {
    CHECK(objc_mutex_lock(NULL) == -1 && objc_mutex_trylock(NULL) == -1 && objc_mutex_unlock(NULL) == -1);
    CHECK(objc_condition_signal(NULL) == -1 && objc_condition_broadcast(NULL) == -1);
    CHECK(objc_condition_wait(NULL, NULL) == -1 && objc_condition_deallocate(NULL) == -1);
    CHECK(objc_mutex_deallocate(NULL) == -1 && !objc_thread_detach(NULL, nil, nil));
}

static objc_thread_t worked_on;

@interface Worker : Root
@end
@implementation Worker
+ (void)work:(id)argument {
    objc_mutex_lock(mutex);
    mark("%s", class_getName(argument));
    worked_on = objc_thread_id();
    CHECK_EQ(objc_condition_signal(condition), 0);
    objc_mutex_unlock(mutex);
}
@end

static void became_threaded(void) { mark("callback"); }

static void detach_and_wait(void) {
    if (!mutex) mutex = objc_mutex_allocate(), condition = objc_condition_allocate();
    objc_mutex_lock(mutex);
    worked_on = NULL;
    objc_thread_t thread = objc_thread_detach(@selector(work:), [Worker class], [Root class]);
    while (!worked_on) objc_condition_wait(condition, mutex);
    CHECK(thread == worked_on && thread != objc_thread_id());
    objc_mutex_unlock(mutex);
}

TEST(first_detached_thread_calls_back) {
    CHECK(objc_set_thread_callback(became_threaded) == NULL);
    detach_and_wait();
    detach_and_wait();
    CHECK_TRAIL("callback Root Root");
    CHECK(objc_set_thread_callback(NULL) == became_threaded);
}

TEST(added_thread_makes_the_callback_needless) {
    objc_set_thread_callback(became_threaded);
    objc_thread_add();
    objc_thread_remove();
    detach_and_wait();
    CHECK_TRAIL("Root");
}

static void *keep_data_and_exit(void *unused) {
    CHECK(objc_thread_get_data() == NULL);
    objc_thread_set_data(&condition);
    objc_thread_exit();
    return unused;
}

TEST(data_is_per_thread_and_exit_ends_the_thread) {
    CHECK_EQ(objc_thread_set_data(&mutex), 0);
    CHECK(in_thread(keep_data_and_exit) == &__objc_thread_exit_status);
    CHECK(objc_thread_get_data() == &mutex);
}

TEST(priority_is_clamped_to_the_policy) {
    CHECK_EQ(objc_thread_set_priority(OBJC_THREAD_INTERACTIVE_PRIORITY), 0);
    objc_thread_yield();
    CHECK_EQ(objc_thread_get_priority(), sched_get_priority_max(SCHED_OTHER));
}
