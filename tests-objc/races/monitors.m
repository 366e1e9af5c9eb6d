// test: @synchronized excludes, and wakes its waiters, when many monitors are held and wanted at once.
// only: gnustep-2.2
#include "test.h"

// Far more neighbours than the runtime has stripes for them, with some odd addresses, as of tagged pointers.
enum { LOCKS = 200, HELD = 6 };
static long words[LOCKS], guarded[LOCKS], entries[LOCKS];
static id lock(int index) { return (id)((char *)&words[index] + (index % 5 == 0)); }

static void hold_several(int thread) {
    unsigned seed = thread;
    while (racing()) {
        // In rising order, so that no two threads wait for each other; a step of zero re-enters.
        int held[HELD], index = rand_r(&seed) % 4;
        for (int depth = 0; depth < HELD; depth++) {
            held[depth] = index += rand_r(&seed) % 2 * (rand_r(&seed) % 2 ? 1 : 32);
            if (rand_r(&seed) % 4 || !objc_sync_try_enter(lock(index))) objc_sync_enter(lock(index));
            long before = guarded[index];
            // Long enough for the others to go to sleep.
            if (rand_r(&seed) % 512 == 0) usleep(50);
            guarded[index] = before + 1;
            ADD(entries[index], 1);
        }
        int first = rand_r(&seed) % HELD;
        for (int depth = 0; depth < HELD; depth++) CHECK_EQ(objc_sync_exit(lock(held[(first + depth) % HELD])), 0);
    }
}

TEST(several_at_once) {
    in_threads(4, hold_several);
    for (int index = 0; index < LOCKS; index++) CHECK_EQ(guarded[index], entries[index]);
    CHECK(entries[0] > 0);
}

static long meeting;

static void take_all(void) {
    for (int index = 0; index < LOCKS; index++) CHECK(objc_sync_try_enter(lock(index)));
    for (int index = 0; index < LOCKS; index++) CHECK_EQ(objc_sync_exit(lock(index)), 0);
}

// Each thread holds every other lock twice over, while the other tries them.
static void hold_half(int thread) {
    for (int index = thread; index < LOCKS; index += 2) objc_sync_enter(lock(index)), objc_sync_enter(lock(index));
    rendezvous(&meeting, 2);
    for (int index = 1 - thread; index < LOCKS; index += 2) CHECK(!objc_sync_try_enter(lock(index)));
    if (thread == 0) CHECK_EQ(in_child(take_all).status, 0);
    rendezvous(&meeting, 4);
    for (int index = thread; index < LOCKS; index += 2)
        CHECK(objc_sync_exit(lock(index)) == 0 && objc_sync_exit(lock(index)) == 0);
}

TEST(all_held_and_a_child_gets_those_of_the_other_thread) {
    in_threads(2, hold_half);
    take_all();
}

static void enter_each(int thread) {
    if (thread == 0) {
        for (int index = 0; index < LOCKS; index++) objc_sync_enter(lock(index));
        rendezvous(&meeting, 2);
        for (int index = 0; index < LOCKS; index++) usleep(200), guarded[index] = 1, objc_sync_exit(lock(index));
        return;
    }
    rendezvous(&meeting, 2);
    for (int index = 0; index < LOCKS; index++) @synchronized(lock(index)) { CHECK_EQ(guarded[index], 1); }
}

TEST(a_sleeper_wakes_for_each) { in_threads(2, enter_each); }
