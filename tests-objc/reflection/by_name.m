// test: Lookups by name stay right however the name is held, and whatever has changed since it was last asked for.
// only: gnustep-2.2 gobjc
#include "test.h"

#include <objc/encoding.h>

static const objc_property_attribute_t as_long[] = {{"T", "q"}}, as_double[] = {{"T", "d"}, {"V", "_size"}};

static Class open_class(Class superclass) {
    static int serial;
    char name[32];
    sprintf(name, "Open%d", serial++);
    return objc_allocateClassPair(superclass, name, 0);
}

static Class class_with_ivar(Class superclass, const char *name) {
    Class cls = open_class(superclass);
    CHECK(class_addIvar(cls, name, 8, 3, "q"));
    objc_registerClassPair(cls);
    return cls;
}

// Asks twice with a literal and twice with a copy, and gives the one answer.
#define ALWAYS(find, cls, literal) ({ \
    char copy[] = literal; \
    __typeof__(find(cls, copy)) found = find(cls, literal); \
    CHECK(find(cls, literal) == found && find(cls, copy) == found && find(cls, copy) == found); \
    found; \
})
#define IVAR(cls) ALWAYS(class_getInstanceVariable, cls, "size")
#define PROPERTY(cls) ALWAYS(class_getProperty, cls, "size")

TEST(an_added_ivar_hides_the_inherited_one) {
    Class base = class_with_ivar([Root class], "size"), heir = open_class(base);
    CHECK(IVAR(base) && IVAR(heir) == IVAR(base));
    CHECK(class_addIvar(heir, "size", 8, 3, "d"));
    CHECK_STR(ivar_getTypeEncoding(IVAR(heir)), "d");
    CHECK_STR(ivar_getTypeEncoding(IVAR(base)), "q");
    objc_disposeClassPair(heir);
}

TEST(a_property_added_above_reaches_the_classes_below) {
    Class top = new_class([Root class]), middle = new_class(top), bottom = new_class(middle);
    CHECK(!PROPERTY(bottom) && class_addProperty(top, "size", as_long, 1));
    CHECK_STR(property_getAttributes(PROPERTY(bottom)), "Tq");
    CHECK(class_addProperty(middle, "size", as_double, 2));
    CHECK_STR(property_getAttributes(PROPERTY(bottom)), "Td,V_size");
}

TEST(a_new_superclass_brings_its_own_members) {
    Class old = class_with_ivar([Root class], "size"), new = class_with_ivar([Root class], "size");
    Class middle = new_class(old), bottom = new_class(middle);
    CHECK(IVAR(bottom) == IVAR(old));
    class_setSuperclass(middle, new);
    CHECK(IVAR(new) != IVAR(old) && IVAR(bottom) == IVAR(new));
}

TEST(an_ivar_and_a_property_may_share_a_name) {
    Class cls = class_with_ivar([Root class], "size");
    CHECK(class_addProperty(cls, "size", as_long, 1));
    for (int round = 0; round < 2; round++) {
        CHECK_STR(ivar_getTypeEncoding(IVAR(cls)), "q");
        CHECK_STR(property_getAttributes(PROPERTY(cls)), "Tq");
    }
}

TEST(replaced_attributes_are_split_anew) {
    Class cls = new_class([Root class]);
    for (int round = 0; round < 4; round++) {
        unsigned count;
        class_replaceProperty(cls, "size", round % 2 ? as_double : as_long, 1 + round % 2);
        objc_property_attribute_t *list = property_copyAttributeList(PROPERTY(cls), &count);
        CHECK_EQ(count, 1 + round % 2);
        CHECK_STR(list[0].value, round % 2 ? "d" : "q");
        CHECK(!list[count].name);
        free(list);
    }
}

// One buffer holds, in turn, names of each length that differ in just one byte.
static void for_near_names(void (*visit)(const char *name)) {
    char name[48];
    for (int length = 1; length < (int)sizeof name; length++)
        for (int odd_one = 0; odd_one < length; odd_one++) {
            memset(name, 'a', length), name[odd_one] = 'b', name[length] = 0;
            visit(name);
        }
}

static Class crowded;
static void add_names(const char *name) {
    CHECK(!class_getInstanceVariable(crowded, name) && !objc_lookUpClass(name));
    CHECK(class_addIvar(crowded, name, 1, 0, "c"));
    objc_registerClassPair(objc_allocateClassPair(Nil, name, 0));
    sel_registerName(name);
}

static void find_names(const char *name) {
    CHECK_STR(ivar_getName(class_getInstanceVariable(crowded, name)), name);
    CHECK_STR(class_getName(objc_lookUpClass(name)), name);
    CHECK_STR(sel_getName(sel_registerName(name)), name);
}

TEST(every_byte_of_a_name_counts) {
    crowded = open_class([Root class]);
    for_near_names(add_names), for_near_names(find_names), for_near_names(find_names);
    objc_disposeClassPair(crowded);
}

TEST(made_classes_come_and_go_under_more_names_than_are_kept) {
    enum { CLASSES = 3000 };
    static Class classes[CLASSES];
    char name[128];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < CLASSES; i++) {
            sprintf(name, "Made%0100d", i);
            CHECK(!objc_lookUpClass(name));
            objc_registerClassPair(classes[i] = objc_allocateClassPair([Root class], name, 0));
        }
        for (int i = 0; i < CLASSES; i++) {
            sprintf(name, "Made%0100d", i);
            CHECK(objc_lookUpClass(name) == classes[i] && !objc_allocateClassPair([Root class], name, 0));
            objc_disposeClassPair(classes[i]);
        }
    }
}

TEST(a_buffer_may_hold_one_type_after_another) {
    char type[32];
    for (int round = 0; round < 2; round++)
        for (int count = 1; count < 3000; count++) {
            sprintf(type, "{Row=[%dq]}", count);
            CHECK_EQ(objc_sizeof_type(type), 8 * count);
        }
    for (int round = 0; round < 2; round++) {
        strcpy(type, round ? "d@:" : "v@:");
        CHECK_STR(sel_getType_np(sel_registerTypedName_np("typed", "q@:")), "q@:");
        CHECK_STR(sel_getType_np(sel_registerTypedName_np("typed", type)), type);
    }
}
