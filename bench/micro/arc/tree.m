// A whole program: builds a search tree with weak parents, walks it down and up, and lets it die.
#include "fixtures.h"

@interface TreeNode : Root
@property(nonatomic) long key;
@property(nonatomic) TreeNode *left, *right;
@property(nonatomic, weak) TreeNode *parent;
@end

@implementation TreeNode
- (void)insert:(TreeNode *)node {
    bool goesLeft = node.key < self.key;
    TreeNode *child = goesLeft ? self.left : self.right;
    if (child) return [child insert:node];
    if (goesLeft) self.left = node;
    else self.right = node;
    node.parent = self;
}

- (TreeNode *)first { return self.left ? [self.left first] : self; }

- (TreeNode *)successor {
    if (self.right) return [self.right first];
    TreeNode *node = self;
    while (node.parent && node.parent.right == node) node = node.parent;
    return node.parent;
}
@end

CASE("program/tree with weak parents") {
    enum { NODES = 2000 };
    long *keys = shuffled(NODES);
    MEASURE(i) @autoreleasepool {
        TreeNode *root = nil;
        for (long k = 0; k < NODES; k++) {
            TreeNode *node = [[TreeNode alloc] init];
            node.key = keys[k];
            if (root) [root insert:node];
            else root = node;
        }
        long expected = 0;
        for (TreeNode *node = [root first]; node; node = [node successor]) CHECK(node.key == expected++);
        CHECK(expected == NODES);
    }
    CHECK(deallocations == NODES * run->operations);
}
