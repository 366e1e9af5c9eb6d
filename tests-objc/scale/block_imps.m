// test: Memory stays flat over a million block IMPs that are made, called and removed.
// only: once
// except: debug valgrind asan
#include "test.h"

typedef struct { long word[6]; } Big;

static void cycle(long index) {
    IMP plain = imp_implementationWithBlock((id)^(id self) { return index; });
    IMP big = imp_implementationWithBlock((id)^(id self) { return (Big){{[5] = index}}; });
    CHECK_EQ(((long (*)(id, SEL))plain)(nil, NULL), index);
    CHECK_EQ(((Big (*)(id, SEL))big)(nil, NULL).word[5], index);
    CHECK(imp_removeBlock(plain) && imp_removeBlock(big));
}

TEST(memory_is_flat) { check_memory_is_flat(scaled(1000000), cycle); }
