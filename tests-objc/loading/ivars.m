// test: Non-fragile instance variables move past a superclass that has grown, and keep their alignment.
// only: gnustep
// source: parts/grown.m
#include "test.h"

// The superclass as this file believes it to be. parts/grown.m gives it 21 more bytes.
@interface Grown : Root { @public char tail; }
- (void)fill;
- (BOOL)isFull;
@end

typedef double Wide __attribute__((vector_size(32), aligned(32)));

@interface Packed : Grown { @public char small; short medium; unsigned a : 3, b : 9, : 0, c : 1; long double extended; char last; } @end
@implementation Packed @end
@interface Packeder : Packed { @public char in_padding; unsigned d : 5; int whole; } @end
@implementation Packeder @end
@interface Vectored : Packeder { @public char before; Wide wide; } @end
@implementation Vectored @end
@interface Empty : Grown @end
@implementation Empty @end

TEST(nothing_overlaps) {
    Packeder *object = [Packeder make];
    [object fill];
    object->small = 1, object->medium = 2, object->a = 7, object->b = 300, object->c = 1, object->extended = 3;
    object->last = 4, object->in_padding = 5, object->d = 31, object->whole = -1;
    CHECK([object isFull] && IS_ALIVE(object));
    [object fill];
    CHECK(object->small == 1 && object->medium == 2 && object->a == 7 && object->b == 300 && object->c == 1);
    CHECK(object->extended == 3 && object->last == 4 && object->in_padding == 5 && object->d == 31 && object->whole == -1);
    CHECK((char *)(&object->whole + 1) <= (char *)object + class_getInstanceSize([Packeder class]));
}

TEST(alignment) {
    for (int i = 0; i < 16; i++) {
        Packeder *object = [Packeder make];
        CHECK((uintptr_t)&object->medium % 2 == 0 && (uintptr_t)&object->whole % 4 == 0);
        volatile uintptr_t address = (uintptr_t)&object->extended;
        CHECK_EQ(address % 16, 0);
    }
}

#ifndef ABI_GNUSTEP_1_9 // it records no alignment
TEST(alignment_beyond_mallocs) {
    for (int i = 0; i < 16; i++) {
        Vectored *object = [Vectored make];
        volatile uintptr_t address = (uintptr_t)&object->wide;
        CHECK_EQ(address % 32, 0);
        object->wide = (Wide){1, 2, 3, 4};
    }
}
#endif

@interface Flagged : Root { @public short first; unsigned on : 1, off : 1; unsigned count; char last; long wide : 3; } @end
@implementation Flagged @end

TEST(a_bit_field_as_reflection_sees_it_overlaps_nothing) {
    Flagged *object = [Flagged make];
    object->count = object->last = object->first = 7;
    for (int i = 0; i < 2; i++) {
        Ivar field = class_getInstanceVariable([Flagged class], i ? "wide" : "off");
        size_t size = objc_sizeof_type(ivar_getTypeEncoding(field));
        CHECK(ivar_getOffset(field) + size <= class_getInstanceSize([Flagged class]));
        memset((char *)object + ivar_getOffset(field), 0xFF, size);
    }
    CHECK(object->off == 1 && object->wide == -1);
    CHECK(object->count == 7 && object->last == 7 && object->first == 7);
}

TEST(reflection_agrees_with_compiled_code) {
    Packeder *object = [Packeder make];
    CHECK_EQ(ivar_getOffset(class_getInstanceVariable([Packeder class], "small")), &object->small - (char *)object);
    CHECK_EQ(ivar_getOffset(class_getInstanceVariable([Packeder class], "whole")), (char *)&object->whole - (char *)object);
    CHECK(class_getInstanceSize([Empty class]) >= class_getInstanceSize([Grown class]));
}
