// test: The slot API answers as GNUstep Base and the gnustep-1 ABI expect.
#include "test.h"

@interface Parent : Root @end
@implementation Parent
- (long)number { return 1; }
@end
@interface Child : Parent @end
@implementation Child @end

static long call(IMP imp, id receiver) { return ((long (*)(id, SEL))imp)(receiver, @selector(number)); }

TEST(old_slot_has_types) {
    // A copy, since the thread's next slot lookup may reuse the record, as on libobjc2.
    struct objc_slot slot = *objc_get_slot([Child class], @selector(number));
    CHECK_STR(slot.types, LONG_METHOD);
    CHECK_EQ(call(slot.method, [Child make]), 1);
    CHECK(sel_isEqual(slot.selector, @selector(number)));
}

TEST(new_slot_is_a_method) {
    CHECK((Method)objc_get_slot2([Child class], @selector(number), NULL) == class_getInstanceMethod([Parent class], @selector(number)));
    CHECK(!objc_get_slot2([Child class], @selector(absent), NULL));
}

static void override(void) { class_addMethod([Child class], @selector(number), imp_returning(2), LONG_METHOD); }
static void set(void) { method_setImplementation(class_getInstanceMethod([Child class], @selector(number)), imp_returning(3)); }
static void replace(void) { class_replaceMethod([Child class], @selector(number), imp_returning(4), LONG_METHOD); }
static void exchange(void) {
    method_exchangeImplementations(class_getInstanceMethod([Child class], @selector(number)),
                                   class_getInstanceMethod([Parent class], @selector(number)));
}

TEST(version_changes_whenever_a_kept_imp_goes_stale) {
    void (*changes[])(void) = {override, set, replace, exchange};
    id object = [Child make];
    for (int i = 0; i < COUNT(changes); i++) {
        uint64_t version;
        IMP kept = objc_get_slot2([Child class], @selector(number), &version)->method;
        CHECK(version && version == objc_method_cache_version);
        CHECK(objc_msg_lookup_sender(&object, @selector(number), nil)->method == kept);
        changes[i]();
        CHECK_MSG(version != objc_method_cache_version, "change %d kept the version", i);
        IMP now = objc_msg_lookup(object, @selector(number));
        CHECK(now != kept && objc_msg_lookup_sender(&object, @selector(number), nil)->method == now);
    }
}

TEST(lookups_for_nil) {
    id nothing = nil;
    uint64_t version;
    CHECK_EQ(call(objc_msg_lookup_sender(&nothing, @selector(number), nil)->method, nil), 0);
    CHECK_EQ(call(objc_slot_lookup_version(&nothing, @selector(number), &version)->method, nil), 0);
    CHECK_EQ(call(objc_msg_lookup2(&nothing, @selector(number)), nil), 0);
}

static id proxy_lookup(id receiver, SEL sel) { return [Child make]; }

TEST(forwarded_lookups_are_callable_and_not_cacheable) {
    objc_proxy_lookup = proxy_lookup;
    id original = [Root make], receiver = original;
    IMP imp = objc_msg_lookup_sender(&receiver, @selector(number), nil)->method;
    CHECK_EQ(call(imp, receiver), 1);
    uint64_t version = 1;
    receiver = original;
    imp = objc_slot_lookup_version(&receiver, @selector(number), &version)->method;
    CHECK_EQ(call(imp, receiver), 1);
    CHECK_EQ(version, 0);
}

TEST(super_slot) {
    override();
    struct objc_super target = {[Child make], [Parent class]};
    CHECK_EQ(call(objc_slot_lookup_super(&target, @selector(number))->method, target.receiver), 1);
}

TEST(gcc_responds_to) {
    CHECK(__objc_responds_to([Child make], @selector(number)));
    CHECK(!__objc_responds_to([Child make], @selector(absent)));
    CHECK(__objc_responds_to([Child class], @selector(make)));
}
