/* Throwing and catching, and the handlers that watch it. */
#ifndef OBJC_OBJC_EXCEPTION_H
#define OBJC_OBJC_EXCEPTION_H

#include "objc-types.h"

/** Throws an object, as a throw statement does. If nothing catches it, calls the uncaught
    handler and aborts. */
OBJC_EXPORT void objc_exception_throw(id exception) OBJC_NORETURN;

/** Throws again the exception with this unwinder header, as @finally does. */
OBJC_EXPORT void objc_exception_rethrow(void *header) OBJC_NORETURN;

/** Enters a @catch block, and returns the object for this unwinder header. */
OBJC_EXPORT id objc_begin_catch(void *header);

/** Leaves the innermost @catch block. */
OBJC_EXPORT void objc_end_catch(void);

/** Ends the program as an exception that may not propagate does. */
OBJC_EXPORT void objc_terminate(void) OBJC_NORETURN;

typedef void (*objc_uncaught_exception_handler)(id exception);

/** Sets what is called for an exception that nothing catches, before the abort.
    Returns the previous handler. */
OBJC_EXPORT objc_uncaught_exception_handler objc_setUncaughtExceptionHandler(
    objc_uncaught_exception_handler handler);

typedef id (*objc_exception_preprocessor)(id exception);

/** Sets a function that sees each object before it is thrown, and returns the one
    to throw. Returns the previous function. */
OBJC_EXPORT objc_exception_preprocessor objc_setExceptionPreprocessor(
    objc_exception_preprocessor preprocessor);

typedef int (*objc_exception_matcher)(Class catchClass, id exception);

/** Sets the test of whether @catch for a class takes an exception. Returns the
    previous test. */
OBJC_EXPORT objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher matcher);

#endif
