// test: Counts are exact, and the fast paths apply only while a class that opted in overrides nothing.
// plugin: parts/noisy_category.m
#include "test.h"

TEST(last_release_deallocates) {
    id object = [Root new];
    CHECK(object_getRetainCount_np(object) == 1 && objc_retain(object) == object && object_getRetainCount_np(object) == 2);
    objc_release(object);
    CHECK_EQ(deaths, 0);
    objc_release(object);
    CHECK_EQ(deaths, 1);
}

static intptr_t *count_word(id object) { return (intptr_t *)(void *)object - 1; }

TEST(count_word_has_gnusteps_layout) {
    id object = [Root make], weak;
    CHECK_EQ(*count_word(object), 0);
    objc_retain(object);
    CHECK_EQ(*count_word(object), 1);
    objc_initWeak(&weak, object);
    CHECK_EQ(*count_word(object), INTPTR_MIN + 1);
    objc_destroyWeak(&weak);
    objc_release(object);
}

TEST(large_counts_are_exact) {
    id object = [Root make];
    for (int bits = 24; bits <= 40; bits += 8) {
        *count_word(object) = (1L << bits) - 2;
        for (int i = 0; i < 4; i++) objc_retain(object);
        CHECK_EQ(object_getRetainCount_np(object), (1L << bits) + 3);
        for (int i = 0; i < 4; i++) objc_release(object);
        CHECK(object_getRetainCount_np(object) == (1UL << bits) - 1 && deaths == 0);
    }
    *count_word(object) = 0;
}

TEST(count_saturates) {
    id object = [Root make];
    *count_word(object) = INTPTR_MAX - 4;
    for (int i = 0; i < 20; i++) objc_retain(object);
    CHECK(*count_word(object) > INTPTR_MAX / 4);
    for (int i = 0; i < 40; i++) objc_release(object);
    CHECK(*count_word(object) > INTPTR_MAX / 4 && deaths == 0);
    *count_word(object) = 0;
}

@interface Clingy : Root @end
@implementation Clingy
- (void)dealloc {
    CHECK(_objc_rootIsDeallocating(self) && !_objc_rootTryRetain(self));
    for (int i = 0; i < 3; i++) objc_release(objc_retain(self));
    [super dealloc];
}
@end

TEST(retain_inside_dealloc_does_not_deallocate_twice) {
    [[Clingy new] release];
    CHECK_EQ(deaths, 1);
}

TEST(release_without_destroying) {
    id object = [[Root new] retain], weak;
    objc_initWeak(&weak, object);
    CHECK(!objc_release_fast_no_destroy_np(object) && objc_release_fast_no_destroy_np(object));
    CHECK(!objc_loadWeakRetained(&weak) && deaths == 0);
    objc_delete_weak_refs(object); // as NSProxy does
    [object dealloc];
    objc_destroyWeak(&weak);
}

TEST(store_strong) {
    id slot = nil, object = [Root new];
    objc_storeStrong(&slot, object);
    objc_release(object);
    objc_storeStrong(&slot, slot);
    CHECK(slot == object && deaths == 0);
    objc_storeStrong(&slot, nil);
    CHECK(!slot && deaths == 1);
}

static id noisy_retain(id self, SEL _cmd) { return mark("retain"), objc_retain_fast_np(self); }
static void noisy_release(id self, SEL _cmd) { mark("release"), objc_release_fast_np(self); }

static void check_counting(id object, const char *trail) {
    objc_release(objc_retain(object));
    CHECK_TRAIL(trail);
}

@interface Overrider : Root @end
@implementation Overrider
- (id)retain { return mark("retain"), [super retain]; }
- (void)release { mark("release"), [super release]; }
- (id)autorelease { return mark("autorelease"), self; }
@end

TEST(subclass_turns_the_fast_path_off) {
    id object = [new_class([Overrider class]) make];
    check_counting(object, "retain release");
    objc_autorelease(object);
    CHECK_TRAIL("autorelease");
}

TEST(added_method_turns_it_off_for_subclasses) {
    Class middle = new_class([Root class]);
    id object = [new_class(middle) make];
    check_counting(object, "");
    class_addMethod(middle, @selector(release), (IMP)noisy_release, "v@:");
    check_counting(object, "release");
    check_counting([Root make], "");
}

TEST(set_implementation_turns_it_off) {
    id object = [new_class([Root class]) make];
    check_counting(object, "");
    method_setImplementation(class_getInstanceMethod([Root class], @selector(retain)), (IMP)noisy_retain);
    check_counting(object, "retain");
}

TEST(exchange_turns_it_off) {
    id object = [Root make];
    check_counting(object, "");
    class_addMethod([Root class], @selector(noisyRetain), (IMP)noisy_retain, "@@:");
    method_exchangeImplementations(class_getInstanceMethod([Root class], @selector(noisyRetain)),
                                   class_getInstanceMethod([Root class], @selector(retain)));
    check_counting(object, "retain");
}

TEST(swizzle_before_first_use_turns_it_off) {
    class_replaceMethod(objc_getClass("Root"), @selector(retain), (IMP)noisy_retain, "@@:");
    check_counting([Root make], "retain");
}

TEST(category_turns_it_off) {
    id object = [new_class([Root class]) make];
    check_counting(object, "");
    load_plugin("noisy_category");
    check_counting(object, "category");
}

TEST(new_superclass_turns_it_off) {
    Class cls = new_class([Root class]);
    id object = [cls make];
    check_counting(object, "");
    class_setSuperclass(cls, [Overrider class]);
    check_counting(object, "retain release");
}

@interface Marked : Overrider @end
@implementation Marked
- (void)_ARCCompliantRetainRelease {}
@end

TEST(marker_counts_only_beside_the_methods) { check_counting([Marked make], "retain release"); }

ROOT_CLASS @interface OptedIn { Class isa; } @end
@implementation OptedIn
- (void)_ARCCompliantRetainRelease {}
- (id)retain { FAIL("-retain was sent"); }
- (void)release { FAIL("-release was sent"); }
- (id)autorelease { FAIL("-autorelease was sent"); }
@end

TEST(opting_in_skips_the_messages_and_dealloc_is_optional) {
    id object = class_createInstance(objc_getClass("OptedIn"), 0);
    void *pool = objc_autoreleasePoolPush();
    objc_retainAutorelease(object);
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(object_getRetainCount_np(object), 1);
    object_dispose(object);
    static id volatile without_dealloc;
    without_dealloc = class_createInstance(objc_getClass("OptedIn"), 0);
    objc_release(without_dealloc);
}

ROOT_CLASS @interface OwnCount { Class isa; } @end
@implementation OwnCount
- (id)retain { return mark("retain"), self; }
- (void)release { mark("release"); }
@end

TEST(object_without_a_header_is_not_touched) {
    struct { long before; Class isa; } memory = {12345, objc_getClass("OwnCount")};
    id object = (id)&memory.isa, weak;
    check_counting(object, "retain release");
    objc_initWeak(&weak, object);
    objc_setAssociatedObject(object, &weak, [Root class], OBJC_ASSOCIATION_ASSIGN);
    @synchronized(object) { CHECK_EQ(memory.before, 12345); }
    objc_destructInstance(object);
    CHECK(memory.before == 12345 && !objc_loadWeakRetained(&weak));
    objc_destroyWeak(&weak);
}

TEST(classes_and_tagged_pointers_are_not_counted) {
    objc_registerSmallObjectClass_np(new_class([Root class]), 2);
    id immortals[] = {[Root class], object_getClass([Root class]), objc_getClass("OptedIn"), new_class([Root class]), (id)(uintptr_t)0x1232};
    for (int i = 0; i < COUNT(immortals); i++) {
        CHECK(objc_retain(immortals[i]) == immortals[i]);
        for (int j = 0; j < 3; j++) objc_release(immortals[i]);
    }
    CHECK(IS_ALIVE([Root make]) && deaths == 0);
}
