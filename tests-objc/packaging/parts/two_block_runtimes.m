#include "test.h"

#include <Block.h>

typedef int (^Counter)(void);

NOINLINE static Counter counter(id (*copy)(id), Root *captured) {
    __block int next = 0;
    return (Counter)copy((id)^{ return IS_ALIVE(captured) ? ++next : -1; });
}

static id copy_as_block(id block) { return _Block_copy(block); }

static void check_life(id (*copy)(id)) {
    Root *captured = [Root new];
    Counter block = counter(copy, captured);
    [captured release];
    CHECK(block() == 1 && Block_copy(block) == block && objc_retain((id)block) == (id)block);
    Block_release(block);
    objc_release((id)block);
    CHECK(block() == 2 && deaths == 0);
    copy == copy_as_block ? objc_release((id)block) : Block_release(block);
    CHECK_EQ(deaths, 1);
}

TEST(copied_as_a_block_and_released_as_an_object) { check_life(copy_as_block); }
TEST(copied_as_an_object_and_released_as_a_block) { check_life(objc_retainBlock); }

TEST(global_block) {
    id block = (id)^{ return 7; };
    objc_release(objc_retainBlock(block));
    CHECK_EQ(((Counter)objc_retain(block))(), 7);
}

TEST(block_imp) {
    int pid = getpid();
    IMP imp = imp_implementationWithBlock((id)^(id self) { return pid; });
    CHECK(((int (*)(id, SEL))imp)(nil, NULL) == pid && imp_removeBlock(imp));
}
