// test: Protocols and properties, compiled or made at run time, describe themselves.
#include "test.h"

#include <objc/Protocol.h>

#if defined(ABI_GNUSTEP_2_2) || defined(ABI_GNUSTEP_2_0)
#define GNUSTEP_2
#endif

@protocol Named
- (const char *)name;
+ (int)population;
@end

@protocol Pet <Named>
@property(nonatomic) int age;
@optional
- (void)purr:(double)volume;
#ifdef GNUSTEP_2
@property(readonly) id toy;
@property(class) int limit;
#endif
@end

@protocol Unrelated
- (void)other;
@end

@interface Cat : Root <Pet> { int age; id owner; BOOL asleep; }
@property(copy) id owner;
@property(readonly, getter=isAsleep) BOOL asleep;
@end
@implementation Cat
@synthesize age, owner, asleep;
- (const char *)name { return "Tom"; }
+ (int)population { return 1; }
@end
@interface Kitten : Cat @end
@implementation Kitten @end

TEST(conformance) {
    for (int round = 0; round < 2; round++) {
        CHECK(class_conformsToProtocol([Cat class], @protocol(Pet)) && class_conformsToProtocol([Cat class], @protocol(Named)));
        CHECK(class_conformsToProtocol([Kitten class], @protocol(Named)));
        CHECK(!class_conformsToProtocol([Kitten class], @protocol(Unrelated)) && !class_conformsToProtocol([Root class], @protocol(Pet)));
    }
    CHECK(class_addProtocol([Root class], @protocol(Unrelated)) && !class_addProtocol([Root class], @protocol(Unrelated)));
    CHECK(class_conformsToProtocol([Kitten class], @protocol(Unrelated)));
    CHECK(protocol_conformsToProtocol(@protocol(Pet), @protocol(Named)) && protocol_conformsToProtocol(@protocol(Pet), @protocol(Pet)));
    CHECK(!protocol_conformsToProtocol(@protocol(Named), @protocol(Pet)));
}

TEST(conformance_follows_a_new_superclass) {
    Class cls = new_class([Cat class]);
    CHECK(class_conformsToProtocol(cls, @protocol(Pet)));
    class_setSuperclass(cls, [Root class]);
    CHECK(!class_conformsToProtocol(cls, @protocol(Pet)));
}

TEST(protocols_are_objects) {
    Protocol *pet = @protocol(Pet);
    CHECK_STR(protocol_getName(pet), "Pet");
    CHECK_STR(object_getClassName(pet), "Protocol");
    CHECK(protocol_isEqual(objc_getProtocol("Pet"), pet) && !protocol_isEqual(pet, @protocol(Named)) && !objc_getProtocol("Absent"));
    CHECK([pet isEqual:objc_getProtocol("Pet")]);
    objc_release(objc_retain(pet));
    objc_release(pet);
    CHECK_STR(protocol_getName(pet), "Pet");
}

static void check_only(Protocol **list, unsigned *count, Protocol *wanted) {
    CHECK(*count == 1 && protocol_isEqual(list[0], wanted) && !list[1]);
    free(list);
}

TEST(lists) {
    unsigned count;
    check_only(class_copyProtocolList([Cat class], &count), &count, @protocol(Pet));
    check_only(protocol_copyProtocolList(@protocol(Pet), &count), &count, @protocol(Named));
    CHECK(!class_copyProtocolList([Kitten class], &count) && !count);
    Protocol **all = objc_copyProtocolList(&count);
    int pets = 0;
    for (unsigned i = 0; i < count; i++) pets += protocol_isEqual(all[i], @protocol(Pet));
    CHECK_EQ(pets, 1);
    free(all);
}

TEST(method_descriptions) {
    struct objc_method_description found = protocol_getMethodDescription(@protocol(Pet), @selector(population), YES, NO);
    CHECK(sel_isEqual(found.name, @selector(population)));
    CHECK_STR(found.types, "i16@0:8");
    found = protocol_getMethodDescription(@protocol(Pet), @selector(population), YES, YES);
    CHECK(!found.name && !found.types);
    unsigned count;
    struct objc_method_description *all = protocol_copyMethodDescriptionList(@protocol(Named), YES, YES, &count);
    CHECK(count == 1 && sel_isEqual(all[0].name, @selector(name)) && !all[1].name);
    free(all);
}

TEST(protocol_made_at_run_time) {
    objc_property_attribute_t type = {"T", "i"};
    CHECK(!objc_allocateProtocol("Pet"));
    Protocol *made = objc_allocateProtocol("Made");
    protocol_addMethodDescription(made, @selector(fly), "v@:", NO, YES);
    protocol_addProtocol(made, @protocol(Pet));
    protocol_addProperty(made, "height", &type, 1, YES, YES);
    CHECK(!objc_getProtocol("Made"));
    objc_registerProtocol(made);
    CHECK(objc_getProtocol("Made") == made && protocol_conformsToProtocol(made, @protocol(Named)));
    CHECK_STR(protocol_getMethodDescription(made, @selector(fly), NO, YES).types, "v@:");
    CHECK(!protocol_getMethodDescription(made, @selector(fly), YES, YES).name);
    CHECK_STR(property_getAttributes(protocol_getProperty(made, "height", YES, YES)), "Ti");
    CHECK(class_addProtocol([Root class], made) && class_conformsToProtocol([Root class], @protocol(Named)));
}

static void check_value(objc_property_t property, const char *attribute, const char *wanted) {
    char *value = property_copyAttributeValue(property, attribute);
    CHECK_STR(value, wanted);
    free(value);
}

TEST(property_made_at_run_time) {
    objc_property_attribute_t attributes[] = {{"T", "@\"Cat\""}, {"&", ""}, {"N", ""}, {"V", "_friend"}};
    CHECK(class_addProperty([Cat class], "friend", attributes, 4) && !class_addProperty([Cat class], "friend", attributes, 1));
    objc_property_t property = class_getProperty([Kitten class], "friend");
    CHECK_STR(property_getName(property), "friend");
    CHECK_STR(property_getAttributes(property), "T@\"Cat\",&,N,V_friend");
    check_value(property, "V", "_friend");
    check_value(property, "N", "");
    check_value(property, "C", NULL);
    unsigned count;
    objc_property_attribute_t *list = property_copyAttributeList(property, &count);
    CHECK_EQ(count, 4);
    for (int i = 0; i < 4; i++) CHECK(!strcmp(list[i].name, attributes[i].name) && !strcmp(list[i].value, attributes[i].value));
    free(list);
    class_replaceProperty([Cat class], "friend", attributes, 2);
    CHECK_STR(property_getAttributes(class_getProperty([Cat class], "friend")), "T@\"Cat\",&");
}

TEST_SAYS(malformed_attributes_are_refused, "^(objc: [^\n]*odd[^\n]*\n){2}$") {
    objc_property_attribute_t malformed[] = {{"T", "{a=i"}, {"G", "get,N"}};
    for (int i = 0; i < COUNT(malformed); i++) CHECK(!class_addProperty([Cat class], "odd", &malformed[i], 1));
    CHECK(!class_getProperty([Cat class], "odd"));
}

#ifndef ABI_GOBJC // it records neither optional methods nor properties
TEST(optional_methods) {
    CHECK_STR(protocol_getMethodDescription(@protocol(Pet), @selector(purr:), NO, YES).types, "v24@0:8d16");
    CHECK(!protocol_getMethodDescription(@protocol(Pet), @selector(purr:), YES, YES).name);
}

TEST(compiled_properties) {
    unsigned count;
    free(class_copyPropertyList([Cat class], &count));
    CHECK(count >= 3 && !class_copyPropertyList([Root class], &count) && !class_getProperty([Cat class], "absent"));
    check_value(class_getProperty([Kitten class], "age"), "T", "i");
    check_value(class_getProperty([Kitten class], "age"), "N", "");
    check_value(class_getProperty([Cat class], "owner"), "C", "");
    check_value(class_getProperty([Cat class], "owner"), "N", NULL);
    check_value(class_getProperty([Cat class], "asleep"), "R", "");
    check_value(class_getProperty([Cat class], "asleep"), "G", "isAsleep");
    CHECK_STR(property_getName(protocol_getProperty(@protocol(Pet), "age", YES, YES)), "age");
}
#endif

#ifdef GNUSTEP_2
@interface Kitten (Tricks)
@property(readonly) int tricks;
@property(class, readonly) int litters;
@end
@implementation Kitten (Tricks)
- (int)tricks { return 0; }
+ (int)litters { return 0; }
@end

TEST(optional_class_and_category_properties) {
    CHECK_STR(property_getAttributes(class_getProperty([Cat class], "owner")), "T@,C,Vowner");
    CHECK(protocol_getProperty(@protocol(Pet), "toy", NO, YES) && !protocol_getProperty(@protocol(Pet), "toy", YES, YES));
    CHECK(protocol_getProperty(@protocol(Pet), "limit", NO, NO));
    CHECK(class_getProperty([Kitten class], "tricks") && class_getProperty(object_getClass([Kitten class]), "litters"));
    unsigned count;
    free(protocol_copyPropertyList(@protocol(Pet), &count));
    CHECK_EQ(count, 1);
}
#endif
