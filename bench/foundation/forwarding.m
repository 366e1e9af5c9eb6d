// Forwarding, built once on our root-class library and once on GNUstep Base for each peer.
#ifdef ROOT_LIBRARY
#import <objc/NSObject.h>
#else
#import <Foundation/Foundation.h>
#endif

#include "harness.h"

#ifdef __clang__
#define WITH_POOL(...) @autoreleasepool { __VA_ARGS__; }
#else
#define WITH_POOL(...) { id pool = [NSAutoreleasePool new]; __VA_ARGS__; [pool release]; }
#endif

@interface Adder : NSObject
- (long)add:(long)first to:(long)second;
@end

@implementation Adder
- (long)add:(long)first to:(long)second { return first + second; }
@end

@interface Invoker : NSObject {
  @public
    id target;
}
@end

@implementation Invoker
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [target methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation { [invocation invokeWithTarget:target]; }
@end

// Base on GCC's runtime never asks for a target, so there this falls back to the inherited invocation.
@interface Redirector : Invoker
@end

@implementation Redirector
- (id)forwardingTargetForSelector:(SEL)selector { return target; }
@end

static void measure_forwarding(struct run *run, Invoker *forwarder) {
    enum { SENDS_IN_POOL = 100 };
    forwarder->target = [Adder new];
    BATCHES(0) {
        start_clock(run);
        for (long left = run->batch; left > 0; left -= SENDS_IN_POOL)
            WITH_POOL(for (long i = 0; i < SENDS_IN_POOL && i < left; i++) CHECK([(Adder *)forwarder add:i to:2] == i + 2))
        stop_clock(run);
    }
}

CASE("forwarding/target") { measure_forwarding(run, [Redirector new]); }
CASE("forwarding/invocation") { measure_forwarding(run, [Invoker new]); }
