// Reading classes, methods, ivars, properties, protocols and type encodings.
#include "customer.h"
#include <stdio.h>

#include "fixtures.h"
#include "widgets.h"

#ifdef GNUSTEP_ABI
#include <objc/encoding.h>
#endif

// Frees a copied list or string, and says whether there was one.
static bool freed(void *copy) {
    free(copy);
    return copy != NULL;
}

CASE("reflection/class name, superclass and size") {
    Class cls = [SubItem class], parent = [Item class];
    MEASURE_TRUE(i, class_getName(cls)[0] == 'S' && class_getSuperclass(cls) == parent && class_getInstanceSize(cls) > 8);
}

CASE("reflection/object_setClass and object_getClass") {
    id item = [Item new];
    Class classes[] = {[Item class], [SubItem class]};
    MEASURE_TRUE(i, (object_setClass(item, classes[i & 1]), object_getClass(item) == classes[i & 1]));
}

CASE("reflection/method name, types and implementation") {
    Method method = class_getInstanceMethod([Item class], @selector(half:));
    MEASURE_TRUE(i, method_getName(method) && method_getTypeEncoding(method)[0] == 'd' && method_getImplementation(method));
}

CASE("reflection/method_getNumberOfArguments") {
    Method method = class_getInstanceMethod([Item class], @selector(sum::::::));
    MEASURE_TRUE(i, method_getNumberOfArguments(method) == 8);
}

CASE("reflection/method_copyArgumentType") {
    Method method = class_getInstanceMethod([Item class], @selector(setAtomicFrame:));
    MEASURE_TRUE(i, freed(method_copyArgumentType(method, 2)));
}

// As building a method signature does.
CASE("reflection/return and argument types of 120 accessors") {
    unsigned count;
    Method *methods = class_copyMethodList([Customer class], &count);
    CHECK(count == 2 * FIELDS);
    MEASURE(i) {
        Method method = methods[i % (2 * FIELDS)];
        char result[16], argument[16];
        method_getReturnType(method, result, sizeof result);
        method_getArgumentType(method, 1, argument, sizeof argument);
        CHECK(argument[0] == ':' && method_getNumberOfArguments(method) == (result[0] == 'v' ? 3 : 2));
    }
}

static void measure_get_ivar(struct run *run, Class cls) {
    MEASURE_TRUE(i, ivar_getOffset(class_getInstanceVariable(cls, "copiedObject")) > 0);
}

CASE("reflection/ivar by name") { measure_get_ivar(run, [Item class]); }
CASE("reflection/ivar by name, 20 levels up") { measure_get_ivar(run, [new_deep_class() class]); }

CASE("reflection/ivar by name among 60, from the heap") {
    Class cls = [Customer class];
    const char **names = new_field_names();
    Ivar ivars[FIELDS];
    for (int f = 0; f < FIELDS; f++) CHECK(!strcmp(ivar_getName(ivars[f] = class_getInstanceVariable(cls, names[f])), names[f]));
    MEASURE_TRUE(i, class_getInstanceVariable(cls, names[i % FIELDS]) == ivars[i % FIELDS]);
}

// As connecting an outlet does. libobjc2's getter does not give back the value that was set.
#ifndef GNUSTEP_ABI
CASE("reflection/object_setInstanceVariable and object_getInstanceVariable") {
    Customer *customer = [Customer new];
    id value = [Item new];
    const char *outlets[] = {"homeName", "workCity", "billingPostalCode", "shippingDeliveryInstructions"};
    MEASURE(i) {
        void *found = NULL;
        object_setInstanceVariable(customer, outlets[i & 3], value);
        CHECK(object_getInstanceVariable(customer, outlets[i & 3], &found) && found == value);
    }
    CHECK(customer->homeName == value);
}
#endif

CASE("reflection/object_setIvar and object_getIvar") {
    id item = [Item new], value = [Item new];
    Ivar ivar = class_getInstanceVariable([Item class], "nonatomicObject");
    MEASURE_TRUE(i, (object_setIvar(item, ivar, value), object_getIvar(item, ivar) == value));
}

static void measure_copy_methods(struct run *run, unsigned methods) {
    Class cls = [new_subclass([Item class], new_selectors(methods), methods) class];
    unsigned count;
    MEASURE_TRUE(i, freed(class_copyMethodList(cls, &count)) && count == methods);
}

CASE("reflection/class_copyMethodList of 8") { measure_copy_methods(run, 8); }
CASE("reflection/class_copyMethodList of 512") { measure_copy_methods(run, MANY_METHODS); }

CASE("reflection/class_copyIvarList") {
    Class cls = [Item class];
    unsigned count;
    MEASURE_TRUE(i, freed(class_copyIvarList(cls, &count)) && count == 5);
}

CASE("reflection/class_copyProtocolList") {
    Class cls = [Item class];
    unsigned count;
    MEASURE_TRUE(i, freed(class_copyProtocolList(cls, &count)) && count == 1);
}

CASE("reflection/protocol_getMethodDescription") {
    MEASURE_TRUE(i, protocol_getMethodDescription(@protocol(Drawable), @selector(frame), YES, YES).name != NULL);
}

// As a proxy does, to learn what it must forward.
static unsigned count_required_methods(Protocol *protocol) {
    unsigned methods = 0, parent_count = 0;
    free(protocol_copyMethodDescriptionList(protocol, YES, YES, &methods));
    Protocol **parents = protocol_copyProtocolList(protocol, &parent_count);
    for (unsigned p = 0; p < parent_count; p++) methods += count_required_methods(parents[p]);
    free(parents);
    return methods;
}

CASE("reflection/method and protocol lists of 4 related protocols") {
    MEASURE_TRUE(i, count_required_methods(@protocol(Editing)) == 4);
}

CASE_OF_KIND(SHARED, "reflection/objc_getClassList of 1500") {
    Class *classes = new_classes();
    MEASURE_TRUE(i, objc_getClassList(classes, MANY_CLASSES) >= MANY_CLASSES);
}

// GCC emits no property metadata.
#ifdef GNUSTEP_ABI
CASE("reflection/property by name, and its attributes") {
    Class cls = [Item class];
    MEASURE_TRUE(i, property_getAttributes(class_getProperty(cls, "copiedObject"))[0] == 'T');
}

CASE("reflection/class_copyPropertyList") {
    Class cls = [Item class];
    unsigned count;
    MEASURE_TRUE(i, freed(class_copyPropertyList(cls, &count)) && count == 4);
}

CASE("reflection/property by name among 60, and its ivar's name") {
    Class cls = [Customer class];
    const char **names = new_field_names();
    MEASURE(i) {
        char *ivar = property_copyAttributeValue(class_getProperty(cls, names[i % FIELDS]), "V");
        CHECK(ivar && !strcmp(ivar, names[i % FIELDS]));
        free(ivar);
    }
}

CASE("reflection/property_copyAttributeList of 60 properties") {
    unsigned count;
    objc_property_t *properties = class_copyPropertyList([Customer class], &count);
    CHECK(count == FIELDS);
    MEASURE(i) {
        objc_property_attribute_t *attributes = property_copyAttributeList(properties[i % FIELDS], &count);
        CHECK(count >= 2 && attributes[0].name[0] == 'T');
        free(attributes);
    }
}

@protocol Titled
@property(retain) id title;
@property(retain) id subtitle;
@property(readonly) long titleLength;
@end

CASE("reflection/protocol_getProperty") {
    const char *names[] = {strdup("title"), strdup("subtitle"), strdup("titleLength")};
    MEASURE_TRUE(i, property_getName(protocol_getProperty(@protocol(Titled), names[i % 3], YES, YES))[0] == names[i % 3][0]);
}
#endif

typedef struct {
    Frame frame;
    long tags[4];
    const char *title;
} Window;

CASE("encoding/size of a scalar") { MEASURE_TRUE(i, (size_t)objc_sizeof_type(@encode(double)) == sizeof(double)); }
CASE("encoding/size of a nested struct") { MEASURE_TRUE(i, (size_t)objc_sizeof_type(@encode(Window)) == sizeof(Window)); }
CASE("encoding/alignment of a struct") { MEASURE_TRUE(i, (size_t)objc_alignof_type(@encode(Frame)) == __alignof__(Frame)); }
CASE("encoding/skip a nested struct") { MEASURE_TRUE(i, !*objc_skip_typespec(@encode(Window))); }

CASE("encoding/size of a nested struct, from the heap") {
    const char *type = strdup(@encode(Window));
    MEASURE_TRUE(i, (size_t)objc_sizeof_type(type) == sizeof(Window));
}

CASE("encoding/sizes of a method's arguments, from the heap") {
    const char *signature = strdup("@60@0:8{Range=QQ}16^{Point=dd}32r*40d48i56");
    MEASURE(i) {
        size_t total = 0;
        for (const char *type = objc_skip_argspec(signature); *type; type = objc_skip_argspec(type))
            total += objc_sizeof_type(objc_skip_type_qualifiers(type));
        CHECK(total == 60);
    }
}

// Too many for a runtime to remember its answers, so this times the parser.
CASE("encoding/sizes of 65536 different structs") {
    char(*types)[32] = calloc(PICKS, sizeof *types);
    for (int k = 0; k < PICKS; k++) sprintf(types[k], "{Row%d={?=dddd}[%dq]*}", k, k % 9 + 1);
    MEASURE_TRUE(i, (long)objc_sizeof_type(PICK(types, i)) == 48 + i % PICKS % 9 * 8);
}
