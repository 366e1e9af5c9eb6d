// test: Objective-C and plain C++ frames pass and catch each other's exceptions, under every ABI.
// source: parts/errors.m
// source: parts/plain_cxx.cc -std=c++17
#include "parts/errors.h"
#include "parts/plain_cxx.h"

#define CHECK_OUTCOME(trail) (CHECK_TRAIL(trail), CHECK_EQ(cxx_exceptions_in_flight(), 0))

static id error;
static void throw_counted(void) { throw_object(error); }

static void through_destructor(void) { in_destructor(throw_counted); }
static void through_cxx(void) { in_cxx_rethrow_all(through_destructor); }
TEST(object_passes_cxx) {
    error = [Error new];
    in_catch_error(through_cxx);
    CHECK_OUTCOME("unwinding throw error");
    [error release];
    CHECK_EQ(live_objects, 0);
}

static void through_finally(void) { in_finally(throw_counted); }
TEST(object_ends_in_cxx) {
    error = [Error new];
    in_cxx_catch(through_finally);
    CHECK_OUTCOME("finally other");
    [error release];
    CHECK_EQ(live_objects, 0);
}

static void past_class_handler(void) { in_catch_error(throw_cxx); }
TEST(cxx_passes_objc) {
    in_cxx_catch(past_class_handler);
    CHECK_OUTCOME("exception destroyed");
}

static void catch_object_in_cxx(void) { in_cxx_catch(throw_error); }
TEST(object_inside_a_cxx_handler) {
    while_cxx_handling(throw_cxx, catch_object_in_cxx);
    CHECK_OUTCOME("other destroyed");
}

@interface Box : Root {
    void *exception;
}
@end
extern void _Unwind_DeleteException(void *), _Unwind_Resume_or_Rethrow(void *);
@implementation Box
+ (id)exceptionWithForeignException:(void *)foreign {
    Box *box = [self make];
    box->exception = foreign;
    return box;
}
- (void)rethrow { _Unwind_Resume_or_Rethrow(exception); }
- (void)discard { _Unwind_DeleteException(exception); }
@end
static Class choose_box(int64_t exception_class) { return [Box class]; }

TEST(cxx_in_a_box) {
    _objc_class_for_boxing_foreign_exception = choose_box;
    @try { throw_cxx(); } @catch (Box *box) {
        mark("box");
        [box discard];
    }
    CHECK_OUTCOME("box destroyed");
}

static void rethrow_box(void) {
    @try { throw_cxx(); } @catch (Box *box) { @throw; }
}
TEST(cxx_out_of_a_box) {
    _objc_class_for_boxing_foreign_exception = choose_box;
    in_cxx_catch(rethrow_box);
    CHECK_OUTCOME("exception destroyed");
}
