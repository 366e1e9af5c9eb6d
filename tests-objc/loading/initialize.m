// test: +initialize runs once for each class, superclass first, and other threads wait for it.
#include "test.h"

@interface Parent : Root @end
@implementation Parent
+ (void)initialize { mark("Parent(%s)", class_getName(self)); }
@end
@interface Child : Parent @end
@implementation Child
+ (void)initialize { mark("Child"), [[self new] release]; }
- (long)number { return 1; }
@end
@interface Heir : Parent @end
@implementation Heir @end

TEST(superclass_first_and_once) {
    CHECK_TRAIL("");
    [Child make];
    [Child make];
    [Parent class];
    CHECK_TRAIL("Parent(Parent) Child");
}

TEST(inherited_method_runs_for_each_class) {
    [Heir class];
    CHECK_TRAIL("Parent(Parent) Parent(Heir)");
}

TEST(first_send_may_be_to_an_instance) {
    id object = class_createInstance(objc_getClass("Child"), 0);
    CHECK_EQ(SEND(object, @selector(number)), 1);
    CHECK_TRAIL("Parent(Parent) Child");
    object_dispose(object);
}

TEST(reflection_leaves_it_alone) {
    Class cls = objc_getClass("Child");
    free(class_copyMethodList(cls, NULL));
    CHECK(class_getInstanceMethod(cls, @selector(number)) && class_respondsToSelector(cls, @selector(number)));
    CHECK(class_addMethod(cls, @selector(other), imp_returning(0), LONG_METHOD));
    CHECK(!class_findMethod_np(cls, @selector(absent)));
    CHECK_TRAIL("");
}

TEST(reflection_does_not_let_a_send_skip_it) {
    id cls = objc_getClass("Heir");
    CHECK(class_respondsToSelector(object_getClass(cls), @selector(class)));
    SEND(cls, @selector(class));
    CHECK_TRAIL("Parent(Parent) Parent(Heir)");
}

TEST(getting_an_imp_runs_it) {
    class_getMethodImplementation(objc_getClass("Child"), @selector(number));
    CHECK_TRAIL("Parent(Parent) Child");
}

TEST(a_miss_in_responds_to_selector_runs_it) {
    CHECK(!class_respondsToSelector(objc_getClass("Child"), @selector(absent)));
    CHECK_TRAIL("Parent(Parent) Child");
}

TEST(explicit_call) {
    objc_send_initialize(objc_getClass("Child"));
    objc_send_initialize(objc_getClass("Child"));
    CHECK_TRAIL("Parent(Parent) Child");
}

// The checks below give +initialize a body of their own.
static void (*first_body)(void), (*second_body)(void);
static int started, ready;

@interface First : Root @end
@implementation First
+ (void)initialize { if (self == objc_getClass("First")) first_body(); }
+ (int)isReady { return LOAD(ready); }
- (int)isReady { return LOAD(ready); }
@end
@interface Concrete : First @end
@implementation Concrete @end
@interface Second : Root @end
@implementation Second
+ (void)initialize { second_body(); }
@end

static First *early_instance;

// It warms every path that the other threads then take.
static void slow_cluster(void) {
    early_instance = [Concrete make];
    CHECK(![First isReady] && ![Concrete isReady] && ![early_instance isReady]);
    STORE(started, 1);
    usleep(100000);
    STORE(ready, 1);
}
static void use_cluster(int index) {
    if (index) WAIT_UNTIL(LOAD(started));
    CHECK(index < 2 ? [First isReady] : index == 2 ? [Concrete isReady] : [early_instance isReady]);
}

TEST(other_threads_wait_for_subclasses_and_instances_too) {
    first_body = slow_cluster;
    in_threads(4, use_cluster);
}

static long inside;
static void first_needs_second(void) { rendezvous(&inside, 2), [Second class], mark("done"); }
static void second_needs_first(void) { rendezvous(&inside, 2), [First class], mark("done"); }
static void use_one(int index) { index ? [Second class] : [First class]; }

TEST(mutual_on_two_threads) {
    first_body = first_needs_second;
    second_body = second_needs_first;
    in_threads(2, use_one);
    CHECK_TRAIL("done done");
}

TEST(mutual_on_one_thread) {
    first_body = first_needs_second;
    second_body = second_needs_first;
    inside = 2;
    [First class];
    CHECK_TRAIL("done done");
}

enum { RING = 5 };
static Class ring[RING];
static void need_the_next(id self, SEL _cmd) {
    rendezvous(&inside, RING);
    for (int i = 0; i < RING; i++)
        if (ring[i] == self) [ring[(i + 1) % RING] class];
    mark("done");
}
static void use_ring(int index) { [ring[index] class]; }

TEST(cycle_of_five_threads) {
    for (int i = 0; i < RING; i++)
        class_addMethod(object_getClass(ring[i] = new_class([Root class])), @selector(initialize), (IMP)need_the_next, "v@:");
    in_threads(RING, use_ring);
    CHECK_TRAIL("done done done done done");
}

static void needs_subclass_later(void) { STORE(started, 1), usleep(50000), [Concrete class], STORE(ready, 1); }

TEST(superclass_needs_the_subclass_that_another_thread_wants) {
    first_body = needs_subclass_later;
    in_threads(3, use_cluster);
}

static void helper(int index) { [Heir class]; }
static void waits_for_helper(void) { in_threads(1, helper); }

TEST(may_wait_for_a_thread_that_initializes_another_class) {
    first_body = waits_for_helper;
    [First class];
    CHECK_TRAIL("Parent(Parent) Parent(Heir)");
}

static void waits_for_a_new_method(void) {
    STORE(started, 1);
    WAIT_UNTIL(LOAD(ready));
    [new_class([Root class]) class];
}
static void initialize_or_add(int index) {
    if (index == 0) return (void)[First class];
    WAIT_UNTIL(LOAD(started));
    class_addMethod(object_getClass([Root class]), @selector(late), imp_returning(7), LONG_METHOD);
    STORE(ready, 1);
}

TEST(classes_can_change_meanwhile) {
    first_body = waits_for_a_new_method;
    in_threads(2, initialize_or_add);
    CHECK_EQ(SEND([First class], @selector(late)), 7);
}
