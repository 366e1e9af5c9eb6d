// The tests' root class, and the helpers that use the runtime. Compiled without ARC, for each ABI.
#include "test.h"

long live_objects, deaths;

static void release_at_exit(int status, void *object) { [(id)object release]; }

@implementation Root
+ (id)alloc {
    Root *object = class_createInstance(self, 0);
    object->canary = ALIVE;
    ADD(live_objects, 1);
    return object;
}
+ (id)new { return [[self alloc] init]; }
+ (id)make {
    id object = [self new];
    on_exit(release_at_exit, object);
    return object;
}
+ (Class)class { return self; }
+ (id)retain { return (id)self; }
+ (void)release {}
+ (id)autorelease { return (id)self; }
- (id)init { return self; }
- (id)self { return self; }
- (void)_ARCCompliantRetainRelease {}
- (id)retain { return objc_retain_fast_np(self); }
- (void)release { objc_release_fast_np(self); }
- (id)autorelease { return objc_autorelease(self); }
- (void)dealloc {
    CHECK_MSG(canary == ALIVE, "-dealloc of a dead object");
    canary = 0;
    ADD(live_objects, -1);
    ADD(deaths, 1);
    object_dispose(self);
}
@end

#define EIGHT(F, a) F(a, 0) F(a, 1) F(a, 2) F(a, 3) F(a, 4) F(a, 5) F(a, 6) F(a, 7)
#define SIXTY_FOUR(F) EIGHT(F, 0) EIGHT(F, 1) EIGHT(F, 2) EIGHT(F, 3) EIGHT(F, 4) EIGHT(F, 5) EIGHT(F, 6) EIGHT(F, 7)
#define DEFINE(a, b) static long constant##a##b(id self, SEL _cmd) { return a * 8 + b; }
#define LIST(a, b) (IMP)constant##a##b,
SIXTY_FOUR(DEFINE)

IMP imp_returning(long value) {
    static const IMP imps[] = {SIXTY_FOUR(LIST)};
    return imps[value % 64];
}

SEL numbered_selector(const char *prefix, long number) {
    char name[80];
    snprintf(name, sizeof name, "%s%ld", prefix, number);
    return sel_registerName(name);
}

Class new_class(Class superclass) {
    static long serial;
    char name[40];
    snprintf(name, sizeof name, "Made%ld", ADD(serial, 1));
    Class made = objc_allocateClassPair(superclass, name, 0);
    CHECK(made);
    objc_registerClassPair(made);
    return made;
}
