// test: Memory stays flat over exceptions caught in either language.
// only: gnustep-2.2 gcc
// except: debug valgrind asan
// source: ../exceptions/parts/errors.m
// source: ../exceptions/parts/plain_cxx.cc -std=c++17
#include "../exceptions/parts/errors.h"
#include "../exceptions/parts/plain_cxx.h"

static void check_flat(long count, void (*cycle)(long index)) {
    check_memory_is_flat(scaled(count) / setting("TEST_SLOW", 1), cycle);
    CHECK_EQ(live_objects, 0);
}

static id error;
static void throw_new(void) { throw_object(error = [Error new]); }

static void catch_in_objc(long index) {
    @try { in_finally(throw_new); } @catch (Error *caught) {
        if (index % 2) [caught release]; else [caught dealloc];
    }
    CHECK_TRAIL("finally");
}
TEST(objects_caught_in_objc) { check_flat(200000, catch_in_objc); }

static void catch_in_cxx(long index) {
    in_cxx_catch(throw_new);
    [error release];
    CHECK_TRAIL("other");
}
TEST(objects_caught_in_cxx) { check_flat(200000, catch_in_cxx); }

#ifndef ABI_GCC
static void catch_cxx(long index) {
    in_catch_all(throw_cxx);
    CHECK_TRAIL("all destroyed");
}
TEST(cxx_caught_in_objc) { check_flat(200000, catch_cxx); }
#endif
