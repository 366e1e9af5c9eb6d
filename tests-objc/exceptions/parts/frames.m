// The frames of errors.h. They use no class by symbol, so any ABI can link them.
#include "errors.h"

void throw_object(id object) { objc_exception_throw(object); }

void in_finally(void (*body)(void)) {
    @try { body(); } @finally { mark("finally"); }
}

void in_catch_error(void (*body)(void)) {
    @try { body(); } @catch (Error *error) { mark(IS_ALIVE(error) ? "error" : "dead"); }
}

void in_catch_all(void (*body)(void)) {
    @try { body(); } @catch (...) { mark("all"); }
}

void in_rethrow_all(void (*body)(void)) {
    @try { body(); } @catch (...) { mark("rethrow"); @throw; }
}

void while_handling(void (*body)(void), void (*handler)(void)) {
    @try { body(); } @catch (...) { handler(); }
}
