// What the program printed by generate_signatures.c is written on.
#include "relay.h"

#define HELPER static NOINLINE UNUSED
#define EACH(length) for (int i = 0; i < ((length) ? (length) : 1); i++)
#define VERIFY(condition) CHECK_MSG(condition, "%s, sent in way %d", #condition, way)

// On x86_64, compilers disagree on an __int128 argument in some positions, and the library refuses those.
#ifdef __x86_64__
typedef unsigned long WideAnywhere;
#else
typedef unsigned __int128 WideAnywhere;
#endif

// By hand tests the call alone, so that a fault in it cannot hide the same fault in taking a message apart.
enum { DIRECT, BY_HAND, FORWARDED };
static int way, calls;

static unsigned long bits(void) {
    static unsigned long state = 1;
    return state = state * 6364136223846793005 + 1442695040888963407;
}
static long double real(void) { return (long)bits() / 7.0L; }
static _Complex long double pair(void) {
    _Complex long double value;
    __real__ value = real() / 1e10L;
    __imag__ value = real() / 1e10L;
    return value;
}

static void invoke_by_hand(id subject, SEL selector, void *result, void **arguments) {
    NSInvocation *invocation = message_to(subject, selector);
    for (int index = 0; arguments[index]; index++) [invocation setArgument:arguments[index] atIndex:2 + index];
    [invocation invoke];
    [invocation getReturnValue:result];
}

static void run(Class cls, void (*check)(id subject, id relay)) {
    id subject = [[cls new] autorelease];
    check(subject, [new_relay(subject) autorelease]);
}
