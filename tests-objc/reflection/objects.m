// test: Objects and their variables can be made, read, written, copied and given methods of their own.
#include "test.h"

struct pair { long a, b; };

@interface Box : Root { @public id item; long number; struct pair pair; char letter, neighbour; } @end
@implementation Box
- (long)one { return 1; }
@end

static Ivar ivar(const char *name) { return class_getInstanceVariable([Box class], name); }

TEST(ivar_descriptions) {
    unsigned count;
    Ivar *all = class_copyIvarList([Box class], &count);
    CHECK(count == 5 && !all[5] && all[1] == ivar("number"));
    free(all);
    Box *box = [Box make];
    CHECK_STR(ivar_getName(ivar("pair")), "pair");
    CHECK_STR(ivar_getTypeEncoding(ivar("number")), "q");
    CHECK_EQ(ivar_getOffset(ivar("pair")), (char *)&box->pair - (char *)box);
    CHECK(ivar("canary") == class_getInstanceVariable([Root class], "canary") && !ivar("absent"));
}

TEST(ivar_values) {
    Box *box = [Box make];
    id item = [Root make];
    object_setIvar(box, ivar("item"), item);
    CHECK(box->item == item && object_getIvar(box, ivar("item")) == item && object_getRetainCount_np(item) == 1);
    void *value;
    CHECK(object_setInstanceVariable(box, "number", (void *)42) == ivar("number") && box->number == 42);
    CHECK(object_getInstanceVariable(box, "item", &value) == ivar("item") && value == item);
    CHECK(!object_getInstanceVariable(box, "absent", &value) && !value);
}

TEST(small_ivar_leaves_its_neighbour_alone) {
    Box *box = [Box make];
    box->neighbour = 'n';
    object_setInstanceVariable(box, "letter", (void *)'a');
    CHECK(box->letter == 'a' && box->neighbour == 'n');
}

TEST(struct_ivars_go_by_address) {
    Box *box = [Box make];
    struct pair pair = {1, 2};
    void *address;
    object_setInstanceVariable(box, "pair", &pair);
    object_getInstanceVariable(box, "pair", &address);
    CHECK(box->pair.b == 2 && address == &box->pair);
}

TEST(strong_default) {
    Class cls = objc_allocateClassPair([Root class], "Holder", 0);
    class_addIvar(cls, "held", sizeof(id), 3, "@");
    objc_registerClassPair(cls);
    id holder = [cls make], value = [Root new];
    object_setIvarWithStrongDefault(holder, class_getInstanceVariable(cls, "held"), value);
    [value release];
    CHECK_EQ(deaths, 0);
    object_setInstanceVariableWithStrongDefault(holder, "held", NULL);
    CHECK_EQ(deaths, 1);
}

TEST(added_ivars_are_aligned) {
    Class cls = objc_allocateClassPair([Box class], "Built", 0);
    for (int log2 = 0; log2 <= 6; log2++) CHECK(class_addIvar(cls, sel_getName(numbered_selector("v", log2)), 1, log2, "c"));
    CHECK(!class_addIvar(cls, "v0", 1, 0, "c"));
    objc_registerClassPair(cls);
    CHECK(!class_addIvar(cls, "late", 1, 0, "c") && !class_addIvar([Box class], "late", 1, 0, "c"));
    for (int i = 0; i < 8; i++) {
        id object = [(i % 2 ? cls : new_class(cls)) make];
        size_t end = class_getInstanceSize([Root class]);
        for (int log2 = 0; log2 <= 6; log2++) {
            size_t offset = ivar_getOffset(class_getInstanceVariable(cls, sel_getName(numbered_selector("v", log2))));
            CHECK_EQ(((uintptr_t)object + offset) % (1 << log2), 0);
            CHECK(offset >= end && offset < class_getInstanceSize(cls));
            end = offset + 1;
        }
    }
}

TEST(extra_bytes_and_copies) {
    Box *box = class_createInstance([Box class], 40);
    char *extra = object_getIndexedIvars(box);
    CHECK(extra > &box->neighbour && (uintptr_t)extra % sizeof(void *) == 0);
    for (int i = 0; i < 40; i++) CHECK(extra[i] == 0);
    memset(extra, 'x', 40);
    box->number = 7;
    [box retain];
    Box *copy = object_copy(box, 40);
    CHECK(copy != box && object_getClass(copy) == [Box class] && copy->number == 7 && object_getRetainCount_np(copy) == 1);
    CHECK(!memcmp(object_getIndexedIvars(copy), extra, 40));
    CHECK(!object_dispose(box) && !object_dispose(copy));
}

TEST(construct_in_the_callers_memory) {
    static char key;
    void *bytes = calloc(1, class_getInstanceSize([Box class]));
    for (int round = 1; round <= 2; round++) {
        id object = objc_constructInstance([Box class], bytes), value = [Root new];
        CHECK(object == bytes && [object one] == 1 && !objc_getAssociatedObject(object, &key));
        objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [value release];
        @synchronized(object) { CHECK_EQ(deaths, round - 1); }
        CHECK(objc_destructInstance(object) == bytes);
        CHECK_EQ(deaths, round);
    }
    free(bytes);
}

TEST(set_class) {
    Class other = new_class([Box class]);
    class_addMethod(other, @selector(one), imp_returning(2), LONG_METHOD);
    Box *box = [Box make];
    CHECK([box one] == 1 && object_setClass(box, other) == [Box class] && [box one] == 2 && RAW_ISA(box) == other);
}

TEST(set_class_on_uninitialised_memory) {
    struct { void *before, *isa; } memory;
    memset(&memory, 0xa5, sizeof memory);
    object_setClass((id)&memory.isa, [Box class]);
    CHECK(memory.isa == [Box class] && (uintptr_t)memory.before == 0xa5a5a5a5a5a5a5a5);
    CHECK_EQ([(Box *)&memory.isa one], 1);
}

// Debian's Foundation allocates objects itself, and marks their end this way.
TEST(dead_face_is_disposal) {
    static char key;
    id object = calloc(1, class_getInstanceSize([Box class])), value = [Root new];
    object_setClass(object, [Box class]);
    objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
    CHECK(object_setClass(object, (Class)0xdeadface) == [Box class]);
    CHECK(*(uintptr_t *)(void *)object == 0xdeadface && deaths == 1);
    object_setClass(object, [Box class]);
    CHECK(!objc_getAssociatedObject(object, &key));
    free(object);
}

TEST(methods_of_one_object_share_one_hidden_class) {
    int classes = objc_getClassList(NULL, 0);
    Box *special = [Box new], *plain = [Box make];
    CHECK(object_addMethod_np(special, @selector(one), imp_returning(5), LONG_METHOD));
    CHECK(!object_addMethod_np(special, @selector(one), imp_returning(6), LONG_METHOD));
    CHECK(!object_replaceMethod_np(special, @selector(two), imp_returning(7), LONG_METHOD));
    CHECK([special one] == 5 && SEND(special, @selector(two)) == 7 && [plain one] == 1);
    CHECK(object_replaceMethod_np(special, @selector(one), imp_returning(8), LONG_METHOD) == imp_returning(5));
    CHECK(object_getClass(special) == [Box class] && RAW_ISA(special) != [Box class]);
    CHECK(((Class *)RAW_ISA(special))[1] == [Box class]);
    CHECK_EQ(objc_getClassList(NULL, 0), classes);
    id weak;
    objc_initWeak(&weak, special);
    [special release];
    CHECK(deaths == 1 && !objc_loadWeakRetained(&weak));
    objc_destroyWeak(&weak);
}

TEST(clone_inherits_from_its_prototype) {
    static char key;
    id prototype = [Box make], value = [Root make];
    object_addMethod_np(prototype, @selector(one), imp_returning(5), LONG_METHOD);
    objc_setAssociatedObject(prototype, &key, value, OBJC_ASSOCIATION_ASSIGN);
    id clone = object_clone_np(prototype);
    CHECK(object_getPrototype_np(clone) == prototype && !object_getPrototype_np(prototype));
    CHECK([clone one] == 5 && objc_getAssociatedObject(clone, &key) == value);
    object_addMethod_np(clone, @selector(one), imp_returning(6), LONG_METHOD);
    CHECK([clone one] == 6 && [prototype one] == 5);
    object_dispose(clone);
}
