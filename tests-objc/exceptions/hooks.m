// test: The uncaught handler, the matcher, the preprocessor, objc_terminate and OBJC_PRINT_EXCEPTIONS.
// source: parts/errors.m
// run:
// run: OBJC_PRINT_EXCEPTIONS=YES one_exception
// stderr: ^objc: EXCEPTIONS: throwing exception of class FileError \(0x[0-9a-f]+\)$
// stderr: ^objc: EXCEPTIONS: catching exception of class FileError
#include "parts/errors.h"

TEST(one_exception) {
    in_catch_error(throw_error);
    CHECK_TRAIL("error");
}

TEST_ABORTS(uncaught_names_its_class, "^objc: uncaught exception of class FileError \\(0x[0-9a-f]+\\)\n") { throw_error(); }
TEST_ABORTS(uncaught_after_finally, "uncaught exception of class FileError") { in_finally(throw_error); }
TEST_ABORTS(uncaught_nil, "uncaught exception nil") { throw_object(nil); }

TEST_ABORTS(a_name_cannot_forge_a_line, "class Two\\\\nLines") {
    Class odd = objc_allocateClassPair([Root class], "Two\nLines", 0);
    objc_registerClassPair(odd);
    throw_object([odd make]);
}

static void say_class(id exception) { fprintf(stderr, "handler: %s\n", object_getClassName(exception)); }

TEST_ABORTS(handler_comes_first, "^handler: FileError\nobjc: uncaught") {
    CHECK(objc_setUncaughtExceptionHandler(say_class) == NULL);
    CHECK(objc_setUncaughtExceptionHandler(say_class) == say_class);
    in_finally(throw_error);
}

TEST_ABORTS(handler_set_by_variable, "^handler: FileError\n") {
    _objc_unexpected_exception = say_class;
    throw_error();
}

static void leave_thread(id exception) { pthread_exit(exception); }
static void *throw_on_thread(void *object) {
    throw_object(object);
    return NULL;
}
TEST(handler_may_end_the_thread) {
    objc_setUncaughtExceptionHandler(leave_thread);
    id error = [Error new];
    pthread_t thread;
    void *result;
    CHECK(!pthread_create(&thread, NULL, throw_on_thread, error) && !pthread_join(thread, &result));
    CHECK(result == error);
    [error release];
    CHECK_EQ(live_objects, 0);
}

static objc_exception_matcher default_matcher;
static int unrelated_is_an_error(Class caught, id exception) {
    BOOL exceptional = caught == [Error class] && object_getClass(exception) == [Unrelated class];
    return exceptional || default_matcher(caught, exception);
}
static void throw_unrelated(void) { @throw [Unrelated make]; }
static void throw_root(void) { @throw [Root make]; }
static void catch_root_as_error(void) { in_catch_error(throw_root); }
static void catch_unrelated_as_error(void) { in_catch_error(throw_unrelated); }
TEST(matcher) {
    default_matcher = objc_setExceptionMatcher(unrelated_is_an_error);
    in_catch_all(catch_unrelated_as_error);
    in_catch_error(throw_error);
    in_catch_all(catch_root_as_error);
    CHECK(objc_setExceptionMatcher(NULL) == unrelated_is_an_error);
    in_catch_all(catch_unrelated_as_error);
    CHECK_TRAIL("error error all all");
}

static objc_exception_preprocessor default_preprocessor;
static id substitute(id exception) {
    mark("%s", object_getClassName(exception));
    return default_preprocessor([Error make]);
}
TEST(preprocessor) {
    default_preprocessor = objc_setExceptionPreprocessor(substitute);
    in_catch_error(throw_unrelated);
    CHECK(objc_setExceptionPreprocessor(default_preprocessor) == substitute);
    in_catch_all(catch_unrelated_as_error);
    CHECK_TRAIL("Unrelated error all");
}

TEST_ABORTS(terminate_alone, "objc_terminate was called while no exception") { objc_terminate(); }
TEST_ABORTS(rethrow_alone, "objc_exception_rethrow was called while no exception") { objc_exception_rethrow(NULL); }
TEST_ABORTS(end_catch_alone, "objc_end_catch was called while no exception") { objc_end_catch(); }

#if !defined(ABI_GCC) && !defined(ABI_GOBJC)
TEST_ABORTS(terminate_in_a_handler, "^handler: FileError\nobjc: uncaught") {
    objc_setUncaughtExceptionHandler(say_class);
    while_handling(throw_error, objc_terminate);
}

static void rethrow_current(void) { objc_exception_rethrow(NULL); }
static void catch_current_twice(void) {
    in_catch_error(rethrow_current);
    in_catch_error(rethrow_current);
}
TEST(rethrow_without_a_header) {
    while_handling(throw_error, catch_current_twice);
    CHECK_TRAIL("error error");
}
#endif
