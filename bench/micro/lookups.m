// Finding methods, protocols, classes and selectors.
#include "customer.h"
#include "fixtures.h"
#include "widgets.h"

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

CASE("lookup/objc_msg_lookup_sender and call, 8 compiled classes") {
    struct widget *widgets = new_widgets();
    SEL selector = @selector(preferredWidth);
    MEASURE(i) {
        struct widget *widget = &widgets[i % WIDGET_KINDS];
        id receiver = widget->view;
        IMP method = objc_msg_lookup_sender(&receiver, selector, nil)->method;
        CHECK(FUNCTION(long (*)(id, SEL), method)(receiver, selector) == widget->width);
    }
}
#endif

CASE("lookup/class_getMethodImplementation of 60 getters") {
    Class cls = [Customer class];
    const char **names = new_field_names();
    SEL getters[FIELDS];
    IMP expected[FIELDS];
    for (int f = 0; f < FIELDS; f++) {
        getters[f] = sel_registerName(names[f]);
        CHECK((expected[f] = method_getImplementation(class_getInstanceMethod(cls, getters[f]))));
    }
    int *picks = new_picks(FIELDS);
    MEASURE_TRUE(i, class_getMethodImplementation(cls, getters[PICK(picks, i)]) == expected[PICK(picks, i)]);
}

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

CASE("responds/optional methods of 8 compiled classes") {
    struct widget *widgets = new_widgets();
    SEL *events = new_event_selectors();
    MEASURE(i) {
        struct widget *widget = &widgets[i % WIDGET_KINDS];
        long event = i / WIDGET_KINDS % WIDGET_EVENTS;
        CHECK(class_respondsToSelector(widget->cls, events[event]) == widget->handles[event]);
    }
}

static void measure_conforms(struct run *run, Class cls, Protocol *protocol, BOOL answer) {
    MEASURE_TRUE(i, class_conformsToProtocol(cls, protocol) == answer);
}

CASE("conforms/yes") { measure_conforms(run, [Item class], @protocol(Drawable), YES); }
CASE("conforms/yes, through another protocol") { measure_conforms(run, [Item class], @protocol(Named), YES); }
CASE("conforms/no") { measure_conforms(run, [Item class], @protocol(Unadopted), NO); }
CASE("conforms/no, 20 levels deep") { measure_conforms(run, [new_deep_class() class], @protocol(Unadopted), NO); }
CASE("conforms/protocol to protocol") { MEASURE_TRUE(i, protocol_conformsToProtocol(@protocol(Drawable), @protocol(Named))); }

// As -conformsToProtocol: does it.
static bool inherits_protocol(Class cls, Protocol *protocol) {
    for (; cls; cls = class_getSuperclass(cls))
        if (class_conformsToProtocol(cls, protocol)) return true;
    return false;
}

CASE("conforms/3 protocols, up the superclasses of 8 compiled classes") {
    struct widget *widgets = new_widgets();
    MEASURE(i) {
        struct widget *widget = &widgets[i % WIDGET_KINDS];
        CHECK(inherits_protocol(widget->cls, @protocol(Validating)) == widget->validates);
        CHECK(inherits_protocol(widget->cls, @protocol(Editing)) == widget->edits);
        CHECK(inherits_protocol(widget->cls, @protocol(Scrolling)) == widget->scrolls);
    }
}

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

// As an unarchiver does, which reads each name into the same buffer.
CASE("name/objc_getClass of 8 compiled classes, from a buffer") {
    struct widget *widgets = new_widgets();
    char archive[WIDGET_KINDS][32] = {{0}}, name[32];
    for (int k = 0; k < WIDGET_KINDS; k++) strcpy(archive[k], class_getName(widgets[k].cls));
    int *picks = new_picks(WIDGET_KINDS);
    MEASURE_TRUE(i, (Class)objc_getClass(memcpy(name, archive[PICK(picks, i)], sizeof name)) == widgets[PICK(picks, i)].cls);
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

// As key-value coding does.
static SEL setter_for(const char *key) {
    char name[64] = "set";
    strcpy(stpcpy(name + 3, key), ":");
    name[3] += 'A' - 'a';
    return sel_registerName(name);
}

CASE("selector/register 60 setters' names, built in a buffer") {
    const char **keys = new_field_names();
    SEL setters[FIELDS];
    for (int f = 0; f < FIELDS; f++) CHECK(class_respondsToSelector([Customer class], setters[f] = setter_for(keys[f])));
    MEASURE_TRUE(i, setter_for(keys[i % FIELDS]) == setters[i % FIELDS]);
}

CASE("selector/sel_getUid of names of 1 to 120 characters, from the heap") {
    const char *names[] = {
        strdup("x"),
        strdup("count"),
        strdup("objectForKey:"),
        strdup("tableView:objectValueForTableColumn:row:"),
        strdup("id"),
        strdup("addObserver:selector:name:object:"),
        strdup("initWithBitmapDataPlanes:pixelsWide:pixelsHigh:bitsPerSample:samplesPerPixel:hasAlpha:isPlanar:"
               "colorSpaceName:rowLength:"),
        strdup("isEqual:"),
    };
    SEL selectors[8];
    for (int s = 0; s < 8; s++) CHECK(!strcmp(sel_getName(selectors[s] = sel_registerName(names[s])), names[s]));
    MEASURE_TRUE(i, sel_isEqual(sel_getUid(names[i & 7]), selectors[i & 7]));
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
