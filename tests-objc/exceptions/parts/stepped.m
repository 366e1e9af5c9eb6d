#include "errors.h"

static void through_finally(void) { in_finally(throw_error); }

int main(void) {
    @try {
        through_finally(); // The call.
        mark("returned");
    } @catch (Error *error) {
        mark("caught");
    }
    CHECK_TRAIL("finally caught");
}
