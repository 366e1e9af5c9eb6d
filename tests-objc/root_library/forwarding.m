// test: The last rescue runs after the others, in order, for instances and classes, with selectors that compare by ==.
// root: no
// link: -lobjc-root
// library: parts/sender.m
#include "parts/relay.h"
#include "parts/sender.h"

#define SEEN(hook, sel) mark(hook "%s", (sel) == @selector(twice:) ? "" : "(other)")
#define HOOKS(sign, side) \
    sign(id) forwardingTargetForSelector:(SEL)selector { \
        SEEN(side "target", selector); \
        return [super forwardingTargetForSelector:selector]; \
    } \
    sign(NSMethodSignature *) methodSignatureForSelector:(SEL)selector { \
        SEEN(side "signature", selector); \
        return types ? signature(types) : [super methodSignatureForSelector:selector]; \
    } \
    sign(void) forwardInvocation:(NSInvocation *)invocation { \
        SEEN(side "invocation", [invocation selector]); \
        CHECK([invocation target] == self); \
        if (!handle) return [super forwardInvocation:invocation]; \
        handle(invocation); \
    } \
    sign(void) doesNotRecognizeSelector:(SEL)selector { \
        SEEN(side "unrecognized", selector); \
        @throw self; \
    }

static void doubles(NSInvocation *invocation) {
    int value;
    [invocation getArgument:&value atIndex:2];
    value *= 2;
    [invocation setReturnValue:&value];
}
static void ignores(NSInvocation *UNUSED invocation) {}
static void throws(NSInvocation *invocation) { @throw [invocation target]; }

static const char *types = "i@:i";
static void (*handle)(NSInvocation *) = doubles;

@interface Rescuer : NSObject
@end
@implementation Rescuer
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    SEEN("resolve", selector);
    return [super resolveInstanceMethod:selector];
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    SEEN("+resolve", selector);
    return [super resolveClassMethod:selector];
}
HOOKS(-, "")
HOOKS(+, "+")
@end

typedef struct { long words[5]; } Large;

@interface Worker : NSObject
@end
@implementation Worker
- (int)twice:(int)value { return 2 * value; }
- (Large)large:(long)seed { return (Large){{seed, 1, 2, 3, seed + 4}}; }
- (long)sumTo:(long)limit through:(id)relay { return limit ? limit + [relay sumTo:limit - 1 through:relay] : 0; }
- (void)fail { @throw self; }
@end

static id rescuer(void) { return [[Rescuer new] autorelease]; }
static id relay(void) { return [new_relay([[Worker new] autorelease]) autorelease]; }

static BOOL send_throws(id receiver) {
    @try {
        send_twice(receiver, 1);
    } @catch (id thrown) {
        return thrown == receiver;
    }
    return NO;
}

POOLED(order_and_one_resolution) {
    id object = rescuer();
    CHECK_EQ(send_twice(object, 21), 42);
    CHECK_TRAIL("resolve target signature invocation");
    CHECK_EQ([object twice:4], 8);
    CHECK_TRAIL("target signature invocation");
}

POOLED(class_side) {
    CHECK_EQ(send_twice([Rescuer class], 21), 42);
    CHECK_TRAIL("+resolve +target +signature +invocation");
}

POOLED(nil_signature) {
    types = NULL;
    CHECK(send_throws(rescuer()));
    CHECK_TRAIL("resolve target signature unrecognized");
    CHECK(send_throws([Rescuer class]));
    CHECK_TRAIL("+resolve +target +signature +unrecognized");
}

POOLED(invocation_left_to_the_root_class) {
    handle = NULL;
    CHECK(send_throws(rescuer()));
    CHECK_TRAIL("resolve target signature invocation unrecognized");
}

TEST_ABORTS(no_rescue, "^-\\[NSObject twice:\\]: unrecognized selector sent to instance 0x") { send_twice([NSObject new], 1); }
TEST_ABORTS(no_rescue_of_a_class, "^\\+\\[NSObject twice:\\]: unrecognized selector sent to class 0x") { send_twice([NSObject class], 1); }

POOLED(result_starts_as_zero) {
    handle = ignores;
    CHECK_EQ(send_twice(rescuer(), 5), 0);
    types = "v@:"; // How programs swallow any message.
    CHECK_EQ(send_twice(rescuer(), 5), 0);
}

POOLED(exceptions_pass_through) {
    handle = throws;
    CHECK(send_throws(rescuer()));
    @try {
        [relay() fail];
        FAIL("no exception");
    } @catch (Worker *thrown) {
        CHECK([thrown isMemberOfClass:[Worker class]]);
    }
}

POOLED(nested_and_chained) {
    id inner = relay(), outer = [new_relay(inner) autorelease];
    CHECK_EQ([outer sumTo:100 through:outer], 5050);
    Large large = [outer large:7];
    CHECK(large.words[0] == 7 && large.words[4] == 11);
}

POOLED(kept_implementation) {
    IMP forwards = [Rescuer instanceMethodForSelector:@selector(twice:)];
    CHECK_EQ(((int (*)(id, SEL, int))(void (*)(void))forwards)(relay(), @selector(twice:), 8), 16);
}

POOLED(method_replaced_by_forwarding) {
    class_addMethod([Rescuer class], @selector(twice:), (IMP)_objc_msgForward, "i@:i");
    types = NULL;
    CHECK_EQ(send_twice(rescuer(), 3), 6);
    CHECK_TRAIL("target signature invocation");
}

static NSInvocation *deferred;
static void defers(NSInvocation *invocation) { deferred = [invocation retain]; }

POOLED(invocation_outlives_the_send) {
    handle = defers;
    send_twice(rescuer(), 9);
    int result;
    [deferred invokeWithTarget:[[Worker new] autorelease]];
    [deferred getReturnValue:&result];
    CHECK_EQ(result, 18);
    [deferred release];
}

static void answers_with_its_own_object(NSInvocation *invocation) {
    id answer = [Worker new];
    [invocation retainArguments];
    [invocation setReturnValue:&answer];
    [answer release];
}

POOLED(retained_result_reaches_the_sender) {
    types = "@@:";
    handle = answers_with_its_own_object;
    id answer = [rescuer() performSelector:sel_registerName("answer")];
    CHECK([answer isMemberOfClass:[Worker class]] && [answer retainCount] == 1);
}

TEST_ABORTS(signature_without_self, "cannot forward -\\[Rescuer twice:\\] with the signature \"ii\": it does not begin with self") {
    types = "ii";
    send_twice([Rescuer new], 1);
}

#ifdef __x86_64__
TEST_ABORTS(signature_without_the_large_result, "cannot forward -\\[Rescuer large:\\].*another kind of result") {
    [(id)[Rescuer new] large:1];
}
#endif

@interface Confused : NSObject
@end
@implementation Confused
- (NSMethodSignature *)methodSignatureForSelector:(SEL)UNUSED selector { return (id)self; }
@end

TEST_ABORTS(answer_is_no_signature, "expected an NSMethodSignature, and got an instance of Confused") { send_twice([Confused new], 1); }
