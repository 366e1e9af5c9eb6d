// test: Forwarding is safe across threads and fork.
// root: no
// link: -lobjc-root
// flags(gobjc): -fconstant-string-class=NSConstantString
#include "parts/relay.h"
#include <fcntl.h>

@interface Adder : NSObject
@end
@implementation Adder
- (long)add:(long)left to:(long)right { return left + right; }
- (double)scale:(double)value by:(float)factor { return value * factor; }
@end

static void forward_both(long number) {
    id adder = [Adder new], relay = new_relay(adder);
    CHECK_EQ([relay add:number to:3], number + 3);
    CHECK([relay scale:number by:0.5f] == number / 2.0);
    [relay release];
    [adder release];
}

static NSMethodSignature *numbered_signature(long number) {
    char types[64];
    snprintf(types, sizeof types, "{S=[%ldc]}@:", number + 1);
    NSMethodSignature *made = signature(types);
    CHECK_EQ([made methodReturnLength], number + 1);
    return made;
}

enum { THREADS = 4, SIGNATURES = 2000 };
static NSMethodSignature *seen[THREADS][SIGNATURES];

static void race(int thread) {
    for (int number = 0; number < SIGNATURES; number++) {
        seen[thread][number] = numbered_signature(number);
        forward_both(number * THREADS + thread);
    }
}

TEST(threads) {
    in_threads(THREADS, race);
    for (int thread = 1; thread < THREADS; thread++) CHECK(!memcmp(seen[0], seen[thread], sizeof seen[0]));
}

static int forks_done;

static void use_everything(long number) {
    numbered_signature(number % 50000);
    forward_both(number);
    NSLog(@"%@", @"é");
}

static void fork_or_work(int thread) {
    for (long number = 0; thread && !LOAD(forks_done); number++) use_everything(number), sched_yield();
    for (int round = 0; !thread && round < 40; round++) {
        int status;
        pid_t child = fork();
        if (!child) {
            alarm(20);
            use_everything(49000 + round);
            execlp("true", "true", NULL); // Not exit: a leak checker would count what the other threads held.
            abort();
        }
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
    STORE(forks_done, 1);
}

TEST(fork_among_busy_threads) {
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    in_threads(3, fork_or_work);
}
