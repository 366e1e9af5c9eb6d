// test: A root class written on the _objc_root functions works, and the shortcuts honour every override.
#include "test.h"

ROOT_CLASS @interface Base { Class isa; } @end
@implementation Base
+ (void)_TrivialAllocInit {}
+ (void)initialize { mark("initialize"); }
+ (id)alloc { return _objc_rootAlloc(self); }
+ (id)allocWithZone:(void *)zone { return _objc_rootAllocWithZone(self, zone); }
+ (id)new { return objc_alloc_init(self); }
+ (Class)class { return self; }
- (id)init { return _objc_rootInit(self); }
- (id)self { return self; }
- (Class)class { return object_getClass(self); }
- (void)_ARCCompliantRetainRelease {}
- (id)retain { return _objc_rootRetain(self); }
- (void)release { _objc_rootRelease(self); }
- (id)autorelease { return _objc_rootAutorelease(self); }
- (BOOL)respondsToSelector:(SEL)sel { return class_respondsToSelector(object_getClass(self), sel); }
- (BOOL)isKindOfClass:(Class)wanted {
    Class cls = object_getClass(self);
    while (cls && cls != wanted) cls = class_getSuperclass(cls);
    return cls != Nil;
}
- (void)dealloc { mark("dealloc"), _objc_rootDealloc(self); }
@end

@interface Custom : Base @end
@implementation Custom
+ (id)allocWithZone:(void *)zone { return mark("allocWithZone"), [super allocWithZone:zone]; }
+ (id)new { return mark("new"), [super new]; }
- (id)init { return mark("init"), self; }
- (id)self { return nil; }
- (Class)class { return [Base class]; }
- (BOOL)isKindOfClass:(Class)wanted { return YES; }
- (BOOL)respondsToSelector:(SEL)sel { return YES; }
@end

TEST(life) {
    Base *object = objc_alloc_init(objc_getClass("Base"));
    CHECK_TRAIL("initialize");
    CHECK(_objc_rootRetainCount(object) == 1 && _objc_rootTryRetain(object) && _objc_rootRetainCount(object) == 2);
    CHECK(_objc_rootHash(object) == _objc_rootHash(object) && !_objc_rootIsDeallocating(object));
    void *pool = objc_autoreleasePoolPush();
    _objc_rootAutorelease(object);
    objc_autoreleasePoolPop(pool);
    CHECK(!_objc_rootReleaseWasZero(_objc_rootRetain(object)) && _objc_rootReleaseWasZero(object));
    CHECK(_objc_rootIsDeallocating(object) && !_objc_rootTryRetain(object));
    CHECK_TRAIL("");
    [object dealloc];
}

TEST(shortcuts) {
    id object = objc_opt_new([Base class]);
    CHECK(objc_opt_self(object) == object && objc_opt_class(object) == [Base class] && objc_opt_class([Base class]) == [Base class]);
    CHECK(objc_opt_isKindOfClass(object, [Base class]) && !objc_opt_isKindOfClass(object, [Custom class]));
    CHECK(objc_opt_respondsToSelector(object, @selector(init)) && !objc_opt_respondsToSelector(object, @selector(absent)));
    objc_release(object);
}

TEST(shortcuts_honour_overrides) {
    Class cls = [Custom class];
    take_trail();
    objc_release(objc_alloc(cls));
    objc_release(objc_allocWithZone(cls));
    CHECK_TRAIL("allocWithZone dealloc allocWithZone dealloc");
    id object = objc_opt_new(cls);
    CHECK_TRAIL("new allocWithZone init");
    CHECK(!objc_opt_self(object) && objc_opt_class(object) == [Base class]);
    CHECK(objc_opt_isKindOfClass(object, [Root class]) && objc_opt_respondsToSelector(object, @selector(absent)));
    objc_release(object);
}

static id noisy_init(id self, SEL _cmd) { return mark("init"), self; }
static id noisy_alloc(Class self, SEL _cmd) { return mark("alloc"), class_createInstance(self, 0); }

TEST(later_changes_turn_fast_allocation_off) {
    Class cls = new_class([Base class]);
    objc_release(objc_alloc_init(cls));
    take_trail();
    class_addMethod(cls, @selector(init), (IMP)noisy_init, "@@:");
    objc_release(objc_alloc_init(cls));
    CHECK_TRAIL("init dealloc");
    method_setImplementation(class_getClassMethod([Base class], @selector(alloc)), (IMP)noisy_alloc);
    objc_release(objc_alloc_init(cls));
    CHECK_TRAIL("alloc init dealloc");
}

TEST(class_that_did_not_opt_in_gets_its_messages) {
    id object = objc_alloc_init([Root class]);
    CHECK(IS_ALIVE(object));
    objc_release(object);
}
