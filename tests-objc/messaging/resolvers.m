// test: A missing method is offered to the resolvers once, and what counts is whether they added it.
#include "test.h"

static BOOL adds = YES, answer = YES;

@interface Root (Promised)
+ (long)absent;
- (long)absent;
@end

@interface Lazy : Root @end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)sel {
    mark("-%s", sel_getName(sel));
    if (sel_isEqual(sel, @selector(reentrant))) CHECK(!class_respondsToSelector(self, sel) && !class_getInstanceMethod(self, sel));
    if (sel_isEqual(sel, @selector(outer))) CHECK(class_respondsToSelector(self, @selector(inner)));
    if (adds) class_addMethod(self, sel, imp_returning(12), LONG_METHOD);
    return answer;
}
+ (BOOL)resolveClassMethod:(SEL)sel {
    mark("+%s", sel_getName(sel));
    if (adds) class_addMethod(object_getClass(self), sel, imp_returning(13), LONG_METHOD);
    return answer;
}
@end

static long unresolved(id self, SEL _cmd) { return -1; }
static void decline(void) {
    adds = answer = NO;
    objc_setForwardHandler(unresolved, NULL);
}

TEST(instance_method) {
    Lazy *object = [Lazy make];
    CHECK([object absent] == 12 && [object absent] == 12);
    CHECK_TRAIL("-absent");
}

TEST(class_method) {
    CHECK([Lazy absent] == 13 && [Lazy absent] == 13);
    CHECK_TRAIL("+absent");
}

static BOOL resolve_in_root(id self, SEL _cmd, SEL sel) {
    mark("root(%s)", class_isMetaClass((Class)self) ? "metaclass" : "class");
    return class_addMethod([Root class], sel, imp_returning(14), LONG_METHOD);
}

TEST(class_method_then_asks_the_metaclass) {
    decline();
    class_addMethod(object_getClass([Root class]), @selector(resolveInstanceMethod:), (IMP)resolve_in_root, "C@::");
    CHECK_EQ([Lazy absent], 14);
    CHECK_TRAIL("+absent root(metaclass)");
}

TEST(no_with_a_method_counts) {
    answer = NO;
    CHECK_EQ([(Lazy *)[Lazy make] absent], 12);
}

TEST(yes_without_a_method_does_not) {
    decline();
    answer = YES;
    CHECK_EQ([(Lazy *)[Lazy make] absent], -1);
    CHECK_TRAIL("-absent");
}

TEST(refusal_is_remembered) {
    decline();
    Lazy *object = [Lazy make];
    for (int i = 0; i < 3; i++) {
        CHECK([object absent] == -1 && !class_respondsToSelector([Lazy class], @selector(absent)));
        CHECK(!class_getInstanceMethod([Lazy class], @selector(absent)));
    }
    CHECK_TRAIL("-absent");
}

TEST(refusal_outlives_unrelated_changes) {
    decline();
    Lazy *object = [Lazy make];
    CHECK_EQ([object absent], -1);
    for (int i = 0; i < 300; i++) {
        class_addMethod(i % 2 ? [Lazy class] : [Root class], numbered_selector("m", i), imp_returning(i), LONG_METHOD);
        CHECK_EQ(SEND(object, numbered_selector("m", i)), i % 64);
    }
    CHECK_EQ([object absent], -1);
    CHECK_TRAIL("-absent");
}

TEST(each_class_is_asked_for_itself) {
    decline();
    CHECK([(Lazy *)[Lazy make] absent] == -1 && [(Lazy *)[new_class([Lazy class]) make] absent] == -1);
    CHECK_TRAIL("-absent -absent");
}

TEST(method_added_later_takes_effect) {
    decline();
    Lazy *object = [new_class([Lazy class]) make];
    CHECK([object absent] == -1 && [Lazy absent] == -1);
    class_addMethod([Root class], @selector(absent), imp_returning(5), LONG_METHOD);
    CHECK([object absent] == 5 && [Lazy absent] == 5);
    CHECK(class_respondsToSelector([Lazy class], @selector(absent)));
}

TEST(reflection_resolves) {
    Class cls = [Lazy class];
    CHECK(class_respondsToSelector(cls, @selector(a)));
    CHECK(class_getInstanceMethod(cls, @selector(b)));
    CHECK(class_getClassMethod(cls, @selector(c)));
    CHECK(class_getMethodImplementation(cls, @selector(d)) == imp_returning(12));
    CHECK(class_respondsToSelector(object_getClass(cls), @selector(e)));
    CHECK(objc_msg_lookup([cls make], @selector(f)) == imp_returning(12));
    CHECK_TRAIL("-a -b +c -d +e -f");
}

TEST(changing_and_finding_do_not_resolve) {
    Class cls = [Lazy class];
    CHECK(!class_findMethod_np(cls, @selector(a)));
    CHECK(class_addMethod(cls, @selector(b), imp_returning(1), LONG_METHOD));
    CHECK(!class_replaceMethod(cls, @selector(c), imp_returning(1), LONG_METHOD));
    CHECK_TRAIL("");
    CHECK_EQ(SEND([cls make], @selector(a)), 12);
}

TEST(own_lookup_does_not_resolve_again) {
    CHECK_EQ(SEND([Lazy make], @selector(reentrant)), 12);
    CHECK_TRAIL("-reentrant");
}

TEST(another_selector_resolves_inside) {
    CHECK_EQ(SEND([Lazy make], @selector(outer)), 12);
    CHECK_TRAIL("-outer -inner");
}

TEST(probes_never_resolve) {
    decline();
    Lazy *object = [Lazy new];
    [object absent];
    [object release];
    CHECK_TRAIL("-absent");
}

TEST(foundation_probes_for_cxx_methods_never_resolve) {
    CHECK(!class_respondsToSelector([Lazy class], sel_registerName(".cxx_construct")));
    CHECK(!class_getInstanceMethod([Lazy class], sel_registerName(".cxx_destruct")));
    CHECK_TRAIL("");
}

@interface LazyChild : Lazy @end
@implementation LazyChild
- (long)absent { return [super absent] + 1; }
@end

TEST(super_send_resolves_in_the_superclass) {
    CHECK_EQ([(Lazy *)[LazyChild make] absent], 13);
    CHECK_TRAIL("-absent");
}

static IMP foundation_hook(id receiver, SEL sel) { return (IMP)unresolved; }

TEST(asked_every_time_under_a_foundation) {
    adds = answer = NO;
    __objc_msg_forward2 = foundation_hook;
    Lazy *object = [Lazy make];
    CHECK([object absent] == -1 && [object absent] == -1);
    CHECK_TRAIL("-absent -absent");
    adds = YES;
    CHECK_EQ([object absent], 12);
}

TEST(asked_once_under_our_own_lookup_hook) {
    adds = answer = NO;
    objc_setForwardLookup_np(foundation_hook);
    Lazy *object = [Lazy make];
    CHECK([object absent] == -1 && [object absent] == -1);
    CHECK_TRAIL("-absent");
}
