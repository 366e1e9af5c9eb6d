// test: A message to nil gives zero for every return type, both as compiled and through the messengers.
#include "test.h"

typedef struct { long a, b; } Longs;
typedef struct { double a, b; } Doubles;
typedef struct { float a, b, c, d; } Floats;
typedef struct { long a; double b; } Mixed;
typedef struct { long a, b, c, d, e; } Big;

#define IN_REGISTERS(X) \
    X(object, id, !r) X(byte, char, !r) X(integer, int, !r) X(wide, long long, !r) X(single, float, r == 0) \
    X(real, double, r == 0) X(complex, _Complex double, r == 0) X(longs, Longs, !r.a && !r.b) \
    X(doubles, Doubles, r.a == 0 && r.b == 0) X(mixed, Mixed, !r.a && r.b == 0) \
    X(floats, Floats, r.a == 0 && r.b == 0 && r.c == 0 && r.d == 0)
// These rest on the compiler's own test for nil, which gobjc does not make.
#define BY_THE_COMPILER(X) \
    X(huge, __int128, !r) X(extended, long double, r == 0) X(complexExtended, _Complex long double, r == 0) \
    X(big, Big, !r.a && !r.b && !r.c && !r.d && !r.e)

// The arguments fill the return registers with something other than zero.
#define DECLARE(name, T, is_zero) - (T)name:(long)a :(double)b :(double)c :(double)d :(double)e;
@protocol Returns
IN_REGISTERS(DECLARE)
BY_THE_COMPILER(DECLARE)
@end

static id<Returns> volatile nothing;
static void *volatile messenger;

#define EXPECT(T, is_zero, ...) { T r = __VA_ARGS__; CHECK_MSG(is_zero, "%s is not zero", #T); }
#define COMPILED(name, T, is_zero) EXPECT(T, is_zero, [nothing name:-1 :1.1 :2.2 :3.3 :4.4])
#define CAST(name, T, is_zero) EXPECT(T, is_zero, \
    ((T (*)(id, SEL, long, double, double, double, double))messenger)(nothing, @selector(name:::::), -1, 1.1, 2.2, 3.3, 4.4))

TEST(compiled) {
    IN_REGISTERS(COMPILED)
#ifndef ABI_GOBJC
    BY_THE_COMPILER(COMPILED)
#endif
}

TEST(through_the_messenger) {
    messenger = (void *)objc_msgSend;
    IN_REGISTERS(CAST)
    CAST(huge, __int128, !r)
}

TEST(through_the_looked_up_imp) {
    messenger = (void *)objc_msg_lookup(nothing, @selector(self));
    IN_REGISTERS(CAST)
}

// More sends than the x87 stack has room for.
static void check_floating_point_stack(void (*send)(void)) {
    for (int i = 0; i < 20; i++) send();
    volatile long double one = 1;
    CHECK(one + one == 2);
}
static void send_integer(void) { CAST(integer, int, !r) }
static void send_extended(void) { CAST(extended, long double, r == 0) }

TEST(plain_send_leaves_the_floating_point_stack_alone) {
    messenger = (void *)objc_msgSend;
    check_floating_point_stack(send_integer);
}

TEST(long_double) {
#ifdef __x86_64__
    messenger = (void *)objc_msgSend_fpret;
#else
    messenger = (void *)objc_msgSend;
#endif
    check_floating_point_stack(send_extended);
}

#ifdef __x86_64__
static void send_complex_extended(void) { CAST(complexExtended, _Complex long double, r == 0) }

TEST(complex_long_double) {
    messenger = (void *)objc_msgSend_fp2ret;
    check_floating_point_stack(send_complex_extended);
}

TEST(struct_return_gives_its_pointer_back_untouched) {
    Big result = {1, 2, 3, 4, 5};
    messenger = (void *)objc_msgSend_stret;
    CHECK(((Big *(*)(Big *, id, SEL))messenger)(&result, nothing, @selector(self)) == &result);
    CHECK(result.a == 1 && result.e == 5);
}
#endif
