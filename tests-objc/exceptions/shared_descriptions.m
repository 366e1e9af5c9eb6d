// test: An exception crosses a function that has a personality routine but no exception table.
// When GCC writes the unwind information itself, a file's functions share one routine, and a zero stands for no table.
// only: gobjc
// flags: -fno-dwarf2-cfi-asm
// source: parts/errors.m
#include "parts/errors.h"

__attribute__((noinline)) static void without_table(void) {
    throw_error();
    FAIL("not thrown");
}

__attribute__((noinline)) static void with_table(void) {
    @try { without_table(); } @finally { mark("finally"); }
}

TEST(crosses_it) {
    in_catch_error(with_table);
    CHECK_TRAIL("finally error");
}
