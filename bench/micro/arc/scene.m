// A whole program: animates and draws a scene graph, with protocols, optional methods, atomic properties,
// locks and a renderer that keeps its meshes as associations. Each frame replaces one layer.
#include "fixtures.h"

enum { LAYERS = 16, SHAPES = 18 };

@interface Style : Root
@property long passes;
@end

@implementation Style
@end

@protocol Animated
- (void)advance;
@end

@protocol Drawing
@optional
- (long)vertexCount;
- (BOOL)isHidden;
@end

@interface SceneNode : Root <Drawing>
@property(weak) SceneNode *parent;
@property SceneNode *firstChild, *nextSibling;
@property Style *style;
@property Frame frame;
@end

@implementation SceneNode
- (BOOL)respondsToSelector:(SEL)selector { return class_respondsToSelector(object_getClass(self), selector); }

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    for (Class cls = object_getClass(self); cls; cls = class_getSuperclass(cls))
        if (class_conformsToProtocol(cls, protocol)) return YES;
    return NO;
}

- (Style *)effectiveStyle { return self.style ?: [self.parent effectiveStyle]; }

- (void)addChild:(SceneNode *)child {
    @synchronized(self) {
        child.parent = self;
        child.nextSibling = self.firstChild;
        self.firstChild = child;
    }
}

- (void)removeLastChild {
    @synchronized(self) {
        SceneNode *previous = nil, *last = self.firstChild;
        for (; last.nextSibling; last = last.nextSibling) previous = last;
        if (previous) previous.nextSibling = nil;
        else self.firstChild = nil;
        last.parent = nil;
    }
}

- (void)visit:(void (^)(SceneNode *node))visitor {
    visitor(self);
    if (!self.firstChild) return;
    @synchronized(self) {
        for (SceneNode *child = self.firstChild; child; child = child.nextSibling) [child visit:visitor];
    }
}
@end

@interface Box : SceneNode
@end

@implementation Box
- (long)vertexCount { return 4; }
@end

@interface Sprite : Box <Animated>
@end

@implementation Sprite
- (void)advance {
    Frame frame = self.frame;
    frame.x++;
    self.frame = frame;
}
@end

@interface Guide : SceneNode
@end

@implementation Guide
- (long)vertexCount { return 2; }
- (BOOL)isHidden { return YES; }
@end

@interface Mesh : Root
@property(nonatomic) long vertices;
@end

@implementation Mesh
@end

@interface Renderer : Root
@property(nonatomic) long meshesBuilt, verticesDrawn;
@property(nonatomic) double distance;
@end

@implementation Renderer
- (Mesh *)meshFor:(SceneNode *)node {
    static char key;
    Mesh *mesh = objc_getAssociatedObject(node, &key);
    if (!mesh) {
        mesh = [Mesh new];
        mesh.vertices = [node vertexCount];
        objc_setAssociatedObject(node, &key, mesh, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        self.meshesBuilt++;
    }
    return mesh;
}

- (void)draw:(SceneNode *)scene {
    self.meshesBuilt = self.verticesDrawn = self.distance = 0;
    [scene visit:^(SceneNode *node) {
        if ([node conformsToProtocol:@protocol(Animated)]) [(id<Animated>)node advance];
    }];
    [scene visit:^(SceneNode *node) {
        if (![node respondsToSelector:@selector(vertexCount)]) return;
        if ([node respondsToSelector:@selector(isHidden)] && [node isHidden]) return;
        self.verticesDrawn += [self meshFor:node].vertices * [node effectiveStyle].passes;
        self.distance += node.frame.x;
    }];
}
@end

static Style *style_with_passes(long passes) {
    Style *style = [Style new];
    style.passes = passes;
    return style;
}

// A third each of boxes, sprites and guides. The sprites have a style of their own.
static SceneNode *new_layer(Style *spriteStyle) {
    SceneNode *layer = [SceneNode new];
    for (int s = 0; s < SHAPES / 3; s++) {
        Sprite *sprite = [Sprite new];
        sprite.style = spriteStyle;
        [layer addChild:sprite];
        [layer addChild:[Box new]];
        [layer addChild:[Guide new]];
    }
    return layer;
}

CASE("program/scene graph with protocols, associations and locks") {
    enum { EACH_KIND = SHAPES / 3 };
    Renderer *renderer = [Renderer new];
    SceneNode *scene = [SceneNode new];
    Style *outlined;
    @autoreleasepool {
        scene.style = style_with_passes(1);
        outlined = style_with_passes(2);
        for (int l = 0; l < LAYERS; l++) {
            [scene addChild:new_layer(outlined)];
            [renderer draw:scene];
        }
    }
    MEASURE(i) @autoreleasepool {
        [scene removeLastChild];
        [scene addChild:new_layer(outlined)];
        [renderer draw:scene];
        CHECK(renderer.meshesBuilt == 2 * EACH_KIND && renderer.verticesDrawn == LAYERS * EACH_KIND * 4 * (1 + 2));
        CHECK(renderer.distance == EACH_KIND * LAYERS * (LAYERS + 1) / 2);
    }
    CHECK(deallocations == (1 + SHAPES + 2 * EACH_KIND) * run->operations && scene.firstChild && outlined.passes == 2);
}
