// test: Blocks copy and release what they capture, and are objects with no Foundation present.
// only: clang
#include "test.h"

#include <Block.h>
#include <Block_private.h>

typedef int (^Counter)(void);

NOINLINE static Counter counter_from(int start) {
    __block int next = start;
    return Block_copy(^{ return next++; });
}

TEST(copy_outlives_its_frame) {
    Counter first = counter_from(10), second = counter_from(20);
    CHECK(first() == 10 && second() == 20 && first() == 11 && Block_copy(first) == first);
    Block_release(first);
    CHECK_EQ(first(), 12);
    Block_release(first);
    Block_release(second);
}

TEST(global_block_is_never_counted) {
    Counter global = ^{ return 1; };
    CHECK(Block_copy(global) == global && objc_retain((id)global) == (id)global);
    for (int i = 0; i < 3; i++) Block_release(global), objc_release((id)global);
    CHECK_EQ(global(), 1);
}

TEST(variable_is_shared_by_the_frame_and_every_copy) {
    __block int shared = 0;
    Counter stack = ^{ return ++shared; }, first = Block_copy(stack), second = Block_copy(stack);
    CHECK(first != second && first() == 1 && second() == 2 && stack() == 3 && ++shared == 4);
    Block_release(first);
    Block_release(second);
    CHECK_EQ(stack(), 5);
}

TEST(captured_objects_and_blocks) {
    Root *object = [Root new];
    __block Root *not_retained = [Root make];
    Counter inner = ^{ return (int)IS_ALIVE(object); };
    Counter outer = Block_copy(^{ return inner() + IS_ALIVE(not_retained); });
    [object release];
    CHECK(outer() == 2 && object_getRetainCount_np(not_retained) == 1);
    Block_release(outer);
    CHECK_EQ(deaths, 1);
}

TEST(aligned_captures) {
    long double value = 1.5L;
    __block long double variable = 2;
    Counter block = Block_copy(^{ return (int)((uintptr_t)&value % 16 + (uintptr_t)&variable % 16 + value * variable); });
    CHECK_EQ(block(), 3);
    Block_release(block);
}

TEST(signature) {
    double (^block)(int) = ^(int n) { return 1.0; };
    CHECK(_Block_has_signature(block));
    CHECK_STR(_Block_signature(block), "d12@?0i8");
    CHECK_STR(block_getType_np(block), "d12@?0i8");
}

@interface Root (Copying)
- (id)copy;
@end

TEST(blocks_take_messages) {
    Root *object = [Root new];
    id stack = (id)^{ return (int)IS_ALIVE(object); }, heap = [stack copy];
    [object release];
    CHECK(heap != stack && [stack retain] == stack && [heap retain] == heap && [heap copy] == heap);
    CHECK(object_getClass(stack) == (Class)_NSConcreteStackBlock && object_getClass(heap) == (Class)_NSConcreteMallocBlock);
    [stack release];
    [heap release];
    objc_release(heap);
    void *pool = objc_autoreleasePoolPush();
    CHECK(((Counter)[heap autorelease])());
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(deaths, 1);
}

@interface Button : Root { Counter action; }
@property(copy) Counter action;
@end
@implementation Button
@synthesize action;
@end

TEST(copy_property) {
    Button *button = [Button make];
    void *pool = objc_autoreleasePoolPush();
    for (int i = 0; i < 2; i++) button.action = ^{ return i; };
    CHECK_EQ(button.action(), 1);
    button.action = NULL;
    objc_autoreleasePoolPop(pool);
}

TEST(weak_references_and_associations) {
    id block = (id)counter_from(0), value = [Root new], weak;
    objc_initWeak(&weak, block);
    objc_setAssociatedObject(block, &weak, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
    CHECK(objc_loadWeakRetained(&weak) == block && _Block_tryRetain(block) && !_Block_isDeallocating(block));
    for (int i = 0; i < 3; i++) Block_release(block);
    CHECK(!objc_loadWeakRetained(&weak) && deaths == 1);
    id global = (id)^{};
    CHECK(objc_storeWeak(&weak, global) == global && objc_loadWeakRetained(&weak) == global);
    objc_destroyWeak(&weak);
}

// As GNUstep Base does from +load.
TEST(foundation_adopts_the_block_classes) {
    CHECK(objc_create_block_classes_as_subclasses_of([Root class]));
    CHECK(!objc_create_block_classes_as_subclasses_of([Root class]));
    Class block_class = objc_getClass("_NSBlock");
    CHECK(class_getSuperclass(block_class) == [Root class]);
    class_addMethod(block_class, @selector(added), imp_returning(5), LONG_METHOD);
    id heap = (id)counter_from(0), global = (id)^{};
    CHECK(SEND(heap, @selector(added)) == 5 && SEND(global, @selector(added)) == 5 && [heap self] == heap);
    objc_release(objc_retain(heap));
    SEND(heap, @selector(retain));
    SEND(heap, @selector(release));
    CHECK_EQ(((Counter)heap)(), 0);
    Block_release(heap);
}

TEST(copies_keep_wide_alignment) {
    typedef struct { _Alignas(64) int value; } Wide;
    uintptr_t (^copies[8])(void);
    for (int i = 0; i < 8; i++) {
        Wide captured = {i};
        __block Wide shared = {i};
        copies[i] = Block_copy(^{
            const void *volatile places[] = {&captured, &shared};
            return ((uintptr_t)places[0] | (uintptr_t)places[1]) % _Alignof(Wide);
        });
    }
    for (int i = 0; i < 8; i++) {
        CHECK_EQ(copies[i](), 0);
        Block_release(copies[i]);
    }
}
