// test: Another language's exception passes class handlers, is deleted once, and can be caught in a box.
// source: parts/errors.m
#include "parts/errors.h"

#include <unwind.h>

#define FOREIGN_CLASS 0x5445535446524e00 // "TESTFRN"

static void delete_foreign(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
    mark("deleted");
    free(exception);
}

static void throw_foreign(void) {
    struct _Unwind_Exception *exception = calloc(1, sizeof *exception);
    exception->exception_class = FOREIGN_CLASS;
    exception->exception_cleanup = delete_foreign;
    _Unwind_RaiseException(exception);
    mark("uncaught");
    free(exception);
}

@interface Box : Root {
@public
    struct _Unwind_Exception *exception;
}
@end
@implementation Box
+ (id)exceptionWithForeignException:(struct _Unwind_Exception *)foreign {
    Box *box = [[self new] autorelease];
    box->exception = foreign;
    mark("boxed");
    return box;
}
- (void)rethrow {
    struct _Unwind_Exception *foreign = exception;
    exception = NULL;
    _Unwind_Resume_or_Rethrow(foreign);
}
- (void)dealloc {
    if (exception) _Unwind_DeleteException(exception);
    [super dealloc];
}
@end

static Class choose_box(int64_t exception_class) { return exception_class == FOREIGN_CLASS ? [Box class] : Nil; }

static void in_catch_box(void (*body)(void)) {
    _objc_class_for_boxing_foreign_exception = choose_box;
    void *pool = objc_autoreleasePoolPush();
    @try { body(); } @catch (Box *box) { mark(box->exception->exception_class == FOREIGN_CLASS ? "box" : "wrong"); }
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(live_objects, 0);
}

static NOINLINE void past_object_handlers(void) {
    @try { throw_foreign(); } @catch (Root *root) { mark("root"); } @catch (id other) { mark("id"); }
}
TEST(is_no_object) {
    past_object_handlers();
    CHECK_TRAIL("uncaught");
}

TEST(boxed_for_its_own_class_only) {
    in_catch_box(past_object_handlers);
    CHECK_TRAIL("boxed box deleted");
}

static inline __attribute__((always_inline)) void inlined_id_handler(void) {
    @try { throw_foreign(); } @catch (id other) { mark("id"); }
}
TEST(a_box_never_reaches_an_inlined_id_handler) {
    _objc_class_for_boxing_foreign_exception = choose_box;
    void *pool = objc_autoreleasePoolPush();
    @try { inlined_id_handler(); } @catch (Box *box) { mark("box"); }
    objc_autoreleasePoolPop(pool);
    CHECK_MATCH(take_trail(), "^(boxed box deleted|uncaught)$");
}

static void rethrow_box(void) {
    @try { throw_foreign(); } @catch (Box *box) { @throw; }
}
TEST(throwing_a_box_sends_on_its_exception) {
    in_catch_box(rethrow_box);
    CHECK_TRAIL("boxed boxed box deleted");
}

@interface Lookalike : Error
@end
@implementation Lookalike
- (void)rethrow { FAIL("-rethrow was sent to an object that is no box"); }
@end
static void throw_lookalike(void) { @throw [Lookalike make]; }
TEST(only_boxes_are_sent_rethrow) {
    _objc_class_for_boxing_foreign_exception = choose_box;
    in_catch_error(throw_lookalike);
    CHECK_TRAIL("error");
}

static Class choose_error(int64_t exception_class) { return [Error class]; }
TEST_ABORTS(box_class_lacks_the_method, "Error was chosen to box a foreign exception") {
    _objc_class_for_boxing_foreign_exception = choose_error;
    in_catch_error(throw_foreign);
}

#ifndef ABI_GCC // There @finally cannot be told from @catch (id).
static void through_finally(void) { in_finally(throw_foreign); }
TEST(runs_finally) {
    in_catch_box(through_finally);
    CHECK_TRAIL("finally boxed box deleted");
}
#endif

#if !defined(ABI_GCC) && !defined(ABI_GOBJC)
static void through_rethrow(void) { in_rethrow_all(through_finally); }
TEST(catch_all_rethrows_and_deletes) {
    in_catch_all(through_rethrow);
    CHECK_TRAIL("finally rethrow all deleted");
}

TEST(rethrown_inside_its_own_handler) {
    @try { throw_foreign(); } @catch (...) {
        for (int i = 0; i < 2; i++) {
            @try { @throw; } @catch (id object) { mark("id"); } @finally { continue; }
        }
        mark("done");
    }
    CHECK_TRAIL("done deleted");
}

static void catch_foreign(void) { in_catch_all(throw_foreign); }
static void catch_both(void) { while_handling(throw_error, catch_foreign); }
TEST(nests_with_objects) {
    while_handling(throw_foreign, catch_both);
    CHECK_TRAIL("all deleted deleted");
}

TEST_ABORTS(uncaught_after_finally, "uncaught foreign exception \"TESTFRN\"") { through_finally(); }
#endif
