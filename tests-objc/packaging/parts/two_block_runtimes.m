#include "test.h"

#include <Block.h>

typedef int (^Counter)(void);

NOINLINE static Counter new_counter(void) {
    Root *captured = [Root new];
    __block int next = 0;
    return ^{ return IS_ALIVE(captured) ? ++next : -1; };
}

TEST(counted_both_as_an_object_and_as_a_block) {
    void *copy;
    @autoreleasepool {
        Counter counter = new_counter();
        copy = _Block_copy((__bridge void *)counter);
        CHECK(counter() == 1 && copy == (__bridge void *)counter);
    }
    @autoreleasepool { CHECK(((__bridge Counter)copy)() == 2 && deaths == 0); }
    _Block_release(copy);
    CHECK_EQ(deaths, 1);
}

TEST(global_block) {
    static volatile id block;
    block = ^{ return 7; };
    CHECK_EQ(((Counter)block)(), 7);
    block = nil;
}

TEST(block_imp) {
    int pid = getpid();
    IMP imp = imp_implementationWithBlock(^(id self) { return pid; });
    CHECK(((int (*)(id, SEL))imp)(nil, NULL) == pid && imp_removeBlock(imp));
}
