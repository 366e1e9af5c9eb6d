// test: Plain frames need no search by the system's unwinder. Others get one, and no hook runs twice.
// AddressSanitizer has an `_Unwind_RaiseException` of its own.
// except: asan
// flags(aarch64): -mbranch-protection=standard
// source: parts/errors.m
// source: parts/c_frames.c -O2 -fomit-frame-pointer
#include "parts/c_frames.h"
#include "parts/errors.h"

#include <dlfcn.h>

static int searches;
int _Unwind_RaiseException(void *exception) {
    searches++;
    return ((int (*)(void *))dlsym(RTLD_NEXT, "_Unwind_RaiseException"))(exception);
}

static void spoiled(void) { in_spoiled_registers(throw_error); }
static void variable(void) { in_variable_frame(spoiled); }
static void rethrown(void) { in_rethrow_all(variable); }
static void plain_frames(void) {
    @try { in_finally(rethrown); } @finally { mark("outer"); }
}
TEST(plain_frames) {
    in_catch_error(plain_frames);
    CHECK_TRAIL("rethrow finally outer error");
    CHECK_EQ(searches, 0);
}

static void wrong_catch(void) {
    @try { throw_error(); } @catch (Unrelated *error) { FAIL("caught"); }
}
static void c_cleanup(void) { in_c_cleanup(wrong_catch); }
TEST(another_personality) {
    in_catch_error(c_cleanup);
    CHECK_TRAIL("cleanup error");
    CHECK_EQ(searches, 1);
}

static id preprocess(id object) { mark("preprocess"); return object; }
static int match(Class caught, id object) {
    (void)object;
    mark("%s?", class_getName(caught));
    return caught == objc_getClass("Error");
}
TEST(hooks_run_once) {
    objc_setExceptionPreprocessor(preprocess);
    objc_setExceptionMatcher(match);
    in_catch_error(c_cleanup);
    CHECK_TRAIL("preprocess Unrelated? Error? cleanup error");
}
