// test: The frames that an exception abandons keep none of AddressSanitizer's poison.
// only: asan
// source: parts/errors.m
#include "parts/errors.h"

int __asan_address_is_poisoned(const volatile void *address);

static volatile int size = 100;
static volatile uintptr_t red_zone;

static NOINLINE void throw_beside_red_zone(void) {
    char room[size];
    red_zone = (uintptr_t)(room + size);
    CHECK(__asan_address_is_poisoned((void *)red_zone));
    // Before a call that it knows not to return, the compiler would unpoison the stack itself.
    void (*volatile thrower)(id) = objc_exception_throw;
    thrower([Error make]);
}

TEST(is_unpoisoned) {
    @try { throw_beside_red_zone(); } @catch (Error *error) { mark("caught"); }
    CHECK(!__asan_address_is_poisoned((void *)red_zone));
    CHECK_TRAIL("caught");
}
