// test: A program may define an 8-byte _NSConcreteStackBlock of its own, as Debian's Foundation does.
// only: once
// flags: -rdynamic
#include "test.h"

#include <Block.h>

__asm__(".pushsection .data\n.p2align 3\n.globl _NSConcreteStackBlock, after_block_class\n"
        ".type _NSConcreteStackBlock, %object\n.size _NSConcreteStackBlock, 8\n"
        "_NSConcreteStackBlock: .quad 0\nafter_block_class: .fill 256, 1, 0x5a\n.popsection\n");
extern unsigned char after_block_class[256];

TEST(its_neighbours_are_not_overwritten) {
    objc_create_block_classes_as_subclasses_of([Root class]);
    int captured = getpid();
    int (^block)(void) = Block_copy(^{ return captured; });
    CHECK_EQ(block(), captured);
    Block_release(block);
    for (int i = 0; i < 256; i++) CHECK_EQ(after_block_class[i], 0x5a);
}
