// Makes code that the runtime calls leave abruptly, once, on a thread of its own.
#include "errors.h"

static void (*armed)(void);
static inline void arm(void (*escape)(void)) { armed = escape; }
static inline void (*disarm(void))(void) {
    void (*escape)(void) = armed;
    armed = NULL;
    return escape;
}
static inline void escape_if_armed(void) {
    if (armed) disarm()();
}

static inline void leave_thread(void) { pthread_exit(NULL); }

static void (*guarded_body)(void);
static BOOL finished;
static inline void run_body(void) {
    guarded_body();
    finished = YES;
}
static inline void run_guarded(int thread) { in_catch_all(run_body); }

static inline BOOL finishes(void (*body)(void)) {
    guarded_body = body, finished = NO;
    in_threads(1, run_guarded);
    return finished;
}

static inline void check_escapes(void (*escape)(void), void (*body)(void)) {
    arm(escape);
    CHECK(!finishes(body));
    CHECK(!armed);
}

// A lock or a mark that an escape left behind would stop another thread, or this one.
static inline void check_finishes(void (*body)(void)) {
    CHECK(finishes(body));
    body();
}
