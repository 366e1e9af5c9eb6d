// test: Nothing in the runtime goes on using a class, made or hidden, after it has been freed.
// only: gnustep-2.2
#include "test.h"

static long initializations;
static void count_initialization(id self, SEL _cmd) { initializations++; }

static Class counting_class(Class superclass) {
    Class cls = new_class(superclass);
    class_addMethod(object_getClass((id)cls), @selector(initialize), (IMP)count_initialization, "v@:");
    return cls;
}

@interface MakesSubclasses : Root @end
@implementation MakesSubclasses
+ (void)initialize {
    for (int i = 0; i < 50; i++) {
        Class cls = counting_class(self);
        [cls class];
        objc_disposeClassPair(cls);
    }
}
@end

TEST(subclass_used_and_freed_inside_initialize) {
    [MakesSubclasses class];
    CHECK_EQ(initializations, 50);
}

@interface MakesHiddenClasses : Root @end
@implementation MakesHiddenClasses
+ (void)initialize {
    for (int i = 0; i < 50; i++) {
        id object = [self new];
        object_addMethod_np(object, @selector(own), imp_returning(i), LONG_METHOD);
        CHECK_EQ(SEND(object, @selector(own)), i);
        [object release];
        // This may take the hidden class's address.
        [counting_class([Root class]) class];
    }
}
@end

TEST(hidden_class_used_and_freed_inside_initialize) {
    [MakesHiddenClasses class];
    CHECK_EQ(initializations, 50);
}

static void dispose_of_self(Class self, SEL _cmd) { objc_disposeClassPair(self); }

TEST_SAYS(class_inside_its_own_initialize, "cannot dispose of the class Made1: its \\+initialize is running") {
    Class cls = new_class([Root class]);
    class_addMethod(object_getClass((id)cls), @selector(initialize), (IMP)dispose_of_self, "v@:");
    CHECK([cls class] == cls && objc_lookUpClass("Made1") == cls);
}

#pragma clang diagnostic ignored "-Wdeprecated-declarations"
TEST_SAYS(class_whose_metaclass_has_a_subclass, "cannot dispose of the class Made1: it still has subclasses") {
    Class lender = new_class([Root class]), borrower = new_class([Root class]);
    class_addMethod(object_getClass((id)lender), @selector(own), imp_returning(3), LONG_METHOD);
    class_setSuperclass(object_getClass((id)borrower), object_getClass((id)lender));
    objc_disposeClassPair(lender);
    CHECK_EQ(SEND(borrower, @selector(own)), 3);
}

// A clone that holds the only reference to its prototype.
static id new_clone(Class cls) {
    id prototype = [cls new];
    object_addMethod_np(prototype, @selector(inherited), imp_returning(5), LONG_METHOD);
    Root *clone = object_clone_np(prototype);
    clone->canary = ALIVE, ADD(live_objects, 1);
    [prototype release];
    return clone;
}

TEST(clone_keeps_its_prototype_when_associations_are_removed) {
    id clone = new_clone([Root class]);
    objc_removeAssociatedObjects(clone);
    CHECK(deaths == 0 && IS_ALIVE(object_getPrototype_np(clone)) && SEND(clone, @selector(inherited)) == 5);
    [clone release];
    CHECK_EQ(live_objects, 0);
}

TEST(clone_and_prototype_leave_no_hidden_class_behind) {
    Class cls = new_class([Root class]);
    id clone = new_clone(cls);
    object_addMethod_np(clone, @selector(own), imp_returning(6), LONG_METHOD);
    [clone release];
    objc_disposeClassPair(cls);
    CHECK(!objc_lookUpClass("Made1"));
}

TEST(setting_a_clones_class_gives_no_hidden_class_away) {
    id clone = new_clone([Root class]);
    CHECK(object_setClass(clone, [Root class]) == [Root class]);
    [clone release];
}
