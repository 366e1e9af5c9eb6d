// test: Memory stays flat under churn, and large programs fit their budgets.
// only: once
// except: debug valgrind asan
#include "test.h"

#include <Block.h>

enum { MILLION = 1000000 };
static Class base;
static id heir;
static SEL a, b;

static void make_classes(void) {
    base = new_class([Root class]);
    class_addMethod(base, a = @selector(a), imp_returning(0), LONG_METHOD);
    class_addMethod(base, b = @selector(b), imp_returning(1), LONG_METHOD);
    heir = [new_class(base) make];
}

#define FLAT(name, count) \
    static void cycle_##name(long i); \
    TEST(name) { make_classes(), check_memory_is_flat(scaled(count), cycle_##name); } \
    static void cycle_##name(long i)

FLAT(set_implementation, MILLION) {
    method_setImplementation(class_getInstanceMethod(base, a), imp_returning(i));
    CHECK_EQ(SEND(heir, a), i % 64);
}

FLAT(exchange, MILLION) {
    method_exchangeImplementations(class_getInstanceMethod(base, a), class_getInstanceMethod(base, b));
    CHECK_EQ(SEND(heir, b), i % 2);
}

FLAT(replace, MILLION) {
    class_replaceMethod(base, a, imp_returning(i), LONG_METHOD);
    CHECK_EQ(SEND(heir, a), i % 64);
}

FLAT(set_superclass, 100000) {
    class_setSuperclass(object_getClass(heir), i % 2 ? base : [Root class]);
    CHECK([heir self] == heir && class_respondsToSelector(object_getClass(heir), a) == i % 2);
}

FLAT(classes_made_and_disposed, 100000) {
    char name[32];
    snprintf(name, sizeof name, "Passing%ld", i);
    Class cls = objc_allocateClassPair(base, name, 0);
    class_addIvar(cls, "field", 8, 3, "q");
    class_addMethod(cls, a, imp_returning(i), LONG_METHOD);
    class_addProperty(cls, "field", &(objc_property_attribute_t){"T", "q"}, 1);
    objc_registerClassPair(cls);
    id object = [objc_lookup_class(name) new];
    CHECK(SEND(object, a) == i % 64 && SEND(object, b) == 1);
    [object release];
    objc_disposeClassPair(cls);
}

FLAT(objects_with_their_own_methods, 100000) {
    id object = [base new];
    object_addMethod_np(object, a, imp_returning(i), LONG_METHOD);
    CHECK_EQ(SEND(object, a), i % 64);
    [object release];
}

FLAT(objects_with_side_tables, MILLION) {
    id object = [Root new], weak;
    objc_initWeak(&weak, object);
    objc_setAssociatedObject(object, (void *)i, heir, OBJC_ASSOCIATION_RETAIN);
    @synchronized(object) { CHECK_EQ(object_getRetainCount_np(heir), 2); }
    [object release];
    objc_destroyWeak(&weak);
}

FLAT(locks_on_ever_new_addresses, MILLION) {
    id tagged = (id)(i << OBJC_SMALL_OBJECT_SHIFT | 1);
    CHECK(!objc_sync_enter(tagged) && !objc_sync_exit(tagged));
}

FLAT(blocks, MILLION) {
    __block long variable = i;
    long (^block)(void) = Block_copy(^{ return variable; });
    CHECK_EQ(block(), i);
    Block_release(block);
}

static void use_thread_state(int index) {
    objc_autoreleasePoolPush();
    [[base new] autorelease];
    @synchronized(heir) { objc_autoreleaseReturnValue([Root new]); }
}

FLAT(threads, 4000) {
#ifdef __aarch64__
    if (setting("TEST_SLOW", 1) > 1) skip("qemu's own memory grows with each thread");
#endif
    in_threads(1, use_thread_state);
    CHECK_EQ(live_objects, 1);
}

static void check_budget(int scattered) {
    enum { EACH = 10 };
    long classes = scaled(10000), before = resident_kb();
    for (long i = 0; i < classes * EACH; i++) numbered_selector("selector", i);
    for (long c = 0; c < classes; c++) {
        Class cls = new_class([Root class]);
        SEL sels[EACH];
        for (int m = 0; m < EACH; m++) {
            sels[m] = numbered_selector("selector", scattered ? m * classes + c : c * EACH + m);
            CHECK(class_addMethod(cls, sels[m], imp_returning(c + m), LONG_METHOD));
        }
        id object = [cls new];
        for (int m = 0; m < 2 * EACH; m++) CHECK_EQ(SEND(object, sels[m % EACH]), (c + m % EACH) % 64);
        CHECK(!class_respondsToSelector(cls, @selector(absent)));
        [object release];
    }
    long megabytes = (resident_kb() - before) / 1024;
    printf("%ld classes take %ld MB\n", classes, megabytes);
    CHECK_MSG(megabytes < scaled(32), "%ld classes take %ld MB", classes, megabytes);
}

TEST(many_classes_with_adjacent_selectors) { check_budget(0); }
TEST(many_classes_with_scattered_selectors) { check_budget(1); }

// With a second thread, outgrown caches are kept.
static void do_nothing(int index) {}
TEST(many_classes_with_threads) { in_threads(1, do_nothing), check_budget(1); }

// As key-value coding does, it asks for an ivar and a property by each name.
static void check_cost_of_members(const char *(*name_of)(int index)) {
    enum { MEMBERS = 500 };
    Class cls = objc_allocateClassPair([Root class], "Record", 0);
    for (int i = 0; i < MEMBERS; i++) {
        CHECK(class_addIvar(cls, name_of(i), 8, 3, "q"));
        CHECK(class_addProperty(cls, name_of(i), &(objc_property_attribute_t){"T", "q"}, 1));
    }
    objc_registerClassPair(cls);
    long before = resident_kb();
    for (int i = 0; i < MEMBERS; i++) {
        CHECK_STR(ivar_getName(class_getInstanceVariable(cls, name_of(i))), name_of(i));
        CHECK_STR(property_getName(class_getProperty(cls, name_of(i))), name_of(i));
    }
    long grown = resident_kb() - before;
    CHECK_MSG(grown < 1024, "%d names take %ld KB", MEMBERS, grown);
}

static const char *name_in_buffer(int index) {
    static char name[16];
    sprintf(name, "field%d", index);
    return name;
}

#define TEN(next, start) \
    next(start "0"), next(start "1"), next(start "2"), next(start "3"), next(start "4"), \
    next(start "5"), next(start "6"), next(start "7"), next(start "8"), next(start "9")
#define UNITS(start) \
    start "0", start "1", start "2", start "3", start "4", start "5", start "6", start "7", start "8", start "9"

static const char *literal_name(int index) {
    static const char names[][32] = {TEN(UNITS, "a"), TEN(UNITS, "b"), TEN(UNITS, "c"), TEN(UNITS, "d"), TEN(UNITS, "e")};
    return names[index];
}

TEST(ivars_and_properties_that_share_names) { check_cost_of_members(name_in_buffer); }
TEST(ivars_and_properties_that_share_literals) { check_cost_of_members(literal_name); }

static void check_cost_for_each_object(void (^touch)(id)) {
    long count = scaled(50000);
    id *objects = malloc(count * sizeof *objects);
    for (long i = 0; i < count; i++) objects[i] = [Root new];
    long before = resident_kb();
    for (long i = 0; i < count; i++) touch(objects[i]);
    long bytes = (resident_kb() - before) * 1024 / count;
    CHECK_MSG(bytes < 200, "%ld bytes for each object", bytes);
    for (long i = 0; i < count; i++) [objects[i] release];
    CHECK_EQ(live_objects, 0);
    free(objects);
}

TEST(cost_of_a_lock) { check_cost_for_each_object(^(id object) { @synchronized(object) {} }); }

TEST(cost_of_an_association) {
    check_cost_for_each_object(^(id object) { objc_setAssociatedObject(object, &a, [Root class], OBJC_ASSOCIATION_ASSIGN); });
}

TEST(block_counts_past_24_bits) {
    Root *captured = [Root new];
    id block = (id)Block_copy(^{ return captured; });
    [captured release];
    for (long i = 0; i < (1 << 24) + 5; i++) _Block_copy(block);
    for (long i = 0; i < (1 << 24) + 5; i++) _Block_release(block);
    CHECK_EQ(deaths, 0);
    _Block_release(block);
    CHECK_EQ(deaths, 1);
}
