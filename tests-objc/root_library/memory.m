// test: Forwarding and reused invocations keep memory flat, and map no new code.
// A memory checker holds on to freed blocks, and maps code of its own.
// except: valgrind asan
// root: no
// link: -lobjc-root
#include "parts/relay.h"
#include <sys/prctl.h>

static void forward_once(long UNUSED index) {
    id subject = [NSObject new], relay = new_relay(subject);
    CHECK([relay isMemberOfClass:[NSObject class]]);
    [relay release];
    [subject release];
}

TEST(forwarding_needs_no_pool) { check_memory_is_flat(100000, forward_once); }

static NSInvocation *reused;

static void replace_arguments(long UNUSED index) {
    void *pool = objc_autoreleasePoolPush();
    const char *text = "copied each time";
    [reused setTarget:[[NSObject new] autorelease]];
    [reused setArgument:&text atIndex:2];
    objc_autoreleasePoolPop(pool);
}

POOLED(replaced_arguments_are_released) {
    reused = invocation_of("v@:*");
    [reused retainArguments];
    check_memory_is_flat(100000, replace_arguments);
}

@interface Halver : NSObject
@end
@implementation Halver
- (double)half:(double)value { return value / 2; }
@end

static void forward_through_libffi(void) { CHECK([new_relay([Halver new]) half:3] == 1.5); }

static int executable_mappings(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[1024], access[5];
    int count = 0;
    while (fgets(line, sizeof line, maps)) count += sscanf(line, "%*s %4s", access) == 1 && access[2] == 'x';
    fclose(maps);
    return count;
}

TEST(maps_no_code) {
    int before = executable_mappings();
    forward_through_libffi();
    CHECK(before > 0);
    CHECK_EQ(executable_mappings(), before);
}

TEST(works_where_the_kernel_forbids_new_code) {
    enum { SET_MDWE = 65, REFUSE_EXEC_GAIN = 1 };
    if (prctl(SET_MDWE, REFUSE_EXEC_GAIN, 0, 0, 0)) skip("no PR_SET_MDWE here");
    forward_through_libffi();
}
