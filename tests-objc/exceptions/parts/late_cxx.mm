// Objective-C++ for a program that has no C++ library until it loads this.
#include "errors.h"

#include <exception>
#include <stdexcept>

extern "C" void throw_late(void) { throw std::runtime_error("late"); }
extern "C" int late_in_flight(void) { return std::uncaught_exceptions(); }

extern "C" void catch_late(void (*body)(void)) {
    try {
        @try {
            @try { body(); } @catch (...) { @throw; }
        } @finally {
            mark("finally");
        }
    } catch (Unrelated *) {
        mark("unrelated");
        throw;
    } catch (Error *error) {
        mark(IS_ALIVE(error) ? "error" : "dead");
    } catch (const std::exception &exception) {
        mark("%s", exception.what());
    }
}
