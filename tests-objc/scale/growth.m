// test: Very deep hierarchies, very long method lists and very many side-table entries give right answers.
// linear.sh runs the same checks at two sizes, given as PERCENT, and compares their instruction counts.
// only: once
// except: debug
#include "test.h"

static long sized(long size) { return scaled(size) * setting("PERCENT", 100) / 100; }

@protocol Wanted @end

static Class chain(long depth, void (*visit)(Class cls, long level)) {
    Class cls = [Root class];
    for (long level = 0; level < depth; level++) visit(cls = new_class(cls), level);
    return cls;
}

static void add_own_method(Class cls, long level) { class_addMethod(cls, numbered_selector("m", level), imp_returning(level), LONG_METHOD); }
static void use_at_once(Class cls, long level) { add_own_method(cls, level), [[cls new] release]; }

static void check_leaf(Class leaf) {
    id object = [leaf make];
    CHECK_EQ(SEND(object, numbered_selector("m", 1)), 1);
    CHECK(!class_respondsToSelector(leaf, @selector(late)) && !class_conformsToProtocol(leaf, @protocol(Wanted)));
    class_addMethod([Root class], @selector(late), imp_returning(7), LONG_METHOD);
    class_addProtocol([Root class], @protocol(Wanted));
    CHECK(SEND(object, @selector(late)) == 7 && class_conformsToProtocol(leaf, @protocol(Wanted)));
}

TEST(deep_hierarchy_used_from_the_leaf) { check_leaf(chain(sized(5000), add_own_method)); }
TEST(deep_hierarchy_used_at_every_level) { check_leaf(chain(sized(5000), use_at_once)); }

TEST(methods_added_to_a_class_in_use) {
    Class cls = new_class([Root class]);
    id object = [cls make], heir = [new_class(cls) make];
    for (long i = 0, count = sized(70000); i < count; i++) {
        add_own_method(cls, i);
        CHECK(SEND(object, numbered_selector("m", i)) == i % 64 && SEND(heir, numbered_selector("m", i / 2)) == i / 2 % 64);
    }
}

TEST(siblings_made_then_disposed_of) {
    long count = sized(20000);
    Class *classes = malloc(count * sizeof *classes);
    for (long i = 0; i < count; i++) use_at_once(classes[i] = new_class([Root class]), 0);
    int listed = objc_getClassList(NULL, 0);
    for (long i = 0; i < count; i++) objc_disposeClassPair(classes[i]);
    CHECK_EQ(objc_getClassList(NULL, 0), listed - count);
    free(classes);
}

TEST(swizzles_beside_many_classes) {
    add_own_method([Root class], 0);
    Method method = class_getInstanceMethod([Root class], numbered_selector("m", 0));
    id object = [Root make];
    for (long i = 0, count = sized(5000); i < count; i++) {
        use_at_once(new_class([Root class]), 1);
        method_setImplementation(method, imp_returning(i));
        CHECK_EQ(SEND(object, method_getName(method)), i % 64);
    }
}

TEST(side_tables_of_many_objects) {
    long count = sized(50000);
    id *objects = malloc(count * sizeof *objects), *weak = malloc(count * sizeof *weak), owner = [Root new];
    for (long i = 0; i < count; i++) {
        objc_initWeak(&weak[i], objects[i] = [Root new]);
        objc_setAssociatedObject(objects[i], weak, owner, OBJC_ASSOCIATION_ASSIGN);
        objc_setAssociatedObject(owner, &weak[i], objects[i], OBJC_ASSOCIATION_RETAIN);
        @synchronized(objects[i]) { [objects[i] release]; }
    }
    [owner release];
    CHECK_EQ(live_objects, 0);
    for (long i = 0; i < count; i++) CHECK(!objc_loadWeakRetained(&weak[i])), objc_destroyWeak(&weak[i]);
    free(objects), free(weak);
}
