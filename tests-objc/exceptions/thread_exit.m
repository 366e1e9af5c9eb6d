// test: pthread_exit and cancellation run cleanups and @finally, and no handler stops them.
// source: parts/errors.m
#include "parts/errors.h"

#include <objc/objc-sync.h>

static void *start(void *body) {
    ((void (*)(void))body)();
    mark("returned");
    return NULL;
}
static void on_thread(void (*body)(void)) {
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, start, (void *)body) && !pthread_join(thread, NULL));
}

static void leave(void) { pthread_exit(NULL); }
static void be_cancelled(void) {
    pthread_cancel(pthread_self());
    pthread_testcancel();
}

static id lock;
static void leave_locked(void) {
    @try { @synchronized(lock) { leave(); } } @catch (Error *error) { mark("error"); }
}
TEST(unlocks) {
    lock = [Root make];
    on_thread(leave_locked);
    CHECK_TRAIL("");
    CHECK(objc_sync_try_enter(lock));
    objc_sync_exit(lock);
}

static void cancel_in_id_handler(void) {
    @try { be_cancelled(); } @catch (id object) { mark("id"); }
}
TEST(is_no_object) {
    on_thread(cancel_in_id_handler);
    CHECK_TRAIL("");
}

static void leave_in_handler(void) {
    @try { throw_object([Error new]); } @catch (id error) {
        [error release];
        leave();
    }
}
TEST(from_a_handler) {
    on_thread(leave_in_handler);
    CHECK_EQ(live_objects, 0);
}

#ifndef ABI_GCC // There @finally cannot be told from @catch (id).
static void leave_through_finally(void) { in_finally(leave); }
static void leave_through_two(void) { in_finally(leave_through_finally); }
static void cancel_through_finally(void) { in_finally(be_cancelled); }
TEST(runs_finally) {
    on_thread(leave_through_two);
    on_thread(cancel_through_finally);
    CHECK_TRAIL("finally finally finally");
}
#endif

static void leave_through_rethrow(void) { in_rethrow_all(leave); }
static void leave_through_catch_all(void) { in_catch_all(leave_through_rethrow); }
TEST(goes_on_after_a_catch_all) {
    on_thread(leave_through_catch_all);
#if defined(ABI_GCC) || defined(ABI_GOBJC)
    CHECK_TRAIL("");
#else
    CHECK_TRAIL("rethrow all");
#endif
}
