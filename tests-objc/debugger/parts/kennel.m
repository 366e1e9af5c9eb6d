// A program to debug: it sends a message through each of the runtime's assembly entry points.
#include "test.h"

typedef struct { long word[6]; } Big;

@interface Dog : Root
- (long)bark:(id)target with:(SEL)selector as:(Class)kind;
- (Big)weight;
- (long double)age;
- (void)sleep;
@end
@interface Dog (Tricks)
- (void)rollOver;
@end
@interface Puppy : Dog
@end
@interface Owner : Root
@end

@implementation Dog
+ (void)initialize {}
+ (void)breed {}
- (long)bark:(id)target with:(SEL)selector as:(Class)kind { return target != nil; }
- (Big)weight { return (Big){{1}}; }
- (long double)age { return 2; }
- (void)sleep {}
@end

@implementation Dog (Tricks)
- (void)rollOver {}
@end

@implementation Puppy
@end

static Dog *dog;
@implementation Owner
- (id)forwardingTargetForSelector:(SEL)selector { return dog; }
@end

// The script steps through all that each send runs before it returns here.
static void send_everything(id puppy, id owner, id tagged, SEL sleep, SEL weight, IMP block_imp) {
    void (*send)(id, SEL) = (void (*)(id, SEL))objc_msgSend;
    struct objc_super super = {puppy, object_getClass(dog)};
    for (int warm = 0; warm < 2; warm++) {
        send(puppy, sleep);
        send(nil, sleep);
        send(tagged, sleep);
        send(owner, sleep);
        ((void (*)(struct objc_super *, SEL))objc_msgSendSuper)(&super, sleep);
        ((void (*)(id, Method))method_invoke)(puppy, class_getInstanceMethod(super.super_class, sleep));
        ((void (*)(id, Method))method_invoke)(nil, NULL);
        ((Big (*)(id, SEL))objc_msgSend_stret)(puppy, weight);
        ((Big (*)(id, SEL))objc_msgSend_stret)(owner, weight);
        ((long double (*)(id, SEL))objc_msgSend_fpret)(nil, sleep);
        if (block_imp) ((void (*)(id, SEL))block_imp)(puppy, sleep);
    }
}

id tagged, no_object, bad_object = (id)8;
IMP block_imp;

int main(void) {
    dog = [Dog make];
    Puppy *puppy = [Puppy make];
    CHECK(objc_registerSmallObjectClass_np(new_class([Dog class]), 5));
    tagged = (id)(uintptr_t)0x15;
    [Dog breed];
    [puppy bark:dog with:@selector(dealloc) as:[Puppy class]];
    [dog rollOver];
    [puppy age];
#ifdef __BLOCKS__
    block_imp = imp_implementationWithBlock((id)^(id self) {});
#endif
    send_everything(puppy, [Owner make], tagged, @selector(sleep), @selector(weight), block_imp);
    return 0;
}
