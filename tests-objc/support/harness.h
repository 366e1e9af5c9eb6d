// Named checks, assertions, child processes, threads and memory readings. Plain C: it needs no runtime.
#ifndef TEST_HARNESS_H
#define TEST_HARNESS_H

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

// Each check runs in a process of its own. Patterns are POSIX extended, over the whole of stderr.
#define TEST(name) TEST_ENDING(name, 0, NULL)
#define TEST_SAYS(name, pattern) TEST_ENDING(name, 0, pattern)
#define TEST_ABORTS(name, pattern) TEST_ENDING(name, SIGABRT, pattern)
#define TEST_ENDING(name, signal, pattern) \
    static void test_##name(void); \
    __attribute__((constructor)) static void register_##name(void) { \
        static struct test entry = {#name, test_##name, signal, pattern, NULL}; \
        test_register(&entry); \
    } \
    static void test_##name(void)

#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : FAIL("%s", #__VA_ARGS__))
#define CHECK_MSG(condition, ...) ((condition) ? (void)0 : FAIL(__VA_ARGS__))
#define CHECK_EQ(got, want) test_equal(__FILE__, __LINE__, #got, (long long)(got), (long long)(want))
#define CHECK_STR(got, want) test_equal_strings(__FILE__, __LINE__, #got, got, want)
#define CHECK_MATCH(text, pattern) test_match(__FILE__, __LINE__, text, pattern)

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_SEQ_CST)
#define STORE(variable, value) __atomic_store_n(&(variable), (value), __ATOMIC_SEQ_CST)
#define ADD(variable, value) __atomic_add_fetch(&(variable), (value), __ATOMIC_SEQ_CST)
#define WAIT_UNTIL(condition) while (!(condition)) usleep(100)
#define NOINLINE __attribute__((noinline))

struct test {
    const char *name;
    void (*body)(void);
    int signal;
    const char *says;
    struct test *next;
};
void test_register(struct test *test);
__attribute__((noreturn, format(printf, 3, 4))) void test_fail(const char *file, int line, const char *format, ...);
void test_equal(const char *file, int line, const char *what, long long got, long long want);
void test_equal_strings(const char *file, int line, const char *what, const char *got, const char *want);
void test_match(const char *file, int line, const char *text, const char *pattern);

// Ends a check that this machine cannot make.
__attribute__((noreturn)) void skip(const char *reason);

// Appends a word to a trail of events; take_trail gives the words, space-separated, and clears it.
__attribute__((format(printf, 1, 2))) void mark(const char *format, ...);
const char *take_trail(void);
#define CHECK_TRAIL(want) CHECK_STR(take_trail(), want)

// Runs body in a child process. `status` is as from waitpid, and `said` is the start of its stderr.
struct child {
    int status;
    char said[8192];
};
struct child in_child(void (*body)(void));
#define ABORTED(child) (WIFSIGNALED((child).status) && WTERMSIG((child).status) == SIGABRT)

// Opens the plug-in built from NAME.m, or fails.
void *load_plugin(const char *name);

// Starts `count` threads together, and joins them all.
void in_threads(int count, void (*body)(int index));
// Adds one to the counter and waits until it has reached the target.
void rendezvous(long *counter, long target);
// True until this process's race has run for its time: a moment, or much longer under `make soak`.
int racing(void);

// The size of a scale test: `size`, or ten times that under `make test-scale`.
long scaled(long size);
long resident_kb(void);
// Runs cycle for 0 to count - 1, after a warm-up, and fails if the process grew by a megabyte.
void check_memory_is_flat(long count, void (*cycle)(long index));
// A whole number from the environment.
long setting(const char *name, long fallback);

#ifdef __cplusplus
}
#endif
#endif
