// test: A method's result and argument types can be read one by one.
// flags(clang): -Wno-encode-type
#include "test.h"

typedef float vector __attribute__((vector_size(16)));
struct point { double x, y; };

@interface Shape : Root
@end
@implementation Shape
- (struct point)move:(struct point)by times:(int)count { by.x *= count; return by; }
- (oneway void)tell:(bycopy id)news { (void)news; }
- (vector)scale:(vector)a by:(vector)b then:(char)c { return c ? a : b; }
@end

static Method method(SEL sel) { return class_getInstanceMethod([Shape class], sel); }

static void check_copy(char *copy, const char *want) {
    CHECK_STR(copy, want);
    free(copy);
}

TEST(copies) {
    Method move = method(@selector(move:times:));
    CHECK_EQ(method_getNumberOfArguments(move), 4);
    CHECK_EQ(method_get_number_of_arguments(move), 4);
    check_copy(method_copyReturnType(move), "{point=dd}");
    const char *want[] = {"@", ":", "{point=dd}", "i"};
    for (int i = 0; i < COUNT(want); i++) check_copy(method_copyArgumentType(move, i), want[i]);
    CHECK(!method_copyArgumentType(move, 4) && !method_copyArgumentType(move, UINT_MAX));
}

TEST(qualifiers_are_kept) {
    check_copy(method_copyReturnType(method(@selector(tell:))), "Vv");
    check_copy(method_copyArgumentType(method(@selector(tell:)), 2), "O@");
}

// Clang writes nothing for a vector, which leaves only its offset.
TEST(vectors_count_as_arguments) {
    Method scale = method(@selector(scale:by:then:));
    CHECK_EQ(method_getNumberOfArguments(scale), 5);
    check_copy(method_copyReturnType(scale), @encode(vector));
    check_copy(method_copyArgumentType(scale, 3), @encode(vector));
    check_copy(method_copyArgumentType(scale, 4), @encode(char));
}

TEST(buffers_are_filled_as_by_strncpy) {
    Method move = method(@selector(move:times:));
    char buffer[6] = "xxxxx";
    method_getReturnType(move, buffer, 4);
    CHECK_STR(buffer, "{poix");
    method_getArgumentType(move, 3, buffer, 4);
    CHECK(!memcmp(buffer, "i\0\0\0x", 5));
    method_getArgumentType(move, 4, buffer, 0);
    CHECK_STR(buffer, "i");
    method_getArgumentType(move, 4, buffer, 4);
    CHECK_STR(buffer, "");
    method_getArgumentType(move, 0, NULL, 4);
}

TEST(types_as_people_write_them) {
    CHECK(class_addMethod([Shape class], sel_registerName("typed:"), imp_returning(0), "v@:^i"));
    CHECK_EQ(method_getNumberOfArguments(method(sel_registerName("typed:"))), 3);
    check_copy(method_copyArgumentType(method(sel_registerName("typed:")), 2), "^i");
    CHECK(class_addMethod([Shape class], sel_registerName("untyped"), imp_returning(0), ""));
    CHECK_EQ(method_getNumberOfArguments(method(sel_registerName("untyped"))), 0);
    check_copy(method_copyReturnType(method(sel_registerName("untyped"))), "");
}

TEST(no_method) {
    char buffer[2] = "x";
    method_getReturnType(NULL, buffer, sizeof buffer);
    CHECK_STR(buffer, "");
    CHECK(!method_getNumberOfArguments(NULL) && !method_copyReturnType(NULL) && !method_copyArgumentType(NULL, 0));
}
