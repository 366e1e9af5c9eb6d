// test: Methods and selectors can be examined and changed, and every change reaches warm caches at once.
#include "test.h"

@interface Parent : Root @end
@implementation Parent
+ (long)kind { return 9; }
- (long)one { return 1; }
- (long)two { return 2; }
@end
@interface Parent (More) @end
@implementation Parent (More)
- (double)add:(int)a to:(char *)b { return 0; }
@end
@interface Child : Parent @end
@implementation Child @end

static Parent *parent, *child;
static Method method(Class cls, SEL sel) { return class_getInstanceMethod(cls, sel); }

static void warm_up(void) {
    parent = [Parent make], child = [Child make];
    CHECK([parent one] == 1 && [child one] == 1 && [parent two] == 2 && [child two] == 2);
}

TEST(description) {
    Method add = method([Child class], @selector(add:to:));
    CHECK(add == method([Parent class], @selector(add:to:)));
    CHECK(method_getName(add) == @selector(add:to:));
    CHECK_STR(method_getTypeEncoding(add), "d28@0:8i16*20");
    CHECK_STR(sel_getType_np(method_getTypedSelector_np(add)), "d28@0:8i16*20");
    struct objc_method_description *description = method_getDescription(add);
    CHECK(sel_isEqual(description->name, @selector(add:to:)));
    CHECK_STR(description->types, "d28@0:8i16*20");
    CHECK_EQ(method_getNumberOfArguments(add), 4);
    CHECK(class_getClassMethod([Child class], @selector(kind)) == method(object_getClass([Parent class]), @selector(kind)));
    CHECK(!method([Child class], @selector(kind)) && !class_getClassMethod([Child class], @selector(one)));
}

TEST(list_has_own_methods_and_ends_in_null) {
    unsigned count = 99;
    CHECK(!class_copyMethodList([Child class], &count) && count == 0);
    class_addMethod([Parent class], @selector(three), imp_returning(3), LONG_METHOD);
    Method *all = class_copyMethodList([Parent class], &count);
    CHECK(count == 4 && !all[4]);
    for (unsigned i = 0; i < count; i++) CHECK(all[i] == method([Parent class], method_getName(all[i])));
    free(all);
}

TEST(add) {
    warm_up();
    char types[] = "q@:";
    CHECK(!class_addMethod([Parent class], @selector(one), imp_returning(5), types));
    CHECK(class_addMethod([Child class], @selector(one), imp_returning(5), types));
    CHECK(!class_addMethod([Child class], sel_registerTypedName_np("one", "v@:"), imp_returning(6), "v@:"));
    types[0] = 'v';
    CHECK([parent one] == 1 && [child one] == 5);
    CHECK_STR(method_getTypeEncoding(method([Child class], @selector(one))), "q@:");
}

TEST(add_above_an_override_leaves_it) {
    warm_up();
    CHECK(class_addMethod([Root class], @selector(one), imp_returning(5), LONG_METHOD));
    CHECK([child one] == 1 && SEND([Root make], @selector(one)) == 5 && SEND([Child class], @selector(one)) == 5);
}

TEST(add_without_types) {
    CHECK(class_addMethod([Child class], @selector(bare), imp_returning(5), NULL));
    CHECK_EQ(SEND([Child make], @selector(bare)), 5);
}

TEST(replace_own_and_inherited) {
    warm_up();
    IMP original = method_getImplementation(method([Parent class], @selector(one)));
    CHECK(!class_replaceMethod([Child class], @selector(two), imp_returning(6), LONG_METHOD));
    CHECK([parent two] == 2 && [child two] == 6);
    CHECK(class_replaceMethod([Parent class], @selector(one), imp_returning(5), LONG_METHOD) == original);
    CHECK([parent one] == 5 && [child one] == 5);
}

TEST(set_and_exchange) {
    warm_up();
    Method one = method([Parent class], @selector(one)), two = method([Parent class], @selector(two));
    method_exchangeImplementations(one, two);
    CHECK([parent one] == 2 && [child one] == 2 && [child two] == 1);
    method_exchangeImplementations(one, one);
    IMP old = method_getImplementation(one);
    CHECK(method_setImplementation(one, imp_returning(7)) == old && [child one] == 7);
}

TEST(copy_down_then_swizzle) {
    warm_up();
    class_addMethod([Child class], @selector(one), method_getImplementation(method([Child class], @selector(one))), LONG_METHOD);
    method_setImplementation(method([Child class], @selector(one)), imp_returning(7));
    CHECK([parent one] == 1 && [child one] == 7);
}

TEST(records_stay_where_they_are) {
    Class cls = new_class([Root class]);
    class_addMethod(cls, @selector(one), imp_returning(1), LONG_METHOD);
    Method first = method(cls, @selector(one));
    for (int i = 0; i < 1000; i++) class_addMethod(cls, numbered_selector("m", i), imp_returning(i), LONG_METHOD);
    CHECK(method(cls, @selector(one)) == first && method_getImplementation(first) == imp_returning(1));
}

TEST(selector_names) {
    char name[] = "fresh:name:";
    SEL fresh = sel_registerName(name);
    name[0] = 'X';
    CHECK_STR(sel_getName(fresh), "fresh:name:");
    CHECK(sel_getUid("fresh:name:") == fresh && sel_isMapped(fresh) && sel_isMapped(@selector(one)));
    CHECK(!sel_isEqual(fresh, sel_registerName("fresh:name")) && !sel_getType_np(fresh));
    CHECK_STR(sel_getName(sel_registerName("")), "");
    CHECK_STR(sel_getName(sel_registerName("größe")), "größe");
}

TEST(typed_selectors) {
    CHECK(!sel_getTypedSelector("typed"));
    SEL first = sel_registerTypedName_np("typed", "i16@0:8");
    CHECK(sel_registerTypedName("typed", "i16@0:8") == first && sel_getTypedSelector("typed") == first);
    CHECK_STR(sel_getTypeEncoding(first), "i16@0:8");
    SEL second = sel_registerTypedName_np("typed", "d16@0:8");
    CHECK(sel_isEqual(first, second) && sel_isEqual(first, sel_registerName("typed")));
    CHECK(sel_getName(first) == sel_getName(second) && sel_getName(first) == sel_getName(sel_registerName("typed")));
    CHECK(!sel_getTypedSelector("typed"));

    const char *types[2] = {NULL, NULL};
    SEL selectors[2];
    CHECK(sel_copyTypes_np("typed", types, 1) == 2 && types[0] && !types[1]);
    CHECK(sel_copyTypedSelectors_np("typed", selectors, 2) == 2 && selectors[0] != selectors[1]);
    unsigned count;
    SEL *all = sel_copyTypedSelectorList("typed", &count);
    CHECK(count >= 2 && !all[count]);
    free(all);
}

TEST(types_that_differ_only_in_offsets_do_not_conflict) {
    sel_registerTypedName_np("spelled:", "v24@0:8@16");
    sel_registerTypedName_np("spelled:", "v@:@");
    CHECK(sel_getTypedSelector("spelled:"));
}

TEST(methods_register_their_types) {
    CHECK_STR(sel_getType_np(sel_getTypedSelector("add:to:")), "d28@0:8i16*20");
    class_addMethod([Child class], sel_registerName("added"), imp_returning(0), "f16@0:8");
    CHECK_STR(sel_getType_np(sel_getTypedSelector("added")), "f16@0:8");
}
