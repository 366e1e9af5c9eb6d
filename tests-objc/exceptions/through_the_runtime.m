// test: An exception or a thread's exit that leaves a method called by the runtime leaves the runtime usable.
// source: parts/errors.m
#include "parts/escapes.h"

static Class subject;
static id instance;

static void escaping(id self, SEL _cmd) { escape_if_armed(); }
static BOOL resolve(Class self, SEL _cmd, SEL selector) {
    escape_if_armed();
    return class_addMethod(self, selector, imp_returning(5), LONG_METHOD);
}
static id helper;
static id forwarding_target(id self, SEL _cmd, SEL selector) {
    escape_if_armed();
    return helper;
}
static id copy(id self, SEL _cmd) {
    escape_if_armed();
    return [self retain];
}

static void add(Class class, const char *name, IMP imp) { CHECK(class_addMethod(class, sel_registerName(name), imp, "@24@0:8:16")); }
static void add_answer(Class class) { add(class, "answer", imp_returning(5)); }

static void send_answer(void) { CHECK_EQ(SEND(instance, sel_registerName("answer")), 5); }
static void look_up_answer(void) {
    SEL answer = sel_registerName("answer");
    CHECK_EQ(((long (*)(id, SEL))objc_msg_lookup(instance, answer))(instance, answer), 5);
}

static void check_each_escape(void (*prepare)(void), void (*body)(void)) {
    void (*escapes[])(void) = {throw_error, leave_thread};
    for (int i = 0; i < COUNT(escapes); i++) {
        subject = new_class([Root class]);
        instance = class_createInstance(subject, 0);
        prepare();
        check_escapes(escapes[i], body);
        check_finishes(body);
        object_dispose(instance);
    }
}
static void check_each_send(void (*prepare)(void)) {
    check_each_escape(prepare, send_answer);
    check_each_escape(prepare, look_up_answer);
}

static void with_initialize(void) {
    add(object_getClass((id)subject), "initialize", (IMP)escaping);
    add_answer(subject);
}
TEST(initialize) { check_each_send(with_initialize); }

static void with_superclass_initialize(void) {
    with_initialize();
    object_setClass(instance, new_class(subject));
}
TEST(superclass_initialize) { check_each_send(with_superclass_initialize); }

static void with_resolver(void) { add(object_getClass((id)subject), "resolveInstanceMethod:", (IMP)resolve); }
TEST(resolver) { check_each_send(with_resolver); }

static void with_forwarding_target(void) {
    Class helper_class = new_class([Root class]);
    add_answer(helper_class);
    helper = [helper_class make];
    add(subject, "forwardingTargetForSelector:", (IMP)forwarding_target);
}
TEST(forwarding_target) { check_each_send(with_forwarding_target); }

static void with_copy(void) {
    add(subject, "copy", (IMP)copy);
    add(subject, "copyWithZone:", (IMP)copy);
}
static void associate_a_copy(void) {
    objc_setAssociatedObject(helper, &subject, instance, OBJC_ASSOCIATION_COPY);
    objc_removeAssociatedObjects(helper);
}
TEST(copy_for_an_association) {
    helper = [Root make];
    check_each_escape(with_copy, associate_a_copy);
}

static void dispose_then_escape(id self, SEL _cmd) {
    object_dispose(self);
    escape_if_armed();
}
static void with_dealloc(void) { add(subject, "dealloc", (IMP)dispose_then_escape); }
static void drain_a_pool(void) {
    void *pool = objc_autoreleasePoolPush();
    objc_autorelease(class_createInstance(subject, 0));
    objc_autorelease(class_createInstance(subject, 0));
    objc_autoreleasePoolPop(pool);
}
TEST(dealloc_in_a_pool) { check_each_escape(with_dealloc, drain_a_pool); }
