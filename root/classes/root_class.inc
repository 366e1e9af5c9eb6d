// The methods that NSObject and NSProxy have in common, included in the implementation of each.

#define SIGN -
#include "either_side.inc"
#define SIGN +
#include "either_side.inc"

+ (void)initialize {}

+ (id)alloc { return _objc_rootAlloc(self); }
+ (id)allocWithZone:(NSZone *)zone { return _objc_rootAllocWithZone(self, (void *)zone); }
- (void)dealloc { _objc_rootDealloc(self); }

// Lets the runtime count without a message, for every subclass that does not override the next three.
- (void)_ARCCompliantRetainRelease {}
- (id)retain { return _objc_rootRetain(self); }
- (oneway void)release { _objc_rootRelease(self); }
- (id)autorelease { return _objc_rootAutorelease(self); }
- (NSUInteger)retainCount { return _objc_rootRetainCount(self); }
- (BOOL)retainWeakReference { return _objc_rootTryRetain(self); }
- (BOOL)allowsWeakReference { return !_objc_rootIsDeallocating(self); }
UNCOUNTED(+)

- (Class)class { return object_getClass(self); }
+ (Class)class { return self; }
- (Class)superclass { return class_getSuperclass([self class]); }
+ (Class)superclass { return class_getSuperclass(self); }

+ (BOOL)isProxy { return NO; }
+ (BOOL)isKindOfClass:(Class)cls { return objc_root_inherits(object_getClass(self), cls); }
+ (BOOL)isMemberOfClass:(Class)cls { return object_getClass(self) == cls; }
+ (BOOL)isSubclassOfClass:(Class)cls { return objc_root_inherits(self, cls); }
+ (BOOL)conformsToProtocol:(Protocol *)protocol { return class_conformsToProtocol(self, protocol); }
+ (BOOL)respondsToSelector:(SEL)selector { return class_respondsToSelector(object_getClass(self), selector); }
+ (BOOL)instancesRespondToSelector:(SEL)selector { return class_respondsToSelector(self, selector); }

+ (BOOL)resolveInstanceMethod:(SEL)selector { return NO; }
+ (BOOL)resolveClassMethod:(SEL)selector { return NO; }

- (NSString *)description {
  return [NSString stringWithFormat:@"<%s: %p>", class_getName([self class]), (void *)self];
}
+ (NSString *)description { return NSStringFromClass(self); }
