// test: A handler finds its registers and its stack as it left them, whatever frames the exception crossed.
// Each check throws several times, since the runtime decodes a frame once and then remembers it.
// source: parts/errors.m
// source: parts/c_frames.c -O2 -fomit-frame-pointer -fno-sanitize=address
// source: parts/plain_cxx.cc -std=c++17
#include "parts/c_frames.h"
#include "parts/errors.h"
#include "parts/plain_cxx.h"

typedef void Frame(void (*body)(void));

static id error;
static __thread Frame *const *frames_left;
static __thread int cleanups;

static void descend(void) {
    Frame *frame = *frames_left++;
    if (frame) frame(descend); else throw_object(error);
}

static void in_plain_catch(void (*body)(void)) {
    @try { body(); } @catch (Error *caught) { CHECK(caught == error); return; }
    FAIL("not thrown");
}

static void in_busy_catch(void (*body)(void)) {
    EACH_VALUE(DECLARE_VALUE)
    @try { body(); } @catch (Error *caught) { EACH_VALUE(CHECK_VALUE) return; }
    FAIL("not thrown");
}

static void in_variable_catch(void (*body)(void)) {
    _Alignas(64) volatile long fixed = 7;
    volatile char room[seed];
    room[0] = 8;
    @try { body(); } @catch (Error *caught) { CHECK(fixed == 7 && room[0] == 8); return; }
    FAIL("not thrown");
}

static void in_catch_of_pushed_arguments(void (*body)(void)) {
    volatile long local = 7;
    @try { with_many_arguments(body, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11); } @catch (Error *caught) { local++; }
    CHECK_EQ(local, 8);
}

static void in_busy_finally(void (*body)(void)) {
    EACH_VALUE(DECLARE_VALUE)
    @try { body(); } @finally { EACH_VALUE(CHECK_VALUE) cleanups++; }
}

static void in_wrong_catch(void (*body)(void)) {
    @try { body(); } @catch (Unrelated *caught) { FAIL("caught"); }
}

// Its cleanup throws and catches an exception of its own while the first one waits.
static void throw_and_catch(int *unused) {
    (void)unused;
    static Frame *const inner[] = {in_busy_finally, in_spoiled_registers, NULL};
    frames_left = inner;
    in_plain_catch(descend);
}
static void in_throwing_cleanup(void (*body)(void)) {
    __attribute__((cleanup(throw_and_catch), unused)) int guard = 0;
    @try { body(); } @catch (Unrelated *caught) { FAIL("caught"); }
}

static void cross(Frame *first, Frame *second, int cleanups_expected) {
    static Frame *const catchers[] = {in_plain_catch, in_busy_catch, in_variable_catch, in_catch_of_pushed_arguments};
    for (int round = 0; round < 2 * COUNT(catchers); round++) {
        Frame *const frames[] = {in_busy_registers, catchers[round / 2], first, in_spoiled_registers, second, NULL};
        frames_left = frames;
        cleanups = 0;
        descend();
        CHECK_EQ(cleanups, cleanups_expected);
    }
}

static const struct { Frame *frame; int cleanups; } kinds[] = {
    {in_spoiled_registers, 0}, {in_variable_frame, 0}, {in_realigned_frame, 0}, {in_variable_realigned_frame, 0},
    {in_large_frame, 0},       {in_wrong_catch, 0},    {in_busy_finally, 1},    {in_throwing_cleanup, 1},
};

static void cross_every_pair(int thread) {
    (void)thread;
    for (int a = 0; a < COUNT(kinds); a++)
        for (int b = 0; b < COUNT(kinds); b++)
            cross(kinds[a].frame, kinds[b].frame, kinds[a].cleanups + kinds[b].cleanups);
}

TEST(every_pair_of_frames) {
    error = [Error new];
    cross_every_pair(0);
    [error release];
    CHECK_EQ(live_objects, 0);
}

TEST(many_threads_meet_the_frames_at_once) {
    error = [Error new];
    in_threads(8, cross_every_pair);
    [error release];
    CHECK_EQ(live_objects, 0);
}

TEST(cleanups_of_c_and_cxx) {
    error = [Error make];
    for (int round = 0; round < 3; round++) {
        Frame *const frames[] = {in_busy_registers, in_busy_catch, in_finally, in_c_cleanup, in_finally,
                                 in_destructor, in_finally, in_spoiled_registers, NULL};
        frames_left = frames;
        descend();
        CHECK_TRAIL("finally unwinding finally cleanup finally");
    }
}

static void on_signal(int number) { (void)number; descend(); }
static void in_signal_handler(void (*body)(void)) {
    (void)body;
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_NODEFER}, NULL);
    int (*volatile may_throw)(int) = raise;
    may_throw(SIGUSR1);
}
TEST(a_signal_handler) {
    error = [Error make];
    cross(in_busy_finally, in_signal_handler, 1);
}
