// test: The objc_malloc family allocates as the C library does, and aborts when memory runs out.
// only: once
// except: asan
// root: no
#include "harness.h"

#include <objc/runtime.h>

TEST(blocks_belong_to_the_c_library) {
    char *text = strcpy(objc_malloc(4), "abc");
    text = objc_realloc(text, 1 << 20);
    CHECK_STR(text, "abc");
    free(text);
    objc_free(memset(objc_atomic_malloc(64), 1, 64));
    long *zeros = objc_calloc(8, sizeof *zeros);
    for (int i = 0; i < 8; i++) CHECK_EQ(zeros[i], 0);
    objc_free(zeros);
}

TEST(valloc_gives_a_page) {
    void *page = objc_valloc(1);
    CHECK(page && (uintptr_t)page % sysconf(_SC_PAGESIZE) == 0);
    objc_free(page);
}

TEST_ABORTS(malloc_fails, "out of memory") { objc_malloc(SIZE_MAX / 2); }
TEST_ABORTS(realloc_fails, "out of memory") { objc_realloc(NULL, SIZE_MAX / 2); }
TEST_ABORTS(calloc_overflows, "out of memory") { objc_calloc(1UL << 32, 1UL << 32); }
