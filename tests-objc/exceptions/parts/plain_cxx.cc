#include "plain_cxx.h"

#include "harness.h"

#include <exception>
#include <stdexcept>

namespace {
struct Failure : std::runtime_error {
    Failure() : std::runtime_error("failure") {}
    ~Failure() override { mark("destroyed"); }
};

struct Watcher {
    ~Watcher() { mark(std::uncaught_exceptions() ? "unwinding" : "leaving"); }
};
}

void throw_cxx() { throw Failure(); }
int cxx_exceptions_in_flight() { return std::uncaught_exceptions(); }

void in_destructor(void (*body)()) {
    Watcher watcher;
    body();
}

void in_cxx_catch(void (*body)()) {
    try {
        body();
    } catch (const std::exception &exception) {
        CHECK_STR(exception.what(), "failure");
        mark("exception");
    } catch (int) {
        mark("int");
    } catch (void *) {
        mark("pointer");
    } catch (...) {
        mark("other");
    }
}

void in_cxx_rethrow_all(void (*body)()) {
    try {
        body();
    } catch (...) {
        mark("throw");
        throw;
    }
}

void while_cxx_handling(void (*body)(), void (*handler)()) {
    try { body(); } catch (...) { handler(); }
}
