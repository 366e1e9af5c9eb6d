#include "c_frames.h"

#include "harness.h"

volatile long seed = 1000;

#define KEEP(pointer) __asm__ volatile("" : : "r"(pointer) : "memory")

void in_busy_registers(void (*body)(void)) {
    EACH_VALUE(DECLARE_VALUE)
    body();
    EACH_VALUE(CHECK_VALUE)
}

void in_spoiled_registers(void (*body)(void)) {
#ifdef __x86_64__
    __asm__ volatile(".irp r, rbx, rbp, r12, r13, r14, r15; mov $-1, %%\\r; .endr"
                     : : : "rbx", "rbp", "r12", "r13", "r14", "r15");
#else
    __asm__ volatile(".irp n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28\n mov x\\n, #-1\n .endr\n"
                     ".irp n, 8, 9, 10, 11, 12, 13, 14, 15\n fmov d\\n, x19\n .endr"
                     : : : "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28",
                           "d8", "d9", "d10", "d11", "d12", "d13", "d14", "d15");
#endif
    body();
    KEEP(body);
}

#define FRAME(name, ...) void name(void (*body)(void)) { __VA_ARGS__; KEEP(room); body(); KEEP(room); }
FRAME(in_variable_frame, char room[seed % 700 + 1])
FRAME(in_realigned_frame, _Alignas(256) char room[300])
FRAME(in_variable_realigned_frame, _Alignas(256) char fixed[300]; KEEP(fixed); char room[seed % 500 + 1])
FRAME(in_large_frame, char room[100000])

static void note(int *unused) { (void)unused; mark("cleanup"); }
FRAME(in_c_cleanup, __attribute__((cleanup(note))) int guard = 0; int *room = &guard)

void with_many_arguments(void (*body)(void), long a, long b, long c, long d, long e, long f, long g, long h, long i,
                         long j, long k) {
    CHECK_EQ(a + b + c + d + e + f + g + h + i + j + k, 66);
    body();
}
