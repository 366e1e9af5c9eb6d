// A proxy that passes every message on as an invocation. It does not own its subject.
#pragma once
#include "pooled.h"

@interface Relay : NSProxy {
@public
    void *subject;
}
@end

#ifdef __clang__
#define BRIDGE __bridge
#pragma clang diagnostic ignored "-Warc-bridge-casts-disallowed-in-nonarc"
#else
#define BRIDGE
#endif

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [(BRIDGE id)subject methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation { [invocation invokeWithTarget:(BRIDGE id)subject]; }
@end

static id new_relay(id subject) {
    Relay *relay = [Relay alloc];
    relay->subject = (BRIDGE void *)subject;
    return relay;
}
