// test: Accessors and associations own their values by policy, and release an old value outside every lock.
#include "test.h"

typedef struct { long a, b, c; } Triple;

@interface Value : Root { @public int is_copy; } @end
@implementation Value
- (id)copy {
    Value *copy = [Value new];
    copy->is_copy = 1;
    return copy;
}
- (id)copyWithZone:(void *)zone { return [self copy]; }
@end

@interface Owner : Root { id kept, copied, quickKept, quickCopied; Triple triple; }
@property(retain) id kept;
@property(copy) id copied;
@property(nonatomic, retain) id quickKept;
@property(nonatomic, copy) id quickCopied;
@property Triple triple;
@end
@implementation Owner
@synthesize kept, copied, quickKept, quickCopied, triple;
@end

#define IN_POOL(...) { void *pool = objc_autoreleasePoolPush(); __VA_ARGS__; objc_autoreleasePoolPop(pool); }
#define IS_COPY(object) (((Value *)(object))->is_copy)

TEST(retain_and_copy) {
    Owner *owner = [Owner make];
    id value = [Value new];
    owner.kept = value;
    owner.quickKept = value;
    owner.copied = value;
    owner.quickCopied = value;
    [value release];
    IN_POOL(CHECK(owner.kept == value && owner.quickKept == value && IS_COPY(owner.copied) && IS_COPY(owner.quickCopied)))
    owner.kept = nil;
    owner.quickKept = value;
    CHECK(object_getRetainCount_np(value) == 1 && deaths == 0);
    owner.quickKept = nil;
    owner.copied = nil;
    owner.quickCopied = nil;
    CHECK_EQ(deaths, 3);
}

TEST(atomic_getter_keeps_its_result_alive) {
    Owner *owner = [Owner make];
    IN_POOL(owner.kept = [[Value new] autorelease])
    IN_POOL(id value = owner.kept; owner.kept = nil; CHECK(IS_ALIVE(value)))
    CHECK_EQ(deaths, 1);
}

TEST(struct_property) {
    Owner *owner = [Owner make];
    Triple triple = {1, 2, 3}, copy;
    [owner setTriple:triple];
    CHECK_EQ([owner triple].c, 3);
    objc_copyStruct(&copy, &triple, sizeof copy, YES, NO);
    objc_copyStruct(&copy, &copy, sizeof copy, YES, NO);
    CHECK_EQ(copy.c, 3);
}

static char key, other_key;
static Owner *meddled;
static id final_value;

// Its -dealloc goes back into the slot that it is being released from.
@interface Meddler : Root @end
@implementation Meddler
- (void)dealloc {
    meddled.kept = final_value;
    objc_setAssociatedObject(meddled, &key, final_value, OBJC_ASSOCIATION_RETAIN);
    [super dealloc];
}
@end

TEST(old_property_value_may_reenter) {
    meddled = [Owner make], final_value = [Root make];
    IN_POOL(meddled.kept = [[Meddler new] autorelease])
    meddled.kept = [Root make];
    IN_POOL(CHECK(meddled.kept == final_value))
    meddled.kept = nil;
}

static void give(id owner, const void *under, Class cls, objc_AssociationPolicy policy) {
    id value = [cls new];
    objc_setAssociatedObject(owner, under, value, policy);
    [value release];
}

TEST(old_associated_value_may_reenter) {
    meddled = [Owner make], final_value = [Root make];
    give(meddled, &key, [Meddler class], OBJC_ASSOCIATION_RETAIN);
    give(meddled, &key, [Root class], OBJC_ASSOCIATION_RETAIN);
    IN_POOL(CHECK(objc_getAssociatedObject(meddled, &key) == final_value))
    CHECK_EQ(deaths, 2);
    meddled.kept = nil;
}

@interface Nosy : Root @end
@implementation Nosy
- (id)retain {
    objc_getAssociatedObject([Root class], &other_key);
    return [super retain];
}
@end

TEST(overridden_retain_may_use_the_runtime) {
    give([Root class], &key, [Nosy class], OBJC_ASSOCIATION_RETAIN);
    IN_POOL(CHECK(objc_getAssociatedObject([Root class], &key)))
    objc_removeAssociatedObjects([Root class]);
    CHECK_EQ(deaths, 1);
}

TEST(association_policies) {
    objc_AssociationPolicy policies[] = {OBJC_ASSOCIATION_ASSIGN, OBJC_ASSOCIATION_RETAIN_NONATOMIC, OBJC_ASSOCIATION_RETAIN,
                                         OBJC_ASSOCIATION_COPY_NONATOMIC, OBJC_ASSOCIATION_COPY};
    id value = [Value make];
    for (int i = 0; i < COUNT(policies); i++) {
        id owner = [Root new];
        objc_setAssociatedObject(owner, &key, value, policies[i]);
        IN_POOL(CHECK(IS_COPY(objc_getAssociatedObject(owner, &key)) == (i >= 3)))
        CHECK(!objc_getAssociatedObject(owner, &other_key));
        CHECK_EQ(object_getRetainCount_np(value), 1 + (i == 1 || i == 2));
        [owner release];
        CHECK(live_objects == 1 && object_getRetainCount_np(value) == 1);
    }
}

TEST(old_value_is_released_by_its_own_policy) {
    id owner = [Root make], borrowed = [Root make];
    give(owner, &key, [Root class], OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject(owner, &key, borrowed, OBJC_ASSOCIATION_ASSIGN);
    objc_setAssociatedObject(owner, &key, nil, OBJC_ASSOCIATION_RETAIN);
    CHECK(deaths == 1 && IS_ALIVE(borrowed) && !objc_getAssociatedObject(owner, &key));
}

TEST(many_keys_and_a_null_one) {
    id owner = [Root make];
    for (uintptr_t i = 0; i < 1000; i++) give(owner, (void *)i, [Root class], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    for (uintptr_t i = 0; i < 1000; i++) CHECK(IS_ALIVE(objc_getAssociatedObject(owner, (void *)i)));
    objc_removeAssociatedObjects(owner);
    CHECK_EQ(deaths, 1000);
}

TEST(associations_survive_set_class_and_end_with_dispose) {
    Root *owner = [Root new];
    give(owner, &key, [Root class], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK(RAW_ISA(owner) == [Root class]);
    object_setClass(owner, new_class([Root class]));
    CHECK(objc_getAssociatedObject(owner, &key) && deaths == 0);
    object_dispose(owner);
    CHECK_EQ(deaths, 1);
}

static id dying_owner;
@interface Parting : Root @end
@implementation Parting
- (void)dealloc { give(dying_owner, &other_key, [Root class], OBJC_ASSOCIATION_RETAIN), [super dealloc]; }
@end

TEST(association_made_during_disposal_is_released_too) {
    dying_owner = [Root new];
    give(dying_owner, &key, [Parting class], OBJC_ASSOCIATION_RETAIN);
    [dying_owner release];
    CHECK_EQ(live_objects, 0);
}

TEST(associations_on_classes_and_tagged_pointers) {
    Class cls = new_class([Root class]);
    objc_registerSmallObjectClass_np([Value class], 1);
    id tagged = (id)(uintptr_t)0x4321;
    give(cls, &key, [Root class], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    give(tagged, &key, [Root class], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK(objc_getAssociatedObject(cls, &key) && objc_getAssociatedObject(tagged, &key) && !objc_getAssociatedObject([Root class], &key));
    objc_disposeClassPair(cls);
    objc_removeAssociatedObjects(tagged);
    CHECK_EQ(deaths, 2);
}
