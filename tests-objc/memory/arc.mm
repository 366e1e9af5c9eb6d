// test: Code compiled with ARC gets the lifetimes that the language promises.
// only: gnustep
// flags: -fobjc-arc
#include "test.h"

#include <string>
#include <vector>

@interface Node : Root { @public id strong; __weak id weak; __unsafe_unretained id unsafe; }
@property Node *next;
@property(weak) Node *parent;
@property(copy) int (^action)(void);
@property std::string text;
@end
@implementation Node
+ (Node *)node { return [self new]; }
@end

TEST(ivars_die_with_their_owner) {
    @autoreleasepool {
        Node *head = [Node new];
        head.next = [Node new];
        head.next.parent = head;
        head.next.next = [Node new];
        CHECK(head.next.parent == head && live_objects == 3);
    }
    CHECK_EQ(live_objects, 0);
}

// The first call goes through the dynamic linker, which a hand-off need not see through.
TEST(returned_object_skips_the_pool) {
    for (int round = 0; round < 2; round++) @autoreleasepool {
        {
            Node *node = [Node node];
            CHECK(IS_ALIVE(node));
        }
        if (round) CHECK(!live_objects && !objc_arc_autorelease_count_np());
    }
}

static void out_parameter(id __autoreleasing *result) { *result = [Root new]; }

TEST(out_parameter_goes_through_the_pool) {
    @autoreleasepool {
        id result;
        out_parameter(&result);
        result = nil;
        CHECK_EQ(live_objects, 1);
    }
    CHECK_EQ(live_objects, 0);
}

TEST(weak_references_in_a_growing_vector) {
    std::vector<__weak id> references;
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) id object = [Root new];
        @synchronized(object) {
            for (int i = 0; i < 100; i++) references.push_back(object);
        }
        CHECK(references[0] == object && references[99] == object);
    }
    CHECK(!references[0] && !references[99] && deaths == 1);
}

TEST(blocks_capture_strongly_and_weakly) {
    int (^survivor)(void);
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) Node *node = [Node new];
        __weak Node *weak = node;
        __block Root *kept = [Root new];
        node.action = ^{ return (weak != nil) + 2 * IS_ALIVE(kept); };
        survivor = node.action;
        CHECK_EQ(survivor(), 3);
    }
    CHECK_EQ(survivor(), 2);
    survivor = nil;
    CHECK_EQ(live_objects, 0);
}

TEST(atomic_cxx_property) {
    Node *node = [Node new];
    node.text = std::string(100, 'x');
    CHECK(node.text == std::string(100, 'x'));
}

static Ivar ivar(const char *name) { return class_getInstanceVariable([Node class], name); }

TEST(reflection_honours_ownership) {
    __attribute__((objc_precise_lifetime)) Node *node = [Node new];
    @autoreleasepool {
        id first = [Root new], second = [Root new];
        object_setIvar(node, ivar("strong"), first);
        object_setIvar(node, ivar("weak"), second);
        object_setIvar(node, ivar("unsafe"), second);
        CHECK(node->weak == second && object_getIvar(node, ivar("weak")) == second && node->unsafe == second);
    }
    CHECK(deaths == 1 && IS_ALIVE(node->strong) && !node->weak);
}

@interface Pair : Root { @public id strong; __weak id weak; } @end
@implementation Pair @end

TEST(copy_honours_ownership) {
    @autoreleasepool {
        Pair *copy;
        {
            Pair *original = [Pair new];
            original->weak = original->strong = [Root new];
            copy = object_copy(original, 0);
        }
        CHECK(IS_ALIVE(copy->strong) && copy->weak == copy->strong && deaths == 1);
    }
    CHECK_EQ(deaths, 3);
}
