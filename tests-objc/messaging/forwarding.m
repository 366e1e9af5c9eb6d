// test: An unresolved message goes to a forwarding target, then full forwarding, then -doesNotRecognizeSelector:.
// plugin: parts/hook_plugin.m
#include "test.h"

#include <setjmp.h>

typedef struct { long word[5]; } Big;

@interface Root (Promised)
+ (long)number;
- (long)number;
- (Big)big:(long)n;
@end

@interface Worker : Root { @public long number; } @end
@implementation Worker
- (long)number { return number; }
- (Big)big:(long)n { return (Big){{n, number}}; }
@end

static id worker(long number) {
    Worker *made = [Worker make];
    made->number = number;
    return made;
}

static id class_target;

@interface Relay : Root { @public id target; } @end
@implementation Relay
+ (id)forwardingTargetForSelector:(SEL)sel { return class_target; }
- (id)forwardingTargetForSelector:(SEL)sel {
    mark("target");
    return target;
}
@end

static Relay *relay_to(id target) {
    Relay *made = [Relay make];
    made->target = target;
    return made;
}

TEST(target_is_asked_on_every_send) {
    Relay *relay = relay_to(worker(1));
    CHECK_EQ([relay number], 1);
    relay->target = worker(2);
    CHECK_EQ([relay number], 2);
    CHECK_EQ([relay big:7].word[1], 2);
    CHECK_TRAIL("target target target");
    CHECK(!class_respondsToSelector([Relay class], @selector(number)));
}

TEST(target_of_a_class) {
    class_target = worker(3);
    CHECK_EQ([Relay number], 3);
}

TEST(chain_of_targets) { CHECK_EQ([relay_to(relay_to(relay_to(worker(4)))) big:1].word[1], 4); }

TEST(forwarding_imp_holds_no_state) {
    Relay *first = relay_to(worker(1)), *second = relay_to(worker(2));
    IMP imps[] = {objc_msg_lookup(first, @selector(number)), class_getMethodImplementation([Relay class], @selector(big:)),
                  class_getMethodImplementation([Root class], @selector(other)), (IMP)_objc_msgForward};
    CHECK_TRAIL("");
    for (int i = 0; i < COUNT(imps); i++) {
        CHECK_EQ(((long (*)(id, SEL))imps[i])(second, @selector(number)), 2);
        Big big = ((Big (*)(id, SEL, long))imps[i])(first, @selector(big:), 9);
        CHECK(big.word[0] == 9 && big.word[1] == 1);
    }
}

TEST(forwarding_imp_as_a_method) {
    Class cls = new_class([Relay class]);
    class_addMethod(cls, @selector(number), (IMP)_objc_msgForward, LONG_METHOD);
    class_addMethod(cls, @selector(big:), (IMP)_objc_msgForward_stret, "{?=[5q]}@:q");
    Relay *relay = [cls make];
    relay->target = worker(6);
    CHECK([relay number] == 6 && [relay big:1].word[1] == 6);
}

static long handler(id self, SEL _cmd) {
    mark("handler(%s)", sel_getName(_cmd));
    return (long)self;
}
static Big struct_handler(id self, SEL _cmd, long n) { return (Big){{n, (long)self}}; }

TEST(nil_or_self_goes_on_to_the_handler) {
    objc_setForwardHandler(handler, struct_handler);
    Relay *relay = relay_to(nil);
    CHECK_EQ([relay number], relay);
    relay->target = relay;
    CHECK_EQ([relay number], relay);
    CHECK_TRAIL("target handler(number) target handler(number)");
#ifdef __x86_64__ // arm64 has one handler for both
    Big big = [relay big:8];
    CHECK(big.word[0] == 8 && big.word[1] == (long)relay);
#endif
}

static IMP declining_lookup(id receiver, SEL sel) { return mark("lookup"), (IMP)NULL; }
static IMP forward2(id receiver, SEL sel) { return mark("forward2"), imp_returning(receiver ? 22 : 0); }
static IMP forward1(SEL sel) { return mark("forward"), imp_returning(21); }
static IMP declining_forward2(id receiver, SEL sel) { return mark("forward2"), (IMP)NULL; }

TEST(order_of_the_hooks) {
    Relay *relay = relay_to(nil);
    CHECK(objc_setForwardLookup_np(declining_lookup) == NULL);
    __objc_msg_forward2 = declining_forward2;
    __objc_msg_forward = forward1;
    CHECK_EQ([relay number], 21);
    CHECK_TRAIL("target lookup forward2 forward");
    CHECK(objc_setForwardLookup_np(NULL) == declining_lookup);
}

TEST(hook_answer_is_not_cached) {
    __objc_msg_forward2 = forward2;
    Root *object = [Root make];
    CHECK([object number] == 22 && [object number] == 22);
    CHECK_TRAIL("forward2 forward2");
}

TEST(target_comes_before_a_foundation) {
    __objc_msg_forward2 = forward2;
    CHECK_EQ([relay_to(worker(5)) number], 5);
    CHECK_TRAIL("target");
}

static struct objc_slot *forward3(id receiver, SEL sel) {
    static struct objc_slot slot;
    slot.method = imp_returning(33);
    return &slot;
}

TEST(slot_hook) {
    __objc_msg_forward3 = forward3;
    CHECK_EQ([(Root *)[Root make] number], 33);
}

static id proxy_answer;
static int proxy_adds;
static id proxy_lookup(id receiver, SEL sel) {
    mark("proxy");
    if (proxy_adds) class_addMethod([Root class], sel, imp_returning(44), LONG_METHOD);
    return proxy_answer;
}

TEST(proxy_hook_replaces_the_receiver) {
    objc_proxy_lookup = proxy_lookup;
    proxy_answer = worker(7);
    Root *object = [Root make];
    CHECK([object number] == 7 && [object big:1].word[1] == 7);
}

TEST(proxy_hook_retries_only_if_a_method_appeared) {
    objc_proxy_lookup = proxy_lookup;
    __objc_msg_forward2 = forward2;
    Root *object = proxy_answer = [Root make];
    CHECK_EQ([object number], 22);
    CHECK_TRAIL("proxy forward2");
    proxy_adds = 1;
    CHECK_EQ([object number], 44);
    CHECK_TRAIL("proxy");
}

static IMP typed_hook(id receiver, SEL sel) { return mark("%s", sel_getType_np(sel)), imp_returning(1); }

TEST(c_hooks_keep_the_typed_selector) {
    __objc_msg_forward2 = typed_hook;
    SEND(relay_to(nil), sel_registerTypedName_np("number", "Q16@0:8"));
    CHECK_TRAIL("target Q16@0:8");
}

@interface Orphan : Root @end
@implementation Orphan
- (long)number { return [super number] + 1; }
@end

TEST(missing_super_method_forwards) {
    __objc_msg_forward2 = forward2;
    CHECK_EQ([(Root *)[Orphan make] number], 23);
}

static jmp_buf escape;

@interface Comparer : Root @end
@implementation Comparer
+ (BOOL)resolveInstanceMethod:(SEL)sel { return mark("resolve=%d", sel == @selector(number)), NO; }
+ (BOOL)resolveClassMethod:(SEL)sel { return mark("+resolve=%d", sel == @selector(number)), NO; }
+ (id)forwardingTargetForSelector:(SEL)sel { return mark("+target=%d", sel == @selector(number)), nil; }
- (id)forwardingTargetForSelector:(SEL)sel { return mark("target=%d", sel == @selector(number)), nil; }
+ (void)doesNotRecognizeSelector:(SEL)sel { mark("+unknown=%d", sel == @selector(number)), longjmp(escape, 1); }
- (void)doesNotRecognizeSelector:(SEL)sel { mark("unknown=%d", sel == @selector(number)), longjmp(escape, 1); }
@end

TEST(hooks_can_compare_selectors_by_address) {
    if (!setjmp(escape)) [(Root *)[Comparer make] number];
    CHECK_TRAIL("resolve=1 target=1 unknown=1");
    if (!setjmp(escape)) [Comparer number];
    CHECK_TRAIL("+resolve=1 +target=1 +unknown=1");
}

TEST(so_can_hooks_in_another_image) {
    load_plugin("hook_plugin");
    objc_setForwardHandler(handler, NULL);
    [(Root *)[objc_getClass("PluginComparer") make] number];
    CHECK_TRAIL("resolve=1 target=1 handler(number)");
}

TEST(registered_name_is_the_first_loaded_selector) {
    load_plugin("hook_plugin");
    CHECK(sel_registerName("neverSent") == @selector(neverSent));
}

TEST_ABORTS(unrecognized_by_an_instance, "^-\\[Relay number\\]: unrecognized selector sent to instance 0x[0-9a-f]+\n") {
    [relay_to(nil) number];
}

TEST_ABORTS(unrecognized_by_a_class, "^\\+\\[Root number\\]: unrecognized selector sent to class 0x[0-9a-f]+\n") {
    [Root number];
}

TEST_ABORTS(unrecognized_by_the_target, "^-\\[Root big:\\]: unrecognized") { [relay_to([Root make]) big:1]; }

static void ignore(id self, SEL _cmd, SEL sel) {}

TEST_ABORTS(returning_from_does_not_recognize_is_fatal, "Root number") {
    class_addMethod([Root class], @selector(doesNotRecognizeSelector:), (IMP)ignore, "v@::");
    [(Root *)[Root make] number];
}
