// The timing harness. A case sets up its input, times batches of one operation and checks the result.
// Each case runs in a process of its own, so none sees the runtime's state from another.
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdbool.h>
#include <stddef.h>

// One thread's run of one case.
struct run {
    long batch;      // operations in the current batch
    long operations; // operations in all finished batches
    double started, elapsed;
};

enum kind {
    PRIVATE, // threads work on unrelated objects, so two should not slow each other
    SHARED,  // changes a process-wide table, such as that of classes
    MEMORY,  // reports bytes, not time
};

void add_case(const char *name, enum kind kind, void (*body)(struct run *));
bool next_batch(struct run *run, long fixed_size);
void start_clock(struct run *run);
bool stop_clock(struct run *run);
void report_bytes(double bytes);
long resident_bytes(void);
__attribute__((noreturn)) void fail(const char *file, int line, const char *condition);

// A repeatable pseudo-random number below `bound`; each thread has its own sequence.
long random_below(long bound);
// The numbers below `count` in random order.
long *shuffled(long count);
// `prefix` followed by a number that no other call gives. Never freed.
const char *unique_name(const char *prefix);

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)

// Defines a case named "family/what". Its body sees `run`.
#define CASE_OF_KIND(kind, name)                                                      \
    static void JOIN(case_, __LINE__)(struct run *);                                  \
    __attribute__((constructor)) static void JOIN(add_case_, __LINE__)(void) {        \
        add_case(name, kind, JOIN(case_, __LINE__));                                  \
    }                                                                                 \
    static void JOIN(case_, __LINE__)(__attribute__((unused)) struct run *run)
#define CASE(name) CASE_OF_KIND(PRIVATE, name)

// Repeats its body for each batch of `size` operations; only the TIMED loop inside is on the clock.
#define BATCHES(size) while (next_batch(run, size))
#define TIMED_FROM(i, first) \
    for (long i = (start_clock(run), first), end_ = i + run->batch; i < end_ || stop_clock(run); i++)
#define TIMED(i) TIMED_FROM(i, 0)
// Times its body, in batches whose size the harness chooses. `i` counts on from one batch to the next,
// so that a short batch does not see only the start of a large input.
#define MEASURE(i) BATCHES(0) TIMED_FROM(i, run->operations)

// Times an expression that must be true every time.
#define MEASURE_TRUE(i, ...)                    \
    do {                                        \
        long right_ = 0;                        \
        MEASURE(i) right_ += (__VA_ARGS__);     \
        CHECK(right_ == run->operations);       \
    } while (0)

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : fail(__FILE__, __LINE__, #__VA_ARGS__))

#endif
