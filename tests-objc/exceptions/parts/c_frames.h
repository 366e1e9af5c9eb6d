// Frames of optimised C, each of which calls `body`.

// Fails unless `body` keeps every register that a call must keep.
void in_busy_registers(void (*body)(void));
// Overwrites those registers first.
void in_spoiled_registers(void (*body)(void));
void in_variable_frame(void (*body)(void));
void in_realigned_frame(void (*body)(void));
// Both at once, which GCC describes with DWARF expressions on x86_64.
void in_variable_realigned_frame(void (*body)(void));
void in_large_frame(void (*body)(void));
// Marks the trail with "cleanup".
void in_c_cleanup(void (*body)(void));

// Calls `body` with some of its arguments on the stack.
void with_many_arguments(void (*body)(void), long, long, long, long, long, long, long, long, long, long, long);

// More values than there are registers, which the compiler can neither fold nor compute again.
extern volatile long seed;
#define EACH_VALUE(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11)
#define DECLARE_VALUE(n) long word##n = seed + n; double real##n = (double)seed / 2 + n; \
    __asm__ volatile("" : "+r"(word##n), REAL_OPERAND(real##n));
#define CHECK_VALUE(n) CHECK(word##n == seed + n); CHECK(real##n == (double)seed / 2 + n);
#ifdef __x86_64__
#define REAL_OPERAND "+x"
#else
#define REAL_OPERAND "+w"
#endif
