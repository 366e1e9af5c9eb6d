// test: Classes can be found, examined, made, moved, copied and disposed of.
#include "test.h"

#include <objc/Protocol.h>
#include <objc/capabilities.h>

@interface Parent : Root { @public long field; } @end
@implementation Parent
+ (long)number { return 1; }
- (long)number { return 1; }
@end
@interface Child : Parent @end
@implementation Child @end

static int listed(Class cls) {
    unsigned count;
    int times = 0;
    Class *all = objc_copyClassList(&count);
    CHECK(!all[count]);
    CHECK_EQ(objc_getClassList(NULL, 0), count);
    for (unsigned i = 0; i < count; i++) times += all[i] == cls;
    free(all);
    return times;
}

static void check_metaclasses(Class cls, Class root) {
    Class meta = object_getClass(cls), root_meta = object_getClass(root), parent = class_getSuperclass(cls);
    CHECK(!class_isMetaClass(cls) && class_isMetaClass(meta) && object_isClass(cls) && object_isClass(meta));
    CHECK_STR(class_getName(meta), class_getName(cls));
    CHECK(objc_getMetaClass(class_getName(cls)) == meta && object_getClass(meta) == root_meta);
    CHECK(class_getSuperclass(meta) == (parent ? object_getClass(parent) : cls));
}

TEST(graph) {
    CHECK(class_getSuperclass([Child class]) == [Parent class] && !class_getSuperclass([Root class]));
    check_metaclasses([Child class], [Root class]);
    check_metaclasses([Root class], [Root class]);
    check_metaclasses(new_class([Child class]), [Root class]);
    Class root = new_class(Nil);
    check_metaclasses(root, root);
    CHECK(!object_isClass([Child make]));
    CHECK_STR(object_getClassName([Child make]), "Child");
    CHECK_EQ(class_getInstanceSize([Child class]), 24);
}

TEST(lookup_goes_by_the_text_of_the_name) {
    char name[16] = "Child";
    CHECK(objc_getClass(name) == [Child class] && objc_get_class(name) == [Child class]);
    CHECK(objc_lookup_class(name) == [Child class] && objc_lookUpClass(name) == [Child class]);
    strcpy(name, "Parent");
    CHECK(objc_getClass(name) == [Parent class] && objc_get_class(name) == [Parent class]);
    CHECK(objc_lookup_class(name) == [Parent class] && objc_get_meta_class(name) == object_getClass([Parent class]));
    strcpy(name, "Paren");
    CHECK(!objc_getClass(name) && !objc_lookup_class(name) && !objc_getMetaClass(name) && !objc_getClass(""));
}

TEST(class_lists) {
    CHECK(listed([Child class]) == 1 && !listed(object_getClass([Child class])));
    Class two[3] = {Nil, Nil, Nil};
    CHECK(objc_getClassList(two, 2) > 2 && two[0] && two[1] && !two[2]);
    void *state = NULL;
    int count = 0;
    while (objc_next_class(&state)) count++;
    CHECK_EQ(count, objc_getClassList(NULL, 0));
}

TEST(alias) {
    CHECK(class_registerAlias_np([Parent class], "Elder") && objc_getClass("Elder") == [Parent class]);
    CHECK(!class_registerAlias_np([Child class], "Elder") && listed([Parent class]) == 1);
}

TEST(version) {
    CHECK_EQ(class_getVersion([Parent class]), 0);
    class_setVersion([Parent class], 7);
    CHECK(class_getVersion([Parent class]) == 7 && class_getVersion([Child class]) == 0);
}

TEST(class_pair_life) {
    char name[] = "Fresh";
    for (int round = 0; round < 3; round++) {
        strcpy(name, "Fresh");
        Class cls = objc_allocateClassPair([Parent class], name, 0);
        name[0] = 'X';
        CHECK(cls && !objc_getClass("Fresh") && !listed(cls));
        class_addMethod(cls, @selector(number), imp_returning(10 + round), LONG_METHOD);
        objc_registerClassPair(cls);
        CHECK(objc_lookup_class("Fresh") == cls && listed(cls) == 1 && !objc_allocateClassPair([Root class], "Fresh", 0));
        Parent *object = [cls new];
        CHECK([object number] == 10 + round && SEND(cls, @selector(number)) == 1);
        [object release];
        objc_disposeClassPair(cls);
        CHECK(!objc_lookup_class("Fresh") && !listed(cls));
        class_addMethod([Parent class], numbered_selector("later", round), imp_returning(0), LONG_METHOD);
    }
}

TEST(unregistered_pair_can_be_disposed_of) {
    objc_disposeClassPair(objc_allocateClassPair([Root class], "Abandoned", 0));
    Class again = objc_allocateClassPair([Root class], "Abandoned", 0);
    CHECK(again);
    objc_disposeClassPair(again);
}

TEST_SAYS(compiled_class_cannot_be_disposed_of, "^objc: [^\n]*Child[^\n]*\n$") {
    objc_disposeClassPair([Child class]);
    CHECK_EQ([(Child *)[Child make] number], 1);
}

TEST_SAYS(class_with_subclasses_cannot_be_disposed_of, "^objc: [^\n]*Made1[^\n]*\n$") {
    Class upper = new_class([Parent class]), lower = new_class(upper);
    objc_disposeClassPair(upper);
    CHECK_EQ([(Parent *)[lower make] number], 1);
}

TEST(extra_bytes_of_a_class) {
    Class cls = objc_allocateClassPair([Parent class], "Roomy", 64);
    objc_registerClassPair(cls);
    char *extra = object_getIndexedIvars(cls), *meta_extra = object_getIndexedIvars(object_getClass(cls));
    for (int i = 0; i < 64; i++) CHECK(!extra[i] && !meta_extra[i]);
    memset(extra, 0xff, 64);
    memset(meta_extra, 0xff, 64);
    CHECK_EQ([(Parent *)[cls make] number], 1);
}

TEST(set_superclass_redirects_warm_sends) {
    Class other = new_class([Parent class]), middle = new_class([Parent class]), leaf = new_class(middle);
    class_addMethod(other, @selector(number), imp_returning(2), LONG_METHOD);
    class_addMethod(object_getClass(other), @selector(number), imp_returning(3), LONG_METHOD);
    class_addMethod(other, @selector(extra), imp_returning(4), LONG_METHOD);
    Parent *object = [leaf make];
    CHECK([object number] == 1 && SEND(leaf, @selector(number)) == 1 && !class_respondsToSelector(leaf, @selector(extra)));
    CHECK(class_setSuperclass(middle, other) == [Parent class]);
    CHECK([object number] == 2 && SEND(leaf, @selector(number)) == 3 && SEND(object, @selector(extra)) == 4);
    check_metaclasses(middle, [Root class]);
    class_replaceMethod(other, @selector(self), imp_returning(5), LONG_METHOD);
    CHECK_EQ(SEND(object, @selector(self)), 5);
}

TEST(duplicate_is_independent) {
    Class copy = objc_duplicateClass([Parent class], "Copy", 0);
    CHECK(objc_getClass("Copy") == copy && class_getSuperclass(copy) == [Root class]);
    CHECK(class_getInstanceSize(copy) == class_getInstanceSize([Parent class]) && class_getInstanceVariable(copy, "field"));
    Parent *object = [copy make];
    CHECK([object number] == 1 && SEND(copy, @selector(number)) == 1);
    class_replaceMethod(copy, @selector(number), imp_returning(2), LONG_METHOD);
    CHECK([object number] == 2 && [(Parent *)[Parent make] number] == 1);
}

static Class supply(const char *name) { return mark("%s", name), strcmp(name, "Wanted") ? Nil : [Child class]; }

TEST(gnustep_lookup_hook) {
    _objc_lookup_class = supply;
    CHECK(objc_getClass("Parent") && objc_getClass("Wanted") == [Child class] && !objc_getClass("Other"));
    CHECK(!objc_lookUpClass("Wanted"));
    CHECK_TRAIL("Wanted Other");
}

TEST(gcc_lookup_hook) {
    CHECK(!objc_setGetUnknownClassHandler(supply));
    CHECK(objc_getClass("Wanted") == [Child class] && objc_get_class("Wanted") == [Child class]);
    CHECK(objc_setGetUnknownClassHandler(NULL) == supply);
}

static objc_hook_getClass previous_hook;
static BOOL apple_hook(const char *name, Class *found) { return (*found = supply(name)) ? YES : previous_hook(name, found); }

TEST(apple_lookup_hook) {
    objc_setHook_getClass(apple_hook, &previous_hook);
    CHECK(objc_getClass("Wanted") == [Child class] && !objc_getClass("Other") && objc_getClass("Parent"));
    CHECK_TRAIL("Wanted Other");
}

TEST(built_in_classes) {
    Class object_class = objc_getClass("Object");
    CHECK(object_class && !class_getSuperclass(object_class));
    CHECK(class_getSuperclass(objc_getClass("Protocol")) == object_class);
    CHECK(class_getSuperclass(objc_getClass("NXConstantString")) == object_class);
    Object *object = class_createInstance(new_class(object_class), 0);
    CHECK([object class] == object_getClass(object) && [object isEqual:object] && ![object isEqual:nil]);
    object_dispose(object);
}

TEST(capabilities) {
    CHECK(objc_test_capability(OBJC_CAP_ARC) && objc_test_capability(OBJC_CAP_SMALL_OBJECTS));
    CHECK(!objc_test_capability(OBJC_CAP_TYPE_DEPENDENT_DISPATCH) && !objc_test_capability(OBJC_CAP_GARBAGE_COLLECTION));
    CHECK(!objc_test_capability(-1) && !objc_test_capability(1000));
}
