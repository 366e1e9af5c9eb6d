// test: The child of a process whose other threads are throwing can throw the same object.
// A leak checker would see the exception that the other thread had in flight.
// except: valgrind asan
// source: parts/errors.m
#include "parts/errors.h"

static id shared_error;
static void throw_shared(void) { throw_object(shared_error); }
static void throw_and_catch(void) {
    @try { throw_shared(); } @catch (Error *error) { return; }
    FAIL("not caught");
}

static int forks_left = 100;
static void fork_or_throw(int index) {
    while (LOAD(forks_left)) {
        if (index) {
            throw_and_catch();
        } else {
            CHECK_EQ(in_child(throw_and_catch).status, 0);
            ADD(forks_left, -1);
        }
    }
}
TEST(child_throws) {
    shared_error = [Error make];
    in_threads(2, fork_or_throw);
}
