// test: Pools nest, accept objects while they drain, drain at thread exit, and hand returned objects straight over.
#include "test.h"

#define push objc_autoreleasePoolPush
#define pop objc_autoreleasePoolPop

static id autoreleased(Class cls) { return [[cls new] autorelease]; }

TEST(nesting) {
    void *outer = push();
    id object = autoreleased([Root class]);
    void *inner = push();
    pop(push());
    for (int i = 0; i < 5000; i++) autoreleased([Root class]);
    objc_retainAutorelease(object);
    CHECK(objc_arc_autorelease_count_np() == 5002 && objc_arc_autorelease_count_for_object_np(object) == 2);
    pop(inner);
    CHECK(deaths == 5000 && IS_ALIVE(object));
    pop(outer);
    CHECK(!live_objects && !objc_arc_autorelease_count_np());
}

TEST(popping_an_outer_pool_pops_the_inner) {
    void *outer = push();
    for (int i = 0; i < 3000; i++) push(), autoreleased([Root class]);
    pop(outer);
    CHECK_EQ(deaths, 3000);
}

static int offspring_left = 3000;

@interface Breeder : Root @end
@implementation Breeder
- (void)dealloc {
    void *own = push();
    autoreleased([Root class]);
    pop(own);
    for (int i = 0; i < 2 && offspring_left; i++) offspring_left--, autoreleased([Breeder class]);
    [super dealloc];
}
@end

TEST(objects_added_while_draining) {
    void *pool = push();
    autoreleased([Breeder class]);
    pop(pool);
    CHECK(!live_objects && !offspring_left);
}

static void leave_pools_open(int index) {
    if (index) push();
    autoreleased(index ? [Breeder class] : [Root class]);
    objc_autoreleaseReturnValue([Root new]);
}

TEST(thread_exit_drains_everything) {
    in_threads(2, leave_pools_open);
    CHECK(!live_objects && !offspring_left);
}

static void autorelease_from_a_destructor(void *object) { [(id)object autorelease]; }
static void use_a_later_key(int index) {
    autoreleased([Root class]);
    pthread_key_t key;
    pthread_key_create(&key, autorelease_from_a_destructor);
    pthread_setspecific(key, [Root new]);
}

TEST(later_thread_destructors_may_autorelease) {
    in_threads(1, use_a_later_key);
    CHECK(!live_objects && deaths == 2);
}

static void own_pool(int index) {
    void *pool = push();
    CHECK_EQ(objc_arc_autorelease_count_np(), 0);
    pop(pool);
}

TEST(threads_have_their_own_pools) {
    void *pool = push();
    autoreleased([Root class]);
    in_threads(1, own_pool);
    CHECK_EQ(deaths, 0);
    pop(pool);
}

TEST_SAYS(bad_token_is_reported_and_drains_nothing, "^objc: [^\n]*pool[^\n]*\n$") {
    static long not_a_token;
    void *pool = push();
    autoreleased([Root class]);
    pop(&not_a_token);
    CHECK_EQ(deaths, 0);
    pop(pool);
    CHECK_EQ(deaths, 1);
}

static id current;
NOINLINE static id plain_getter(void) { return current; }
NOINLINE static id handing_getter(void) { return objc_retainAutoreleaseReturnValue(current); }

TEST(plain_autorelease_is_never_taken_over) {
    void *pool = push();
    current = autoreleased([Root class]);
    objc_release(objc_retainAutoreleasedReturnValue(plain_getter()));
    objc_unsafeClaimAutoreleasedReturnValue(plain_getter());
    CHECK_EQ(deaths, 0);
    pop(pool);
    CHECK_EQ(deaths, 1);
}

TEST(unclaimed_hand_off_lives_until_its_pool_ends) {
    void *pool = push();
    current = [Root new];
    handing_getter();
    [current release];
    pop(push());
    objc_autoreleaseReturnValue([Root new]);
    CHECK_EQ(deaths, 0);
    pop(pool);
    CHECK_EQ(deaths, 2);
}

// The first caller is not ARC code, and counts on the pool.
TEST(old_hand_off_is_not_taken_by_a_later_caller) {
    void *pool = push();
    current = [Root new];
    id volatile borrowed = handing_getter();
    [current release];
    CHECK(IS_ALIVE(borrowed));
    objc_release(objc_retainAutoreleasedReturnValue(plain_getter()));
    CHECK_EQ(deaths, 0);
    pop(pool);
    CHECK_EQ(deaths, 1);
}

TEST(unsafe_claim_balances) {
    void *pool = push();
    current = [Root make];
    CHECK(objc_unsafeClaimAutoreleasedReturnValue(handing_getter()) == current);
    pop(pool);
    CHECK_EQ(object_getRetainCount_np(current), 1);
}
