// Reading classes, methods, ivars, properties, protocols and type encodings.
#include "fixtures.h"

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

static void measure_get_ivar(struct run *run, Class cls) {
    MEASURE_TRUE(i, ivar_getOffset(class_getInstanceVariable(cls, "copiedObject")) > 0);
}

CASE("reflection/ivar by name") { measure_get_ivar(run, [Item class]); }
CASE("reflection/ivar by name, 20 levels up") { measure_get_ivar(run, [new_deep_class() class]); }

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

// A runtime can remember its answer for a constant string, but not for this one.
CASE("encoding/size of a nested struct, from the heap") {
    const char *type = strdup(@encode(Window));
    MEASURE_TRUE(i, (size_t)objc_sizeof_type(type) == sizeof(Window));
}
