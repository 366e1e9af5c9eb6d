// Finding methods, protocols, classes and selectors.
#include "fixtures.h"

#ifdef GNUSTEP_ABI
#include <objc/slot.h>
#define register_typed_selector sel_registerTypedName_np
#else
#define register_typed_selector sel_registerTypedName
#endif

static Method method_one(void) { return class_getInstanceMethod([Item class], @selector(one)); }

CASE("lookup/objc_msg_lookup") {
    id item = [Item new];
    IMP one = method_getImplementation(method_one());
    MEASURE_TRUE(i, objc_msg_lookup(item, @selector(one)) == one);
}

CASE("lookup/class_getMethodImplementation") {
    Class cls = [SubItem class];
    IMP one = method_getImplementation(method_one());
    MEASURE_TRUE(i, class_getMethodImplementation(cls, @selector(one)) == one);
}

#ifdef GNUSTEP_ABI
CASE("lookup/objc_get_slot2") {
    Class cls = [SubItem class];
    IMP one = method_getImplementation(method_one());
    uint64_t version;
    MEASURE_TRUE(i, objc_get_slot2(cls, @selector(one), &version)->method == one);
}
#endif

static void measure_get_method(struct run *run, Class cls) {
    Method one = method_one();
    MEASURE_TRUE(i, class_getInstanceMethod(cls, @selector(one)) == one);
}

CASE("lookup/class_getInstanceMethod") { measure_get_method(run, [Item class]); }
CASE("lookup/class_getInstanceMethod, 20 levels up") { measure_get_method(run, [new_deep_class() class]); }

CASE("lookup/class_getInstanceMethod among 512") {
    SEL *selectors = new_selectors(MANY_METHODS);
    Class cls = [new_subclass([Item class], selectors, MANY_METHODS) class];
    int *picks = new_picks(MANY_METHODS);
    MEASURE_TRUE(i, class_getInstanceMethod(cls, selectors[PICK(picks, i)]) != NULL);
}

CASE("lookup/class_getClassMethod") {
    Class cls = [SubItem class];
    MEASURE_TRUE(i, class_getClassMethod(cls, @selector(one)) != NULL);
}

static void measure_responds(struct run *run, Class cls, SEL selector, BOOL answer) {
    MEASURE_TRUE(i, class_respondsToSelector(cls, selector) == answer);
}

CASE("responds/yes") { measure_responds(run, [Item class], @selector(one), YES); }
CASE("responds/no") { measure_responds(run, [Item class], @selector(neverImplemented), NO); }
CASE("responds/no, 20 levels deep") { measure_responds(run, [new_deep_class() class], @selector(neverImplemented), NO); }

CASE("responds/yes and no, 1500 classes") {
    Class *classes = new_classes();
    SEL selectors[] = {@selector(neverImplemented), @selector(one)};
    int *picks = new_picks(MANY_CLASSES);
    MEASURE_TRUE(i, class_respondsToSelector(classes[PICK(picks, i)], selectors[i & 1]) == (i & 1));
}

static void measure_conforms(struct run *run, Class cls, Protocol *protocol, BOOL answer) {
    MEASURE_TRUE(i, class_conformsToProtocol(cls, protocol) == answer);
}

CASE("conforms/yes") { measure_conforms(run, [Item class], @protocol(Drawable), YES); }
CASE("conforms/yes, through another protocol") { measure_conforms(run, [Item class], @protocol(Named), YES); }
CASE("conforms/no") { measure_conforms(run, [Item class], @protocol(Unadopted), NO); }
CASE("conforms/no, 20 levels deep") { measure_conforms(run, [new_deep_class() class], @protocol(Unadopted), NO); }
CASE("conforms/protocol to protocol") { MEASURE_TRUE(i, protocol_conformsToProtocol(@protocol(Drawable), @protocol(Named))); }

CASE("name/objc_getClass") {
    Class cls = [SubItem class];
    MEASURE_TRUE(i, (Class)objc_getClass("SubItem") == cls);
}

CASE("name/objc_getClass among 1500") {
    Class *classes = new_classes();
    const char *names[MANY_CLASSES];
    for (long c = 0; c < MANY_CLASSES; c++) names[c] = strdup(class_getName(classes[c]));
    int *picks = new_picks(MANY_CLASSES);
    MEASURE_TRUE(i, (Class)objc_getClass(names[PICK(picks, i)]) == classes[PICK(picks, i)]);
}

CASE("name/objc_lookUpClass, missing") { MEASURE_TRUE(i, !objc_lookUpClass("NoSuchClass")); }
CASE("name/objc_getProtocol") { MEASURE_TRUE(i, objc_getProtocol("Drawable") != NULL); }

CASE("selector/register a known name") {
    SEL known = sel_registerName("setAtomicObject:");
    MEASURE_TRUE(i, sel_registerName("setAtomicObject:") == known);
}

CASE("selector/register a known name among 30000") {
    SEL *selectors = new_selectors(MANY_SELECTORS);
    const char **names = calloc(MANY_SELECTORS, sizeof *names);
    for (long s = 0; s < MANY_SELECTORS; s++) names[s] = strdup(sel_getName(selectors[s]));
    int *picks = new_picks(MANY_SELECTORS);
    MEASURE_TRUE(i, sel_registerName(names[PICK(picks, i)]) == selectors[PICK(picks, i)]);
}

CASE("selector/register a known name and type") {
    SEL known = register_typed_selector("half:", "d24@0:8d16");
    MEASURE_TRUE(i, register_typed_selector("half:", "d24@0:8d16") == known);
}

CASE_OF_KIND(SHARED, "selector/register a new name") {
    enum { COUNT = 2000 };
    const char *names[COUNT];
    SEL selectors[COUNT];
    BATCHES(COUNT) {
        for (long i = 0; i < COUNT; i++) names[i] = unique_name("freshSelector");
        TIMED(i) selectors[i] = sel_registerName(names[i]);
        for (long i = 0; i < COUNT; i++) CHECK(!strcmp(sel_getName(selectors[i]), names[i]));
    }
}

CASE("selector/sel_getName") { MEASURE_TRUE(i, sel_getName(@selector(frame))[0] == 'f'); }

CASE("selector/sel_isEqual, same and different") {
    SEL selectors[] = {sel_registerName("frame"), sel_registerName("one")};
    MEASURE_TRUE(i, sel_isEqual(selectors[i & 1], @selector(one)) == (i & 1));
}
