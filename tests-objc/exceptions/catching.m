// test: The first handler that fits an exception gets it, after every cleanup on the way has run.
// source: parts/errors.m
#include "parts/errors.h"

#include <objc/objc-sync.h>

static const char *handler_for(id object) {
    @try { throw_object(object); }
    @catch (FileError *error) { CHECK(error == object); return "FileError"; }
    @catch (Error *error) { CHECK(error == object); return "Error"; }
    @catch (id other) { CHECK(other == object); return "id"; }
    return "none";
}

TEST(by_class) {
    CHECK_STR(handler_for([FileError make]), "FileError");
    CHECK_STR(handler_for([Error make]), "Error");
    CHECK_STR(handler_for([new_class([FileError class]) make]), "FileError");
    CHECK_STR(handler_for([Unrelated make]), "id");
}

TEST(nil_has_no_class) { CHECK_STR(handler_for(nil), "id"); }

TEST(class_object_is_no_instance) {
    CHECK_STR(handler_for((id)[FileError class]), "id");
    @try { throw_object((id)[FileError class]); } @catch (Root *root) { mark("root"); }
    CHECK_TRAIL("root");
}

TEST(tagged_pointer) {
    CHECK(objc_registerSmallObjectClass_np([Error class], 3));
    CHECK_STR(handler_for((id)(uintptr_t)(8 * 1234 + 3)), "Error");
}

@interface NeverImplemented : Root
@end
TEST(handler_for_a_missing_class) {
    @try { throw_error(); } @catch (NeverImplemented *never) { mark("never"); } @catch (id other) { mark("id"); }
    CHECK_TRAIL("id");
}

static void throw_unrelated(void) { @throw [Unrelated make]; }
static void past_a_handler(void) { in_catch_error(throw_unrelated); }
TEST(passes_handlers_that_do_not_fit) {
    in_catch_all(past_a_handler);
    CHECK_TRAIL("all");
}

static void note_cleanup(int *number) { mark("cleanup%d", *number); }
static NOINLINE void with_cleanups(void) {
    __attribute__((cleanup(note_cleanup), unused)) int outer = 2;
    @try {
        __attribute__((cleanup(note_cleanup), unused)) int inner = 1;
        in_finally(throw_error);
    } @catch (Unrelated *unrelated) {
        mark("unrelated");
    }
}
TEST(cleanups_run_innermost_first) {
    in_catch_error(with_cleanups);
    CHECK_TRAIL("finally cleanup1 cleanup2 error");
}

static void rethrow_error(void) { in_rethrow_all(throw_error); }
TEST(rethrow) {
    id thrown = [Error make];
    @try {
        @try { throw_object(thrown); } @catch (Error *error) { mark("inner"); @throw; } @finally { mark("finally"); }
    } @catch (id again) {
        CHECK(again == thrown);
        mark("outer");
    }
    in_catch_error(rethrow_error);
    CHECK_TRAIL("inner finally outer rethrow error");
}

TEST(rethrow_twice_from_one_handler) {
    @try { throw_error(); } @catch (id first) {
        for (int i = 0; i < 2; i++) {
            @try { throw_object(first); } @catch (id second) { CHECK(first == second); mark("again"); }
        }
    }
    CHECK_TRAIL("again again");
}

#ifndef ABI_GOBJC // There the first exception is dropped without a word, and leaks.
static void replace_in_finally(void) {
    @try { throw_unrelated(); } @finally { throw_error(); }
}
TEST(finally_throws_another) {
    in_catch_error(replace_in_finally);
    CHECK_TRAIL("error");
}
#endif

static void catch_inside_finally(void) {
    @try { throw_error(); } @finally { in_catch_all(throw_unrelated); }
}
TEST(finally_catches_another) {
    in_catch_error(catch_inside_finally);
    CHECK_TRAIL("all error");
}

static int nest(int depth) {
    id thrown = [Error new];
    int deepest = 0;
    @try { throw_object(thrown); } @catch (Error *error) {
        deepest = depth == 300 ? depth : nest(depth + 1);
        CHECK(error == thrown);
    }
    [thrown release];
    return deepest;
}
TEST(handlers_nest_deeply) {
    CHECK_EQ(nest(1), 300);
    CHECK_EQ(live_objects, 0);
}

TEST_SAYS(synchronized_is_unlocked, "has not locked") {
    id lock = [Root make];
    @try { @synchronized(lock) { throw_error(); } } @catch (id error) { mark("caught"); }
    CHECK_TRAIL("caught");
    CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
}

static id shared_error;
static void throw_many(int index) {
    id own = [FileError new];
    for (int i = 0; i < 1000; i++) {
        CHECK_STR(handler_for(own), "FileError");
        CHECK_STR(handler_for(shared_error), "Error");
    }
    [own release];
}
TEST(threads) {
    shared_error = [Error new];
    in_threads(4, throw_many);
    [shared_error release];
    CHECK_EQ(live_objects, 0);
}
