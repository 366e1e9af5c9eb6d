// test: A constructor that runs before its own file is registered can send messages to classes already loaded.
// library: parts/greeter.m
#include "parts/greeter.h"

static long answer, typed_answer;
static const char *name;
static BOOL equal, responds;

__attribute__((constructor(101))) static void early(void) {
    name = sel_getName(@selector(neverSeenBefore));
    equal = sel_isEqual(@selector(greeting), sel_registerName("greeting"));
    responds = class_respondsToSelector(object_getClass(objc_getClass("Greeter")), @selector(twice:));
    answer = SEND(objc_getClass("Greeter"), @selector(greeting));
    typed_answer = [Greeter twice:4];
}

TEST(send) { CHECK(answer == 42 && typed_answer == 8); }

TEST(selector_functions) {
    CHECK_STR(name, "neverSeenBefore");
    CHECK(equal && responds);
}

TEST(same_sends_later) { CHECK(SEND(objc_getClass("Greeter"), @selector(greeting)) == 42 && [Greeter twice:5] == 10); }
