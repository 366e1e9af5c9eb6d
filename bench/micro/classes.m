// Making and changing classes, first sends, and forwarding through the C hooks.
#include "fixtures.h"
#include "widgets.h"

#ifdef GNUSTEP_ABI
#include <objc/hooks.h>
#include <pthread.h>
#endif

CASE_OF_KIND(SHARED, "class/make one and send it four messages") {
    SEL *selectors = new_selectors(4);
    BATCHES(100) TIMED(i) {
        id object = [new_subclass([Item class], selectors, 4) new];
        for (int m = 0; m < 4; m++) CHECK(SEND(object, selectors[m]) == 1);
        [object release];
    }
}

// As a mock object's class lives. GCC's runtime does not dispose of a registered class.
#ifdef GNUSTEP_ABI
// libobjc2 can crash when two threads do this at once.
static pthread_mutex_t mock_lock = PTHREAD_MUTEX_INITIALIZER;

CASE_OF_KIND(SHARED, "class/make one with ivars and a protocol, use it and dispose of it") {
    enum { COUNT = 50 };
    const char *names[COUNT], *ivars[] = {"target", "expectations", "callCount"};
    Class parent = [View class];
    BATCHES(COUNT) {
        for (long i = 0; i < COUNT; i++) names[i] = unique_name("MockOfView_");
        TIMED(i) {
            pthread_mutex_lock(&mock_lock);
            Class cls = objc_allocateClassPair(parent, names[i], 0);
            for (int v = 0; v < 3; v++) CHECK(class_addIvar(cls, ivars[v], sizeof(id), 3, "@"));
            CHECK(class_addProtocol(cls, @protocol(Named)));
            add_method(cls, @selector(one), return_one);
            objc_registerClassPair(cls);
            id mock = [cls new];
            CHECK([mock one] == 1 && [mock preferredWidth] == 100);
            [mock release];
            objc_disposeClassPair(cls);
            CHECK(!objc_lookUpClass(names[i]));
            pthread_mutex_unlock(&mock_lock);
        }
    }
}
#endif

CASE_OF_KIND(SHARED, "class/add a method to one in use, and send it") {
    enum { COUNT = 200 };
    BATCHES(COUNT) {
        Class cls = new_subclass([Item class], NULL, 0);
        id object = [cls new];
        SEL *selectors = new_selectors(COUNT);
        TIMED(i) {
            add_method(cls, selectors[i], return_two);
            CHECK(SEND(object, selectors[i]) == 2);
        }
    }
}

// Some runtimes fill a class's table at its first message and others at each selector's, so both are on the clock.
static void measure_first_sends(struct run *run, long methods, long used) {
    enum { COUNT = 50 };
    SEL *selectors = new_selectors(methods);
    Class classes[COUNT];
    BATCHES(COUNT) {
        for (long i = 0; i < COUNT; i++) classes[i] = new_subclass([Item class], selectors, methods);
        TIMED(i) {
            id object = [classes[i] new];
            for (long m = 0; m < used; m++) CHECK(SEND(object, selectors[m]) == 1);
        }
    }
}

CASE_OF_KIND(SHARED, "first send/4 of a class's 40 methods") { measure_first_sends(run, 40, 4); }
CASE_OF_KIND(SHARED, "first send/all of a class's 40 methods") { measure_first_sends(run, 40, 40); }

static __thread long initializations;
static void count_initialization(id self, SEL selector) { initializations++; }

CASE_OF_KIND(SHARED, "first send/below 4 unused classes, each with +initialize") {
    enum { COUNT = 20, LEVELS = 5, METHODS = 12 };
    SEL *selectors = new_selectors(LEVELS * METHODS);
    IMP initialize = FUNCTION(IMP, count_initialization);
    Class leaves[COUNT];
    BATCHES(COUNT) {
        for (long i = 0; i < COUNT; i++) {
            leaves[i] = [View class];
            for (int level = 0; level < LEVELS; level++) {
                leaves[i] = objc_allocateClassPair(leaves[i], unique_name("Panel"), 0);
                for (int m = 0; m < METHODS; m++) add_method(leaves[i], selectors[level * METHODS + m], return_one);
                CHECK(class_addMethod(object_getClass((id)leaves[i]), @selector(initialize), initialize, "v16@0:8"));
                objc_registerClassPair(leaves[i]);
            }
        }
        TIMED(i) {
            id object = [leaves[i] new];
            for (int m = 0; m < LEVELS * METHODS; m += 4) CHECK(SEND(object, selectors[m]) == 1);
        }
    }
    CHECK(initializations == LEVELS * run->operations);
}

static void measure_exchange(struct run *run) {
    SEL *selectors = new_selectors(2);
    Class cls = new_subclass([Item class], selectors, 1);
    add_method(cls, selectors[1], return_two);
    id object = [cls new];
    Method first = class_getInstanceMethod(cls, selectors[0]), second = class_getInstanceMethod(cls, selectors[1]);
    long result = 1;
    MEASURE(i) {
        method_exchangeImplementations(first, second);
        result = 3 - result;
        CHECK(SEND(object, selectors[0]) == result);
    }
}

CASE_OF_KIND(SHARED, "swizzle/exchange and send") { measure_exchange(run); }

CASE_OF_KIND(SHARED, "swizzle/exchange and send, beside 1500 classes") {
    Class *classes = new_classes();
    for (long c = 0; c < MANY_CLASSES; c++) CHECK([[classes[c] new] one]);
    measure_exchange(run);
}

CASE_OF_KIND(SHARED, "swizzle/replace and send to a subclass") {
    SEL *selector = new_selectors(1);
    Class cls = new_subclass([Item class], selector, 1);
    id object = [new_subclass(cls, NULL, 0) new];
    IMP implementations[] = {FUNCTION(IMP, return_one), FUNCTION(IMP, return_two)};
    MEASURE(i) {
        class_replaceMethod(cls, *selector, implementations[i & 1], "q16@0:8");
        CHECK(SEND(object, *selector) == (i & 1) + 1);
    }
}

CASE_OF_KIND(SHARED, "swizzle/method_setImplementation above 12 subclasses in use") {
    enum { SUBCLASSES = 12, METHODS = 30 };
    SEL *selectors = new_selectors(METHODS);
    Class base = new_subclass([View class], selectors, METHODS);
    id objects[SUBCLASSES];
    for (int c = 0; c < SUBCLASSES; c++) {
        objects[c] = [new_subclass(base, new_selectors(5), 5) new];
        for (int m = 0; m < METHODS; m++) CHECK(SEND(objects[c], selectors[m]) == 1);
    }
    Method method = class_getInstanceMethod(base, selectors[0]);
    IMP implementations[] = {FUNCTION(IMP, return_one), FUNCTION(IMP, return_two)};
    MEASURE(i) {
        method_setImplementation(method, implementations[i & 1]);
        id object = objects[i % SUBCLASSES];
        CHECK(SEND(object, selectors[0]) == (i & 1) + 1 && SEND(object, selectors[1]) == 1);
    }
}

static IMP forward_to_two(id receiver, SEL selector) { return FUNCTION(IMP, return_two); }

CASE("hook/__objc_msg_forward2") {
    __objc_msg_forward2 = forward_to_two;
    id item = [Item new];
    MEASURE_TRUE(i, SEND(item, @selector(neverImplemented)) == 2);
}

CASE("hook/__objc_msg_forward2, 16 selectors to 8 compiled classes") {
    __objc_msg_forward2 = forward_to_two;
    struct widget *widgets = new_widgets();
    SEL *selectors = new_selectors(16);
    MEASURE_TRUE(i, SEND(widgets[i % WIDGET_KINDS].view, selectors[i / WIDGET_KINDS % 16]) == 2);
}

#ifdef GNUSTEP_ABI
static __thread id proxy_target;
static id find_proxy_target(id receiver, SEL selector) { return proxy_target; }

CASE("hook/objc_proxy_lookup") {
    objc_proxy_lookup = find_proxy_target;
    proxy_target = [Item new];
    id proxy = [Root new];
    MEASURE_TRUE(i, SEND(proxy, @selector(one)));
}
#endif
