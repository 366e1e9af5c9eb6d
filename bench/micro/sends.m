// Warm message sends.
#include "fixtures.h"
#include "widgets.h"

CASE("send/one class") {
    Item *item = [Item new];
    MEASURE_TRUE(i, [item one]);
}

CASE("send/class object") { MEASURE_TRUE(i, [Item one]); }

CASE("send/super") {
    SubItem *item = [SubItem new];
    MEASURE_TRUE(i, [item oneFromSuper]);
}

CASE("send/struct return") {
    Item *item = [Item new];
    MEASURE_TRUE(i, [item frame].height == 4);
}

CASE("send/floating point") {
    Item *item = [Item new];
    MEASURE_TRUE(i, [item half:3] == 1.5);
}

CASE("send/stack arguments") {
    Item *item = [Item new];
    MEASURE_TRUE(i, [item sum:1 :2 :3 :4 :5 :6] == 21);
}

CASE("send/nil") {
    Item *volatile nothing = nil;
    MEASURE_TRUE(i, [nothing one] == 0);
}

#ifdef GNUSTEP_ABI
CASE("send/tagged pointer") {
    // With two threads, the second registration is refused and changes nothing.
    objc_registerSmallObjectClass_np([SubItem class], 1);
    Item *volatile tagged = (Item *)(42 << 3 | 1);
    MEASURE_TRUE(i, [tagged one]);
}
#endif

CASE("send/4 classes") {
    SEL one = @selector(one);
    Item *items[4];
    for (int i = 0; i < 4; i++) items[i] = [new_subclass([Item class], &one, 1) new];
    MEASURE_TRUE(i, [items[i & 3] one]);
}

CASE("send/inherited from 20 levels up") {
    Item *item = [new_deep_class() new];
    MEASURE_TRUE(i, [item one]);
}

CASE("send/8 compiled classes, to categories and up chains of super") {
    struct widget *widgets = new_widgets();
    MEASURE(i) {
        struct widget *widget = &widgets[i % WIDGET_KINDS];
        CHECK([widget->view preferredWidth] == widget->width && [widget->view level] == widget->level);
    }
}

CASE("send/512 scattered selectors of one class") {
    SEL *selectors = new_selectors(MANY_SELECTORS);
    id object = [new_subclass([Item class], selectors, MANY_METHODS) new];
    int *picks = new_picks(MANY_METHODS);
    MEASURE_TRUE(i, SEND(object, selectors[PICK(picks, i)]));
}

// Sends in random order over MANY_CLASSES classes of `methods` methods, whose selectors lie anywhere among
// MANY_SELECTORS. A class's selectors start `stride` after its neighbour's. With two implementations,
// the processor cannot predict the jump.
static void measure_scattered(struct run *run, long methods, long stride, long implementations) {
    SEL *selectors = new_selectors(MANY_SELECTORS);
    id objects[MANY_CLASSES];
    for (long c = 0; c < MANY_CLASSES; c++) {
        Class cls = objc_allocateClassPair([Item class], unique_name("Scattered"), 0);
        for (long m = 0; m < methods; m++)
            add_method(cls, selectors[c * stride + m], (c + m) % implementations ? return_two : return_one);
        objc_registerClassPair(cls);
        objects[c] = [cls new];
    }
    struct send {
        id receiver;
        SEL selector;
        long result;
    } *sends = calloc(PICKS, sizeof *sends);
    for (long i = 0; i < PICKS; i++) {
        long c = random_below(MANY_CLASSES), m = random_below(methods);
        sends[i] = (struct send){objects[c], selectors[c * stride + m], (c + m) % implementations + 1};
        CHECK(SEND(sends[i].receiver, sends[i].selector) == sends[i].result);
    }
    MEASURE_TRUE(i, SEND(PICK(sends, i).receiver, PICK(sends, i).selector) == PICK(sends, i).result);
}

CASE("send/1500 classes, the same 48 selectors") { measure_scattered(run, 48, 0, 1); }
CASE("send/1500 classes, 20 selectors of their own") { measure_scattered(run, 20, 20, 1); }
CASE("send/1500 classes, unpredictable methods") { measure_scattered(run, 20, 10, 2); }
