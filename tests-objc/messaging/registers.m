// test: Every argument survives each slow path, though the user code that it runs overwrites all scratch registers.
// The paths are +initialize, a resolver, a forwarding target and a forwarding hook.
#include "test.h"

#include <stdarg.h>

typedef struct { long word[5]; } Big;
typedef struct { long i; double d; } Mixed;
typedef double V2 __attribute__((vector_size(16)));

void trash_registers(void);
#ifdef __x86_64__
void trash_wide_registers(void);
__asm__(".pushsection .text\n"
        "trash_registers: .irp r,rax,rcx,rdx,rsi,rdi,r8,r9,r10,r11\n movq $-256,%\\r\n .endr\n"
        ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n pcmpeqd %xmm\\n,%xmm\\n\n .endr\n ret\n"
        "trash_wide_registers: vzeroall\n ret\n.popsection\n");
#else
__asm__(".pushsection .text\n.p2align 2\n"
        "trash_registers: .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17\n mov x\\n,#-256\n .endr\n"
        ".irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n movi v\\n\\().16b,#255\n .endr\n"
        "ret\n.popsection\n");
#endif

static int trashed;
static void trash(void) {
    trashed++;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx")) trash_wide_registers();
#endif
    trash_registers();
}

static id expected_self;

@interface Checker : Root @end
@implementation Checker
+ (void)integers:(long)a :(long)b :(long)c :(long)d :(long)e :(long)f :(long)g :(long)h {
    CHECK(a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && h == 8);
    CHECK((id)self == expected_self && sel_isEqual(_cmd, @selector(integers::::::::)));
    mark("called");
}
+ (double)reals:(double)a :(float)b :(double)c :(double)d :(double)e :(double)f :(double)g :(double)h :(double)i {
    CHECK(a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && h == 8);
    return i;
}
+ (int)pairs:(int)count, ... {
    va_list arguments;
    va_start(arguments, count);
    for (int i = 1; i <= count; i++) CHECK(va_arg(arguments, long) == i && va_arg(arguments, double) == i + 0.5);
    va_end(arguments);
    return count;
}
+ (long double)divide:(long double)a :(double)b :(long double)c { return a / c + b; }
+ (Big)big:(long)a :(long)b :(long)c :(double)d :(Big)e {
    CHECK((id)self == expected_self && sel_isEqual(_cmd, @selector(big:::::)));
    return (Big){{a, b, c, (long)d, e.word[4]}};
}
+ (Mixed)mixed:(Mixed)a :(Mixed)b { return (Mixed){a.i + b.i, a.d + b.d}; }
@end

static IMP checker_imp(SEL sel) { return method_getImplementation(class_getClassMethod([Checker class], sel)); }

@interface Initializing : Checker @end
@implementation Initializing
+ (void)initialize { trash(); }
@end

@interface Resolving : Root @end
@implementation Resolving
+ (BOOL)resolveClassMethod:(SEL)sel {
    class_addMethod(object_getClass(self), sel, checker_imp(sel), "");
    trash();
    return YES;
}
@end

@interface Redirecting : Root @end
@implementation Redirecting
+ (id)forwardingTargetForSelector:(SEL)sel {
    trash();
    return [Checker class];
}
@end

static IMP forwarding_hook(id receiver, SEL sel) {
    IMP imp = checker_imp(sel);
    trash();
    return imp;
}

static void (*send_under_test)(Class receiver);
static const char *receiver_name;

static void first_and_second_send(void) {
    Class receiver = objc_getClass(receiver_name);
    expected_self = objc_getClass(strcmp(receiver_name, "Redirecting") ? receiver_name : "Checker");
    if (!strcmp(receiver_name, "Root")) __objc_msg_forward2 = forwarding_hook;
    send_under_test(receiver);
    CHECK_EQ(trashed, 1);
    send_under_test(receiver);
}

static void through_each_path(void (*send)(Class receiver)) {
    const char *names[] = {"Initializing", "Resolving", "Redirecting", "Root"};
    send_under_test = send;
    for (int i = 0; i < COUNT(names); i++) {
        receiver_name = names[i];
        struct child child = in_child(first_and_second_send);
        CHECK_MSG(!child.status, "status %d through %s: %s", child.status, names[i], child.said);
    }
}

#define EACH_PATH(name) \
    static void send_##name(Class receiver); \
    TEST(name) { through_each_path(send_##name); } \
    static void send_##name(Class receiver)

EACH_PATH(integers) {
    [receiver integers:1 :2 :3 :4 :5 :6 :7 :8];
    CHECK_TRAIL("called");
}
EACH_PATH(reals) { CHECK([receiver reals:1 :2 :3 :4 :5 :6 :7 :8 :9] == 9); }
EACH_PATH(variadic) {
    CHECK([receiver pairs:9, 1L, 1.5, 2L, 2.5, 3L, 3.5, 4L, 4.5, 5L, 5.5, 6L, 6.5, 7L, 7.5, 8L, 8.5, 9L, 9.5] == 9);
}
EACH_PATH(long_double) { CHECK([receiver divide:1 :2 :4] == 2.25L); }
EACH_PATH(struct_in_memory) {
    Big last = {{0, 0, 0, 0, 5}}, got = [receiver big:1 :2 :3 :4 :last];
    for (int i = 0; i < 5; i++) CHECK_EQ(got.word[i], i + 1);
}
EACH_PATH(struct_in_registers) {
    Mixed a = {1, 2}, b = {10, 20}, got = [receiver mixed:a :b];
    CHECK(got.i == 11 && got.d == 22);
}

// These have no type encoding, so their methods are plain functions.
static SEL raw_method(void *function) {
    class_addMethod(object_getClass(objc_getClass("Checker")), @selector(raw), (IMP)function, LONG_METHOD);
    return @selector(raw);
}

static long count_right_lanes(id self, SEL _cmd, V2 a, V2 b, V2 c, V2 d, V2 e, V2 f, V2 g, V2 h) {
    V2 vectors[] = {a, b, c, d, e, f, g, h};
    long right = 0;
    for (int i = 0; i < 16; i++) right += vectors[i / 2][i % 2] == i + 1;
    return right;
}
EACH_PATH(vectors_128) {
    long (*send)(id, SEL, V2, V2, V2, V2, V2, V2, V2, V2) = (void *)objc_msgSend;
    CHECK_EQ(send(receiver, raw_method(count_right_lanes), (V2){1, 2}, (V2){3, 4}, (V2){5, 6}, (V2){7, 8},
                  (V2){9, 10}, (V2){11, 12}, (V2){13, 14}, (V2){15, 16}), 16);
}

#ifdef __x86_64__
long report_al(void);
__asm__(".pushsection .text\nreport_al: movzbl %al,%eax\n ret\n.popsection\n");
EACH_PATH(variadic_count) {
    long (*send)(id, SEL, ...) = (void *)objc_msgSend;
    CHECK_EQ(send(receiver, raw_method(report_al), 1.0, 2.0, 3.0), 3);
}

// In assembly, because without -mavx compilers pass wide vectors in memory, and any runtime would pass.
#define WIDE(name, feature, reg, lanes) \
    void load_##reg(id, SEL, double *in, double *out), store_##reg(void); \
    __asm__(".pushsection .text\nload_" #reg ": .irp n,0,1,2,3,4,5,6,7\n vmovupd 64*\\n(%rdx),%" #reg "\\n\n .endr\n" \
            "jmp objc_msgSend@PLT\n" \
            "store_" #reg ": .irp n,0,1,2,3,4,5,6,7\n vmovupd %" #reg "\\n,64*\\n(%rcx)\n .endr\n" \
            "vzeroupper\n ret\n.popsection\n"); \
    static void send_##name(Class receiver) { \
        double in[64], out[64] = {0}; \
        for (int i = 0; i < 64; i++) in[i] = i + 1; \
        load_##reg(receiver, raw_method(store_##reg), in, out); \
        for (int i = 0; i < 64; i++) CHECK(i % 8 >= lanes || out[i] == in[i]); \
    } \
    TEST(name) { \
        if (!__builtin_cpu_supports(feature)) skip("this processor has no " feature); \
        through_each_path(send_##name); \
    }
WIDE(vectors_256, "avx", ymm, 4)
WIDE(vectors_512, "avx512f", zmm, 8)
#endif
