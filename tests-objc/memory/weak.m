// test: A weak reference gives its live object or nil, whatever the object is and whatever was done to it.
#include "test.h"

static id slot;

static id peek(id *location) {
    id object = objc_loadWeakRetained(location);
    objc_release(object);
    return object;
}

TEST(store_copy_and_move) {
    id first = [Root new], second = [Root new], copy, moved;
    CHECK(objc_initWeak(&slot, first) == first && object_getRetainCount_np(first) == 1);
    objc_copyWeak(&copy, &slot);
    objc_moveWeak(&moved, &copy);
    objc_destroyWeak(&copy);
    CHECK(objc_storeWeak(&slot, second) == second && objc_storeWeak(&slot, second) == second);
    CHECK(peek(&slot) == second && peek(&moved) == first);
    [first release];
    CHECK(peek(&slot) == second && !peek(&moved));
    objc_copyWeak(&copy, &moved);
    CHECK(!peek(&copy));
    [second release];
    CHECK(!peek(&slot) && deaths == 2);
    objc_destroyWeak(&copy);
    objc_destroyWeak(&moved);
}

TEST(plain_load_autoreleases) {
    id object = [Root new];
    objc_storeWeakOrNil(&slot, object);
    void *pool = objc_autoreleasePoolPush();
    CHECK(objc_loadWeak(&slot) == object);
    [object release];
    CHECK_EQ(deaths, 0);
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(deaths, 1);
}

TEST(destroyed_variable_is_never_written) {
    id object = [Root new];
    objc_initWeak(&slot, object);
    objc_destroyWeak(&slot);
    slot = (id)(uintptr_t)0x1000;
    [object release];
    CHECK_EQ(slot, 0x1000);
}

@interface Late : Root @end
@implementation Late
- (void)dealloc {
    id fresh;
    CHECK(!peek(&slot) && !objc_storeWeak(&slot, self) && !objc_initWeak(&fresh, self) && !peek(&fresh));
    objc_destroyWeak(&fresh);
    [super dealloc];
}
@end

TEST(dying_object_reads_and_stores_nil) {
    [[Late new] release];
    id object = [Late new];
    objc_storeWeak(&slot, object);
    [object release];
    CHECK(deaths == 2 && !peek(&slot));
}

TEST(many_references_to_one_object) {
    static id references[20000];
    id object = [Root new];
    for (int i = 0; i < COUNT(references); i++) objc_initWeak(&references[i], object);
    for (int i = 0; i < COUNT(references); i += 2) objc_storeWeak(&references[i], nil);
    CHECK(peek(&references[1]) == object);
    [object release];
    for (int i = 0; i < COUNT(references); i++) CHECK(!peek(&references[i])), objc_destroyWeak(&references[i]);
}

static void lock(id object) { objc_sync_enter(object), objc_sync_exit(object); }
static void associate(id object) { objc_setAssociatedObject(object, &slot, [Root class], OBJC_ASSOCIATION_ASSIGN); }
static void change_class(id object) { object_setClass(object, new_class([Root class])); }
static void add_method(id object) { object_addMethod_np(object, @selector(own), imp_returning(0), LONG_METHOD); }
static void release_slowly(id self, SEL _cmd) { objc_release_fast_np(self); }
static void leave_the_fast_path(id object) {
    Class cls = new_class([Root class]);
    class_addMethod(cls, @selector(release), (IMP)release_slowly, "v@:");
    object_setClass(object, cls);
}

TEST(whatever_was_done_to_the_object) {
    void (*touches[])(id) = {lock, associate, change_class, add_method, leave_the_fast_path};
    for (int i = 0; i < 2 * COUNT(touches); i++) {
        id object = [Root new];
        if (i % 2) touches[i / 2](object);
        objc_storeWeak(&slot, object);
        if (i % 2 == 0) touches[i / 2](object);
        CHECK(peek(&slot) == object);
        [object release];
        [Root make]; // takes the freed memory
        CHECK_MSG(deaths == i + 1 && !peek(&slot), "case %d", i);
    }
}

TEST(dying_object_off_the_fast_path) {
    Class cls = new_class([Late class]);
    class_addMethod(cls, @selector(release), (IMP)release_slowly, "v@:");
    id object = [cls new];
    objc_storeWeak(&slot, object);
    [object release];
    CHECK(deaths == 1 && !peek(&slot));
}

TEST(dispose_clears) {
    id object = [Root new];
    objc_storeWeak(&slot, object);
    object_dispose(object);
    CHECK(!peek(&slot));
}

TEST(classes_and_tagged_pointers) {
    objc_registerSmallObjectClass_np(new_class([Root class]), 1);
    id immortals[] = {[Root class], (id)(uintptr_t)0x4321, object_getClass([Root class])}, copy;
    for (int i = 0; i < COUNT(immortals); i++) {
        CHECK(objc_storeWeak(&slot, immortals[i]) == immortals[i]);
        objc_copyWeak(&copy, &slot);
        CHECK(peek(&slot) == immortals[i] && peek(&copy) == immortals[i]);
        objc_destroyWeak(&copy);
    }
}

TEST(a_compiled_class_is_stored_as_it_is) {
    objc_storeWeak(&slot, [Root class]);
    CHECK(slot == [Root class]);
}

TEST(disposed_class_reads_nil) {
    Class cls = new_class([Root class]);
    objc_storeWeak(&slot, cls);
    objc_disposeClassPair(cls);
    CHECK(!peek(&slot));
}

ROOT_CLASS @interface OwnCount { @public Class isa; int count; } @end
@implementation OwnCount
- (id)retain { return count++, self; }
- (void)release {
    if (--count) return;
    CHECK(objc_delete_weak_refs(self));
    free(self);
}
@end

static int refuse;
static id weak_load(id object) { return mark("hook"), refuse ? nil : object; }

TEST(object_with_its_own_count_cooperates) {
    _objc_weak_load = weak_load;
    OwnCount *object = calloc(1, class_getInstanceSize(objc_getClass("OwnCount")));
    RAW_ISA(object) = objc_getClass("OwnCount"), object->count = 1;
    objc_storeWeak(&slot, object);
    take_trail();
    CHECK(objc_loadWeakRetained(&slot) == object && object->count == 2);
    CHECK_TRAIL("hook");
    refuse = 1;
    CHECK(!objc_loadWeakRetained(&slot) && object->count == 2);
    refuse = 0;
    [object release];
    [object release];
    CHECK(!peek(&slot));
}

TEST(hook_is_not_asked_on_the_fast_path) {
    _objc_weak_load = weak_load;
    CHECK(objc_storeWeak(&slot, [Root make]) == peek(&slot));
    CHECK_TRAIL("");
}

static void use_at_exit(void) {
    id object = [Root new];
    CHECK(objc_storeWeak(&slot, object) == peek(&slot));
    void *pool = objc_autoreleasePoolPush();
    [object autorelease];
    objc_autoreleasePoolPop(pool);
    CHECK(!peek(&slot));
    fputs("ran", stderr);
}

TEST_SAYS(in_exit_handlers, "^ran$") {
    atexit(use_at_exit);
    objc_storeWeak(&slot, [Root make]);
    objc_autoreleasePoolPop(objc_autoreleasePoolPush());
}
