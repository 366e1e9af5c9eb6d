// Runs one case and prints its best batch, in nanoseconds an operation.
// Usage: PROGRAM                                  lists the cases
//        PROGRAM CASE one|idle|busy MILLISECONDS  times one, in batches of about that length
#define _GNU_SOURCE
#include "harness.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MAX_CASES = 256, TIMED_BATCHES = 7 };

static struct bench_case {
    const char *name;
    enum kind kind;
    void (*body)(struct run *);
} cases[MAX_CASES], *chosen;
static int case_count;

static int threads = 1;
// Padded, so that the harness adds no false sharing.
static struct {
    _Alignas(128) struct run run;
} workers[2];

// Written only by the first thread, between two meetings.
static double batch_nanoseconds, best = INFINITY;
static long batch_size = 1;
static int batches_left = TIMED_BATCHES;

void add_case(const char *name, enum kind kind, void (*body)(struct run *)) {
    CHECK(case_count < MAX_CASES);
    cases[case_count++] = (struct bench_case){name, kind, body};
}

void fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: wrong result: %s\n", file, line, condition);
    _exit(1);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

// Spins, because a thread woken from sleep would start its batch late. Yielding here can starve the other thread.
static void meet(void) {
    static atomic_long arrivals;
    long everyone = (atomic_fetch_add(&arrivals, 1) / threads + 1) * threads;
    while (atomic_load(&arrivals) < everyone) {}
}

// Counts the batch just run, by its slower thread, or grows it if it was too short to time.
static void judge_batch(long fixed_size) {
    double elapsed = fmax(workers[0].run.elapsed, workers[1].run.elapsed);
    if (!fixed_size && elapsed < batch_nanoseconds / 2) {
        batch_size = ceil(batch_size * fmin(batch_nanoseconds / elapsed, 16));
        batches_left = TIMED_BATCHES;
        return;
    }
    best = fmin(best, elapsed / workers[0].run.batch);
    batches_left--;
}

bool next_batch(struct run *run, long fixed_size) {
    meet();
    if (run == &workers[0].run && run->batch) judge_batch(fixed_size);
    meet();
    run->batch = fixed_size ? fixed_size : batch_size;
    return batches_left > 0;
}

void start_clock(struct run *run) {
    meet();
    run->started = now();
}

bool stop_clock(struct run *run) {
    run->elapsed = now() - run->started;
    run->operations += run->batch;
    return false;
}

void report_bytes(double bytes) { best = bytes; }

long resident_bytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return pages * sysconf(_SC_PAGESIZE);
}

long random_below(long bound) {
    static _Thread_local unsigned short state[3] = {1, 2, 3};
    return erand48(state) * bound;
}

long *shuffled(long count) {
    long *numbers = calloc(count, sizeof *numbers);
    for (long i = 0; i < count; i++) {
        long other = random_below(i + 1);
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
    return numbers;
}

const char *unique_name(const char *prefix) {
    static atomic_long serial;
    char *name;
    CHECK(asprintf(&name, "%s%ld", prefix, atomic_fetch_add(&serial, 1)) > 0);
    return name;
}

// Two busy threads get a processor each, so that they really run at the same time.
static void work(int index) {
    cpu_set_t allowed, own;
    CHECK(!sched_getaffinity(0, sizeof allowed, &allowed));
    CPU_ZERO(&own);
    for (int cpu = 0, seen = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &allowed) && seen++ % threads == index) CPU_SET(cpu, &own);
    CHECK(!sched_setaffinity(0, sizeof own, &own));
    chosen->body(&workers[index].run);
}

static void *second_thread(void *unused) {
    if (threads == 2) work(1);
    else pause();
    return unused;
}

int main(int argc, char **argv) {
    static const char *const kinds[] = {"private", "shared", "memory"};
    for (struct bench_case *each = cases; each < cases + case_count; each++) {
        if (argc == 1) printf("%s\t%s\n", each->name, kinds[each->kind]);
        else if (!strcmp(each->name, argv[1])) chosen = each;
    }
    if (argc == 1) return 0;
    if (argc != 4 || !chosen || !(atof(argv[3]) > 0)) {
        fprintf(stderr, "usage: %s [CASE one|idle|busy MILLISECONDS]; with no arguments, lists the cases\n", argv[0]);
        return 2;
    }
    batch_nanoseconds = atof(argv[3]) * 1e6;
    if (!strcmp(argv[2], "busy")) threads = 2;

    pthread_t second;
    if (strcmp(argv[2], "one")) CHECK(!pthread_create(&second, NULL, second_thread, NULL));
    work(0);
    if (threads == 2) pthread_join(second, NULL);
    CHECK(isfinite(best));
    printf("%.4f\n", best);
    return 0;
}
