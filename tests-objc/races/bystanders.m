// test: A thread is not disturbed by what other threads do with classes and locks that are not its concern.
// only: gnustep-2.2
#include "test.h"

#include <errno.h>

@protocol Unadopted @end

static int stop;

static void make_classes_or_list_them(int thread) {
    while (thread && !LOAD(stop)) {
        Class made[20];
        for (int i = 0; i < COUNT(made); i++) made[i] = new_class([Root class]);
        for (int i = 0; i < COUNT(made); i++) objc_disposeClassPair(made[i]);
    }
    while (!thread && racing()) {
        unsigned count;
        free(objc_copyClassNamesForImage(class_getImageName([Root class]), &count));
        CHECK_EQ(count, 1);
        objc_enumerateClasses(OBJC_DYNAMIC_CLASSES, "Made", @protocol(Unadopted), [Root class], ^(Class cls, BOOL *enough) {
            FAIL("no class conforms");
        });
    }
    STORE(stop, 1);
}

TEST(listing_classes_while_others_are_freed) { in_threads(3, make_classes_or_list_them); }

static id shared;
static void (*use)(void);

static void use_and_check_errno(int thread) {
    while (racing()) {
        errno = EDOM;
        use();
        CHECK_EQ(errno, EDOM);
    }
}

static void miss(void) { _objc_flush_caches([Root class]), [shared self]; }
static void synchronize(void) { @synchronized(shared) { sched_yield(); } }

TEST(contended_miss_keeps_errno) { shared = [Root make], use = miss, in_threads(4, use_and_check_errno); }
TEST(contended_monitor_keeps_errno) { shared = [Root make], use = synchronize, in_threads(4, use_and_check_errno); }
