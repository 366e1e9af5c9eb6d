// test: Objects start as zeros, and structs and blocks are copied whole and no further, at every small size.
// only: gnustep-2.2
#include "test.h"

#include <Block.h>

enum { LARGEST = 200, GUARD = 16 };

TEST(objects_start_as_zeros) {
    Class bare = objc_allocateClassPair(Nil, "Bare", 0);
    objc_registerClassPair(bare);
    for (int extra = 0; extra < LARGEST; extra++)
        for (int round = 0; round < 2; round++) {
            id object = class_createInstance(bare, extra);
            char *bytes = object_getIndexedIvars(object);
            for (int at = 0; at < extra; at++) CHECK_EQ(bytes[at], 0);
            // The next object is likely to get this memory.
            memset(bytes, 0xFF, extra);
            object_dispose(object);
        }
}

TEST(structs) {
    unsigned char from[LARGEST], to[LARGEST + 2 * GUARD];
    for (int at = 0; at < LARGEST; at++) from[at] = at + 1;
    for (int size = 0; size < LARGEST; size++) {
        memset(to, 0, sizeof to);
        objc_copyStruct(to + GUARD, from, size, YES, NO);
        for (int at = -GUARD; at < LARGEST + GUARD; at++) CHECK_EQ(to[GUARD + at], at >= 0 && at < size ? at + 1 : 0);
    }
}

#define CHECK_CAPTURES(size) \
    do { \
        struct { char bytes[size]; } plain; \
        __block __typeof__(plain) shared; \
        for (int at = 0; at < size; at++) plain.bytes[at] = shared.bytes[at] = at + 1; \
        int (^by_value)(int) = Block_copy(^(int at) { return (int)plain.bytes[at]; }); \
        int (^by_reference)(int) = Block_copy(^(int at) { return (int)shared.bytes[at]; }); \
        for (int at = 0; at < size; at++) CHECK(by_value(at) == at + 1 && by_reference(at) == at + 1); \
        Block_release(by_value), Block_release(by_reference); \
    } while (0)

TEST(blocks) {
    CHECK_CAPTURES(1);
    CHECK_CAPTURES(4);
    CHECK_CAPTURES(7);
    CHECK_CAPTURES(8);
    CHECK_CAPTURES(9);
    CHECK_CAPTURES(28);
    CHECK_CAPTURES(64);
    CHECK_CAPTURES(65);
}
