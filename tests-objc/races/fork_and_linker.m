// test: The child of a fork can make its first block IMP though another thread had the list of libraries locked.
// only: gnustep-2.2
// except: valgrind asan
// flags: -D_GNU_SOURCE
#include "test.h"

#include <link.h>

static int is_inside, has_forked;

static int hold_the_list(struct dl_phdr_info *info, size_t size, void *unused) {
    STORE(is_inside, 1);
    WAIT_UNTIL(LOAD(has_forked));
    return 1;
}

static void use_a_block_imp(void) {
    alarm(10 * setting("TEST_SLOW", 1));
    IMP imp = imp_implementationWithBlock((id)^(id self) { return 42L; });
    CHECK_EQ(((long (*)(id, SEL))imp)(nil, NULL), 42);
}

static void list_or_fork(int thread) {
    if (thread) return (void)dl_iterate_phdr(hold_the_list, NULL);
    WAIT_UNTIL(LOAD(is_inside));
    CHECK_EQ(in_child(use_a_block_imp).status, 0);
    STORE(has_forked, 1);
}

TEST(first_block_imp) { in_threads(2, list_or_fork); }
