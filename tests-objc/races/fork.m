// test: The child of a busy, threaded process can use the whole runtime.
// only: gnustep-2.2
// except: valgrind asan
// What the other threads held at the fork is lost in the child, and leak checkers would say so.
#include "test.h"

@interface Box : Root
@property(retain) id item;
@end
@implementation Box
- (long)answer { return 42; }
@end

static Box *shared;
static long serial;

static void selectors(void) { CHECK(numbered_selector("s", ADD(serial, 1) % 50000)); }
static void swizzle(void) { CHECK(class_replaceMethod([Box class], @selector(answer), imp_returning(42), LONG_METHOD) && [shared answer] == 42); }
static void property(void) { @autoreleasepool { shared.item = [Root class]; CHECK(shared.item == [Root class]); } }

static void classes(void) {
    Class cls = new_class([Box class]);
    Box *object = [cls new];
    CHECK([object answer] == 42 && objc_lookUpClass(class_getName(cls)) == cls);
    [object release];
    objc_disposeClassPair(cls);
}

static void weak(void) {
    id reference;
    objc_initWeak(&reference, shared);
    CHECK(objc_loadWeakRetained(&reference) == shared);
    objc_release(shared);
    objc_destroyWeak(&reference);
}

static void association(void) {
    objc_setAssociatedObject(shared, &serial, [Root class], OBJC_ASSOCIATION_RETAIN);
    @autoreleasepool { CHECK(objc_getAssociatedObject(shared, &serial) == [Root class]); }
}

static void synchronize(void) {
    Box *object = [Box new];
    @synchronized(object) { CHECK_EQ([object answer], 42); }
    [object release];
}

static void block_imp(void) {
    IMP imp = imp_implementationWithBlock((id)^(id self) { return 42L; });
    CHECK(((long (*)(id, SEL))imp)(shared, NULL) == 42 && imp_removeBlock(imp));
}

static void (*const uses[])(void) = {selectors, swizzle, property, classes, weak, association, synchronize, block_imp};
static void (*busy_with)(void);
static long laps, stop;

static void use_everything(void) {
    alarm(10 * setting("TEST_SLOW", 1));
    for (int i = 0; i < COUNT(uses); i++) uses[i]();
}

static void fork_or_work(int thread) {
    while (thread && !LOAD(stop)) busy_with(), ADD(laps, 1);
    for (int forks = 0; !thread && (forks < 5 || racing()); forks++) {
        long seen = LOAD(laps);
        WAIT_UNTIL(LOAD(laps) > seen + 20);
        struct child child = in_child(use_everything);
        CHECK_MSG(!child.status, "a child ended with status %d: %s", child.status, child.said);
    }
    STORE(stop, 1);
}

#define WHILE_BUSY(use) TEST(busy_with_##use) { shared = [Box make], busy_with = use, in_threads(2, fork_or_work); }
WHILE_BUSY(selectors)
WHILE_BUSY(swizzle)
WHILE_BUSY(property)
WHILE_BUSY(classes)
WHILE_BUSY(weak)
WHILE_BUSY(association)
WHILE_BUSY(synchronize)
WHILE_BUSY(block_imp)

static int started, forked;

@interface Slow : Root @end
@implementation Slow
+ (void)initialize {
    if (ADD(started, 1) == 1) WAIT_UNTIL(LOAD(forked));
}
@end

static void use_slow_class(void) { alarm(10 * setting("TEST_SLOW", 1)), [Slow make]; }

static void initialize_or_fork(int thread) {
    if (thread) return (void)[Slow class];
    WAIT_UNTIL(LOAD(started));
    CHECK_EQ(in_child(use_slow_class).status, 0);
    STORE(forked, 1);
}

TEST(class_that_another_thread_was_initializing) { in_threads(2, initialize_or_fork); }

static void unlock_shared(void) { CHECK_EQ(objc_sync_exit(shared), OBJC_SYNC_SUCCESS); }

TEST(child_keeps_the_locks_of_the_thread_that_forked) {
    @synchronized(shared = [Box make]) { CHECK_EQ(in_child(unlock_shared).status, 0); }
}
