// Objective-C++ and C++ exceptions, following and nested in each other. Included once for each C++ library.
#include "errors.h"
#include "plain_cxx.h"

#include <exception>
#include <stdexcept>

#define CHECK_OUTCOME(trail) (CHECK_TRAIL(trail), CHECK_EQ(std::uncaught_exceptions(), 0), CHECK(!std::current_exception()))

// Throws an Error whose only reference, once this frame is gone, is the runtime's.
static void throw_owned() {
    struct Owner {
        id error = [FileError new];
        ~Owner() { [error release]; }
    } owner;
    throw_object(owner.error);
}

static const char *handler_for(void (*body)()) {
    try { body(); }
    catch (const std::exception &) { return "exception"; }
    catch (Unrelated *) { return "Unrelated"; }
    catch (Error *error) { return IS_ALIVE(error) ? "Error" : "dead"; }
    catch (const char *) { return "text"; }
    catch (id object) { return object ? "id" : "nil"; }
    catch (...) { return "other"; }
    return "none";
}

TEST(matching) {
    CHECK_STR(handler_for(throw_owned), "Error");
    CHECK_EQ(live_objects, 0);
    CHECK_STR(handler_for([] { throw [Unrelated make]; }), "Unrelated");
    CHECK_STR(handler_for([] { @throw [Root make]; }), "id");
    CHECK_STR(handler_for([] { throw_object(nil); }), "nil");
    CHECK_STR(handler_for([] { throw "text"; }), "text");
    CHECK_STR(handler_for([] { throw 7; }), "other");
    CHECK_STR(handler_for([] { throw nullptr; }), "text");
    CHECK_STR(handler_for(throw_cxx), "exception");
    CHECK_OUTCOME("destroyed");
}

static void (*next_body)();
using Frame = void (*)(void (*)());
static const Frame passing_frames[] = {
    in_finally, in_rethrow_all, in_destructor, in_cxx_rethrow_all,
    [](void (*body)()) { @try { body(); } @finally { mark("finally"); } },
    [](void (*body)()) { @try { body(); } @catch (...) { mark("rethrow"); @throw; } },
    [](void (*body)()) { try { body(); } catch (...) { mark("throw"); throw; } },
    [](void (*body)()) { @try { body(); } @catch (id) { @throw; } @finally { mark("finally"); } },
    [](void (*body)()) { try { body(); } catch (Error *) { throw; } catch (std::exception &) { throw; } },
    [](void (*body)()) {
        std::exception_ptr saved;
        try { body(); } catch (...) { saved = std::current_exception(); }
        std::rethrow_exception(saved);
    },
};

static Frame outer, inner;
static void through_both() {
    outer([] { inner(next_body); });
}

static void check_destroyed_once_after(const char *handler) {
    const char *trail = take_trail(), *destroyed = strstr(trail, "destroyed");
    CHECK_MSG(destroyed && !strcmp(destroyed, "destroyed") && strstr(trail, handler), "the trail is '%s'", trail);
}

static void check_every_pair_of_frames() {
    long objects = live_objects;
    int in_flight = std::uncaught_exceptions();
    std::exception_ptr current = std::current_exception();
    for (Frame first : passing_frames) {
        for (Frame second : passing_frames) {
            outer = first, inner = second;
            next_body = throw_owned;
            CHECK_STR(handler_for(through_both), "Error");
            in_catch_error(through_both);
            in_cxx_catch(through_both);
            CHECK_MATCH(take_trail(), "error.*other$");
            CHECK_EQ(live_objects, objects);

            next_body = throw_cxx;
            in_cxx_catch(through_both);
            check_destroyed_once_after("exception");
            in_catch_all(through_both);
            check_destroyed_once_after("all");
            CHECK_EQ(std::uncaught_exceptions(), in_flight);
            CHECK(std::current_exception() == current);
        }
    }
}

TEST(every_pair_of_frames) { check_every_pair_of_frames(); }

TEST(every_pair_inside_other_handlers) {
    while_handling(throw_owned, [] { while_cxx_handling(throw_cxx, check_every_pair_of_frames); });
    while_handling(throw_cxx, [] { while_cxx_handling(throw_owned, check_every_pair_of_frames); });
    CHECK_OUTCOME("destroyed");
    CHECK_EQ(live_objects, 0);
}

TEST(every_pair_while_unwinding) {
    struct Checker {
        ~Checker() { check_every_pair_of_frames(); }
    };
    CHECK_STR(handler_for([] { Checker checker; throw_owned(); }), "Error");
    CHECK_EQ(live_objects, 0);
}

static std::exception_ptr saved;
TEST(exception_ptr_keeps_the_object) {
    while_handling(throw_owned, [] { saved = std::current_exception(); });
    in_threads(2, [](int) { CHECK_STR(handler_for([] { std::rethrow_exception(saved); }), "Error"); });
    CHECK_EQ(live_objects, 1);
    in_threads(1, [](int) { saved = nullptr; });
    CHECK_EQ(live_objects, 0);
}

TEST(deallocated_in_its_handler) {
    try { throw_object([Error new]); } catch (Error *error) { [error dealloc]; }
    CHECK_EQ(deaths, 1);
}

TEST(throwing_a_caught_pointer_throws_the_object) {
    CHECK_STR(handler_for([] { try { throw (void *)[Error make]; } catch (void *error) { @throw (id)error; } }), "Error");
}

TEST(matcher_applies) {
    objc_setExceptionMatcher([](Class caught, id) -> int { return caught == [Unrelated class]; });
    CHECK_STR(handler_for(throw_owned), "Unrelated");
}

// What `throw` compiles to where the thrown type is the static one.
extern "C" void *const objc_class_vtable[] __asm__("_ZTVN7gnustep7libobjc22__objc_class_type_infoE");
extern "C" void *allocate_exception(size_t) __asm__("__cxa_allocate_exception");
extern "C" void throw_exception(void *, const void *, void *) __asm__("__cxa_throw");
static void throw_error_as_root() {
    static const void *root_type[] = {&objc_class_vtable[2], "Root"};
    id *value = (id *)allocate_exception(sizeof(id));
    *value = [Error make];
    throw_exception(value, root_type, nullptr);
}
TEST(static_or_dynamic_class) {
    CHECK_STR(handler_for(throw_error_as_root), "Error");
    in_catch_error(throw_error_as_root);
    CHECK_EQ(objc_set_apple_compatible_objcxx_exceptions(0), 1);
    CHECK_STR(handler_for(throw_error_as_root), "id");
    CHECK_STR(handler_for(throw_owned), "Error");
    CHECK_EQ(objc_set_apple_compatible_objcxx_exceptions(1), 0);
    CHECK_OUTCOME("error");
}

TEST_ABORTS(uncaught, "uncaught exception of class FileError") { throw_error(); }
TEST_ABORTS(uncaught_after_finally, "uncaught exception of class FileError") {
    @try { throw_error(); } @finally { mark("finally"); }
}
TEST_ABORTS(uncaught_cxx_after_finally, "terminat.*failure") {
    @try { in_finally(throw_cxx); } @finally { mark("finally"); }
}
TEST_ABORTS(noexcept_names_the_class, "terminat.*FileError") {
    []() noexcept { throw_error(); }();
}
TEST_ABORTS(terminate_in_a_handler, "uncaught exception of class FileError") { while_cxx_handling(throw_error, objc_terminate); }
