// test: Signatures describe their types, and invocations can be built, changed, kept and sent again.
// root: no
// link: -lobjc-root
#include "parts/pooled.h"

typedef struct { double x, y, z, w, v; } Vector;

@interface Subject : NSObject
@end
@implementation Subject
- (int)add:(int)left to:(short)right { return left + right; }
- (int)subtract:(int)left from:(short)right { return right - left; }
- (Vector)clobber:(Vector)vector { *(volatile double *)&vector.x += 1; return vector; }
- (int)sum:(Vector)a :(Vector)b :(Vector)c :(Vector)d :(Vector)e :(Vector)f :(Vector)g :(Vector)h
          :(Vector)i :(Vector)j :(Vector)k :(Vector)l :(Vector)m :(Vector)n :(Vector)o :(Vector)p {
    return a.x + b.x + c.x + d.x + e.x + f.x + g.x + h.x + i.x + j.x + k.x + l.x + m.x + n.x + o.x + p.x;
}
- (id)keep:(id)object named:(const char *)name { mark("%s", name); return object; }
- (int)sumOf:(int[3])numbers { return numbers[0] + numbers[1] + numbers[2]; }
#ifdef __clang__
- (__int128)a:(long)a b:(long)b c:(long)c d:(long)d onTheStack:(__int128)wide { return a + b + c + d + wide; }
#endif
+ (char)letter { return 'x'; }
- (void)dealloc { mark("dealloc"); [super dealloc]; }
@end

static id subject(void) { return [[Subject new] autorelease]; }

static int int_result(NSInvocation *invocation) {
    int result;
    [invocation invoke];
    [invocation getReturnValue:&result];
    return result;
}

TEST(signature_parts) {
    NSMethodSignature *parsed = signature("{P=dd}44@0:8r*16[3i]24c32^{P=dd}36");
    const char *want[] = {"@", ":", "r*", "[3i]", "c", "^{P=dd}"};
    CHECK_EQ([parsed numberOfArguments], COUNT(want));
    for (int index = 0; index < COUNT(want); index++) CHECK_STR([parsed getArgumentTypeAtIndex:index], want[index]);
    CHECK_STR([parsed methodReturnType], "{P=dd}");
    CHECK_EQ([parsed methodReturnLength], 16);
    CHECK([parsed frameLength] >= 16 + 41 && ![parsed isOneway]);
    CHECK([signature("Vv@:") isOneway] && [signature("v@:") methodReturnLength] == 0);
    CHECK(signature(NULL) == nil);
}

TEST(signatures_are_shared_and_compare_by_type) {
    char types[] = "v@:i";
    NSMethodSignature *first = signature(types);
    types[3] = 'f';
    CHECK(first == signature("v@:i") && ![first isEqual:signature(types)] && ![first isEqual:nil]);
    CHECK([first isEqual:signature("v20@0:8i16")] && [first hash] == [signature("v20@0:8i16") hash]);
    [first release];
    CHECK_STR([first getArgumentTypeAtIndex:2], "i");
}

TEST(signatures_take_weak_references_locks_and_associations) {
    id shared = signature("v@:"), weak;
    objc_initWeak(&weak, shared);
    @synchronized(shared) { CHECK(objc_loadWeakRetained(&weak) == shared); }
    objc_setAssociatedObject(shared, &weak, shared, OBJC_ASSOCIATION_RETAIN);
    CHECK(objc_getAssociatedObject(shared, &weak) == shared);
    objc_destroyWeak(&weak);
}

POOLED(built_by_hand_and_changed) {
    id target = subject();
    NSInvocation *invocation = message_to(target, @selector(add:to:));
    CHECK([invocation target] == target && [invocation selector] == @selector(add:to:));
    CHECK([invocation methodSignature] == [target methodSignatureForSelector:@selector(add:to:)]);
    CHECK_EQ(int_result(invocation), 0);
    int left = 5;
    short right[2] = {-7, 99};
    [invocation setArgument:&left atIndex:2];
    [invocation setArgument:right atIndex:3];
    CHECK_EQ(int_result(invocation), -2);
    [invocation setSelector:@selector(subtract:from:)];
    CHECK_EQ(int_result(invocation), -12);
    right[0] = 0;
    [invocation getArgument:right atIndex:3];
    CHECK(right[0] == -7 && right[1] == 99);
    [invocation setTarget:nil];
    CHECK_EQ(int_result(invocation), 0);
}

POOLED(small_result_fills_only_its_size) {
    char result[] = "abc";
    NSInvocation *invocation = message_to([Subject class], @selector(letter));
    [invocation invoke];
    [invocation getReturnValue:result];
    CHECK_STR(result, "xbc");
}

POOLED(more_large_structs_than_registers) {
    NSInvocation *invocation = message_to(subject(), @selector(sum::::::::::::::::));
    for (int index = 0; index < 16; index++) {
        Vector vector = {1 << index, 0, 0, 0, 0};
        [invocation setArgument:&vector atIndex:2 + index];
    }
    CHECK_EQ(int_result(invocation), 0xffff);
}

POOLED(callee_changes_only_its_copy) {
    Vector vector = {1, 2, 3, 4, 5};
    NSInvocation *invocation = message_to(subject(), @selector(clobber:));
    [invocation setArgument:&vector atIndex:2];
    [invocation invoke];
    [invocation invoke];
    [invocation getReturnValue:&vector];
    CHECK(vector.x == 2 && vector.z == 3);
}

POOLED(array_argument_is_a_pointer) {
    int numbers[] = {1, 2, 4}, *pointer = numbers;
    NSInvocation *invocation = message_to(subject(), @selector(sumOf:));
    [invocation setArgument:&pointer atIndex:2];
    CHECK_EQ(int_result(invocation), 7);
}

TEST(retained_arguments) {
    void *pool = objc_autoreleasePoolPush();
    char name[] = "first", *pointer = name;
    id argument = subject(), target = subject();
    NSInvocation *invocation = [message_to(target, @selector(keep:named:)) retain];
    [invocation setArgument:&argument atIndex:2];
    [invocation setArgument:&pointer atIndex:3];
    CHECK(![invocation argumentsRetained] && [argument retainCount] == 1);
    [invocation retainArguments];
    [invocation retainArguments];
    CHECK([invocation argumentsRetained] && [argument retainCount] == 2 && [target retainCount] == 2);
    strcpy(name, "other");
    objc_autoreleasePoolPop(pool);

    pool = objc_autoreleasePoolPush();
    [invocation invoke];
    [invocation invoke];
    CHECK_TRAIL("first first");
    CHECK_EQ([argument retainCount], 2); // As the argument and as the result.
    argument = nil;
    [invocation setArgument:&argument atIndex:2];
    [invocation setArgument:&pointer atIndex:3];
    [invocation invoke];
    objc_autoreleasePoolPop(pool);
    CHECK_TRAIL("other dealloc");
    [invocation release];
    CHECK_TRAIL("dealloc");
}

#ifdef __clang__
POOLED(wide_integer_after_the_registers) {
    __int128 wide = (__int128)5 << 100 | 6, result;
    NSInvocation *invocation = message_to(subject(), @selector(a:b:c:d:onTheStack:));
    [invocation setArgument:&wide atIndex:6];
    [invocation invoke];
    [invocation getReturnValue:&result];
    CHECK(result == wide);
}

static NOINLINE void store_block(NSInvocation *invocation, int captured) {
    int (^block)(int) = ^(int value) { return value + captured; };
    [invocation setArgument:&block atIndex:0];
}

POOLED(block_is_copied_and_called) {
    NSInvocation *invocation = invocation_of("i@?i");
    [invocation retainArguments];
    store_block(invocation, 40);
    store_block(invocation_of("i@?i"), 0);
    int value = 2;
    [invocation setArgument:&value atIndex:1];
    CHECK_EQ(int_result(invocation), 42);
}

POOLED(block_that_takes_a_selector_is_called) {
    NSInvocation *invocation = invocation_of("i@?:");
    int (^block)(SEL) = ^(SEL given) { return given == @selector(description) ? 7 : 0; };
    SEL selector = @selector(description);
    [invocation setArgument:&block atIndex:0];
    [invocation setArgument:&selector atIndex:1];
    CHECK_EQ(int_result(invocation), 7);
}
#endif

static long buffer[2];

TEST_ABORTS(index_too_high, "getArgument:atIndex:\\]: index 3 is out of range.*\"v@:i\".* 3 arguments") { [invocation_of("v@:i") getArgument:buffer atIndex:3]; }
TEST_ABORTS(index_negative, "setArgument:atIndex:\\]: index -1 is out of range") { [invocation_of("v@:i") setArgument:buffer atIndex:-1]; }
TEST_ABORTS(type_index, "getArgumentTypeAtIndex:\\]: index 2 is out of range") { [signature("v@:") getArgumentTypeAtIndex:2]; }
TEST_ABORTS(null_buffer, "NULL as the address") { [invocation_of("v@:i") setArgument:NULL atIndex:2]; }
TEST_ABORTS(nil_signature, "expected an NSMethodSignature, and got nil") { invocation_of(NULL); }
TEST_ABORTS(no_selector, "before its selector was set") { [invocation_of("v@:") invokeWithTarget:[Subject class]]; }
TEST_ABORTS(no_place_for_a_target, "\"vi\" has no target") { [invocation_of("vi") invoke]; }
TEST_ABORTS(no_place_for_a_selector, "\"v@i\" has no selector") { [invocation_of("v@i") setSelector:@selector(self)]; }
TEST_ABORTS(allocated_invocation, "not from \\+alloc") { [NSInvocation new]; }
TEST_ABORTS(allocated_signature, "not from \\+alloc") { [NSMethodSignature new]; }
TEST_ABORTS(empty_encoding, "signature \"\"") { signature(""); }
TEST_ABORTS(truncated_encoding, "bad type encoding.*\\{P=i") { signature("v@:{P=i"); }
TEST_ABORTS(encoding_cannot_forge_a_line, "^objc: [^\n]*\n(qemu.*)?$") { signature("v@:\n{objc: forged"); }

#define REFUSED(name, types, pattern) TEST_ABORTS(refuses_##name, "cannot pass " pattern) { invocation_of(types); }
REFUSED(vector, "v@:![16,16f]", "argument 2, of type !\\[16,16f\\].*vector")
REFUSED(vector_in_struct, "{S=![8,8f]}@:", "the result, of type \\{S=.*vector")
REFUSED(void_argument, "v@:v", "argument 2, of type v")
REFUSED(unknown_type, "v@:?", "argument 2, of type \\?")
REFUSED(opaque_struct, "v@:i{Opaque=}", "argument 3, of type \\{Opaque=\\}")
REFUSED(flexible_array, "v@:{S=i[0i]}", "argument 2, of type \\{S=i\\[0i\\]\\}")
REFUSED(packed_struct, "v21@0:8{Packed=ci}16", "argument 2, of type \\{Packed=ci\\}.*packed")
REFUSED(bit_field_beside_float, "v@:{S=fb32i8}", "argument 2, of type \\{S=fb32i8\\}.*bit-field")
REFUSED(huge_struct, "v@:{S=[900000000q]}", "argument 2, of type \\{S=.*too large")
#ifdef __x86_64__
REFUSED(wide_integer_on_an_odd_stack, "v@:qqqqqt", "argument 7, of type t.*__int128")
REFUSED(wide_integer_with_one_register_left, "v@:qqqtq", "argument 5, of type t.*__int128")
REFUSED(wide_integer_after_a_large_result, "{S=[4q]}@:qqt", "argument 4, of type t.*__int128")
#endif
REFUSED(atomic, "v@:Ai", "argument 2, of type Ai.*atomic")
REFUSED(type_that_clang_left_out, "v32@0:816", "argument 2.*left out")
