// test: A thrown object lives until its handler has it, and is released unless the handler disposed of it.
// source: parts/errors.m
#include "parts/errors.h"

#if defined(ABI_GCC) || defined(ABI_GOBJC)
#define HANDLERS_TELL_THEIR_END 0
#else
#define HANDLERS_TELL_THEIR_END 1
#endif

static void release_variable(id *variable) { [*variable release]; }
static NOINLINE void throw_and_release(void) {
    __attribute__((cleanup(release_variable))) id error = [Error new];
    throw_object(error);
}

TEST(survives_its_owners_cleanup) {
    void *pool = objc_autoreleasePoolPush();
    in_catch_error(throw_and_release);
    CHECK_TRAIL("error");
    CHECK_EQ(live_objects, !HANDLERS_TELL_THEIR_END);
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(live_objects, 0);
}

// Counts for itself, as Foundation's classes do.
@interface SelfCounted : Error {
    uintptr_t extra;
}
@end
@implementation SelfCounted
- (id)retain { extra++; return self; }
- (void)release { if (!extra--) [self dealloc]; }
- (uintptr_t)retainCount { return extra + 1; }
@end
static NOINLINE void throw_and_release_self_counted(void) {
    __attribute__((cleanup(release_variable))) id error = [SelfCounted new];
    throw_object(error);
}
TEST(survives_with_a_count_of_its_own) {
    void *pool = objc_autoreleasePoolPush();
    in_catch_error(throw_and_release_self_counted);
    objc_autoreleasePoolPop(pool);
    CHECK_TRAIL("error");
    CHECK_EQ(live_objects, 0);
}

#ifndef ABI_GCC // There @finally is a handler, and nothing tells when it ends.
static NOINLINE void throw_out_of_a_pool(void) {
    void *pool = objc_autoreleasePoolPush();
    @try { throw_object([[Error new] autorelease]); } @finally { objc_autoreleasePoolPop(pool); }
}
TEST(survives_a_pool_popped_by_finally) {
    void *pool = objc_autoreleasePoolPush();
    in_catch_error(throw_out_of_a_pool);
    objc_autoreleasePoolPop(pool);
    CHECK_TRAIL("error");
    CHECK_EQ(live_objects, 0);
}
#endif

TEST(released_in_its_handler) {
    @try { throw_object([Error new]); } @catch (id error) { [error release]; }
    CHECK_EQ(live_objects, 0);
}

TEST(deallocated_in_its_handler) {
    id successor = nil;
    @try { throw_object([Error new]); } @catch (id error) {
        [error dealloc];
        successor = [Error new]; // most likely at the same address
        @try { throw_object(successor); } @catch (id again) { CHECK(again == successor); }
    }
    CHECK_EQ(deaths, 1);
    CHECK_EQ(object_getRetainCount_np(successor), 1);
    [successor release];
}

TEST(deallocated_while_two_handlers_have_it) {
    @try { throw_object([Error new]); } @catch (id outer) {
        @try { throw_object(outer); } @catch (id inner) { [inner dealloc]; }
    }
    CHECK_EQ(deaths, 1);
}

static void *deallocate(void *object) {
    [(id)object dealloc];
    return NULL;
}
TEST(deallocated_on_another_thread) {
    @try { throw_object([Error new]); } @catch (id error) {
        pthread_t thread;
        CHECK(!pthread_create(&thread, NULL, deallocate, error) && !pthread_join(thread, NULL));
    }
    CHECK_EQ(deaths, 1);
}

static id count_retain(id self, SEL _cmd) { mark("retain"); return self; }
static void count_release(id self, SEL _cmd) { mark("release"); }
static void throw_bare_object(BOOL has_retain, BOOL has_release) {
    Class bare = new_class(Nil);
    if (has_retain) class_addMethod(bare, @selector(retain), (IMP)count_retain, "@16@0:8");
    if (has_release) class_addMethod(bare, @selector(release), (IMP)count_release, "v16@0:8");
    Class *object = malloc(sizeof *object);
    *object = bare;
    @try { throw_object((id)object); } @catch (id caught) { mark("caught"); }
    free(object);
}
TEST(counted_only_if_it_has_both_methods) {
    throw_bare_object(NO, NO);
    throw_bare_object(YES, NO);
    throw_bare_object(NO, YES);
    CHECK_TRAIL("caught caught caught");
    throw_bare_object(YES, YES);
    CHECK_TRAIL(HANDLERS_TELL_THEIR_END ? "retain caught release" : "retain release caught");
}

#if HANDLERS_TELL_THEIR_END
static NOINLINE void swallow_in_finally(void) {
    @try { throw_and_release(); } @finally { return; }
}
TEST(released_when_finally_drops_it) {
    swallow_in_finally();
    CHECK_EQ(deaths, 1);
}

@interface Dramatic : Error
@end
@implementation Dramatic
- (void)dealloc {
    in_catch_error(throw_and_release);
    [super dealloc];
}
@end
TEST(its_dealloc_may_use_exceptions) {
    @try { throw_object([Dramatic new]); } @catch (id error) { [error release]; }
    CHECK_TRAIL("error");
    CHECK_EQ(live_objects, 0);
}
#endif
