// test: Under ARC, objects that pass through the root classes and through forwarding die once, and on time.
// only: gnustep
// flags: -fobjc-arc
// root: no
// link: -lobjc-root
#include "parts/relay.h"

static int alive;

@interface Node : NSObject <NSCopying>
@property(copy) NSString *name;
@property(weak) Node *parent;
@property(copy) int (^action)(void);
@end
@implementation Node
- (instancetype)init { if ((self = [super init])) alive++; return self; }
- (void)dealloc { alive--; }
- (id)copyWithZone:(NSZone *)UNUSED zone { return [Node new]; }
- (Node *)child { Node *child = [Node new]; child.parent = self; return child; }
- (Node *)newSibling { return [Node new]; }
- (void)make:(Node **)node { *node = [Node new]; }
@end

@interface Inspector : Relay
@end
@implementation Inspector
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation retainArguments];
    [super forwardInvocation:invocation];
    __unsafe_unretained Node *unretained;
    [invocation getReturnValue:&unretained];
    Node *result = unretained;
    result.name = @"inspected";
}
@end

TEST(properties) {
    @autoreleasepool {
        Node *parent = [Node new], *child = [parent child];
        int captured = 3;
        child.name = [NSString stringWithFormat:@"node %d", captured];
        child.action = ^{ return captured; };
        CHECK_TEXT(child.name, "node 3");
        CHECK_EQ(child.action(), 3);
        @autoreleasepool { CHECK(child.parent == parent); }
        parent = nil;
        CHECK(child.parent == nil);
    }
    CHECK_EQ(alive, 0);
}

TEST(forwarded_results) {
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) Node *node = [Node new];
        Node *relay = new_relay(node), *made;
        Node *child = [relay child], *sibling = [relay newSibling], *copy = [relay copy];
        [relay make:&made];
        CHECK_EQ(alive, 5);
        CHECK(child.parent == node && sibling && copy && made);
    }
    CHECK_EQ(alive, 0);
}

TEST(inspected_result) {
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) Node *node = [Node new];
        Inspector *inspector = [Inspector alloc];
        inspector->subject = (__bridge void *)node;
        CHECK_TEXT([(Node *)inspector child].name, "inspected");
    }
    CHECK_EQ(alive, 0);
}

TEST(weak_proxy_and_literal) {
    __weak id weak, literal = @"a literal too long for a pointer";
    @autoreleasepool {
        id proxy = new_relay(nil);
        weak = proxy;
        CHECK(weak == proxy);
    }
    CHECK(weak == nil && literal != nil);
}
