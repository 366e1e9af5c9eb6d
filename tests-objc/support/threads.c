// Threads that start together, and the clock that bounds a race.
#include "harness.h"

#include <time.h>

void rendezvous(long *counter, long target) {
    ADD(*counter, 1);
    for (int spins = 0; LOAD(*counter) < target; spins++)
        if (spins > 1000) sched_yield();
}

struct worker {
    pthread_t thread;
    void (*body)(int index);
    int index, count;
    long *started;
};

static void *work(void *argument) {
    struct worker *worker = argument;
    rendezvous(worker->started, worker->count);
    worker->body(worker->index);
    return NULL;
}

void in_threads(int count, void (*body)(int index)) {
    struct worker workers[count];
    long started = 0;
    for (int i = 0; i < count; i++) {
        workers[i] = (struct worker){0, body, i, count, &started};
        CHECK(!pthread_create(&workers[i].thread, NULL, work, &workers[i]));
    }
    for (int i = 0; i < count; i++) CHECK(!pthread_join(workers[i].thread, NULL));
}

int racing(void) {
    static long end;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    long now = time.tv_sec * 1000 + time.tv_nsec / 1000000;
    if (!LOAD(end)) STORE(end, now + setting("TEST_RACE_MS", 200));
    return now <= LOAD(end);
}
