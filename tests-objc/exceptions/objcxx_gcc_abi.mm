// test: Under clang's GCC ABI, one Objective-C++ function can have handlers for classes and for C++ types.
// only: gcc
// flags: -std=c++17
// source: parts/errors.m
// source: parts/plain_cxx.cc -std=c++17
#include "parts/errors.h"
#include "parts/plain_cxx.h"

#include <exception>

static void catch_either(void (*body)()) {
    @try {
        try {
            body();
        } catch (int number) {
            mark("%d", number);
        } catch (const char *text) {
            mark("%s", text);
        } catch (const std::exception &exception) {
            mark("%s", exception.what());
        }
    } @catch (Error *error) {
        mark("error");
    }
}

TEST(each_finds_its_handler) {
    catch_either([] { throw 7; });
    catch_either([] { throw "text"; });
    catch_either(throw_cxx);
    catch_either(throw_error);
    in_cxx_catch([] { catch_either([] { throw 2.5; }); });
    CHECK_TRAIL("7 text failure destroyed error other");
    CHECK_EQ(std::uncaught_exceptions(), 0);
}
