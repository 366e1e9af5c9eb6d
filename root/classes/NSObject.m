#include "logic.h"
#include <objc/objc-abi.h>

// The priority puts this before the classes load, and so before any warning that one is a duplicate.
__attribute__((constructor(101))) static void check_process(void) { objc_root_refuse_foundation(); }

static IMP implementation(id receiver, Class cls, SEL selector) {
  if (!selector) objc_root_reject(receiver, selector);
  return class_getMethodImplementation(cls, selector);
}

EXPORT_TO_OLDER_ABIS(NSObject);
@implementation NSObject
#include "root_class.inc"

+ (void)load {
  static bool loaded; // A subclass's +load may call super.
  if (loaded) return;
  loaded = true;
  objc_root_install_hooks();
  objc_root_adopt_literals();
  objc_create_block_classes_as_subclasses_of(self);
}

// Lets the runtime allocate without a message, unless a subclass overrides +alloc, +allocWithZone: or -init.
+ (void)_TrivialAllocInit {}
+ (id)new { return [[self alloc] init]; }
- (id)init { return self; }

- (id)copy { return [(id<NSCopying>)self copyWithZone:NULL]; }
- (id)mutableCopy { return [(id<NSMutableCopying>)self mutableCopyWithZone:NULL]; }
+ (id)copy { return self; }
+ (id)mutableCopy { return self; }
+ (id)copyWithZone:(NSZone *)zone { return self; }
+ (id)mutableCopyWithZone:(NSZone *)zone { return self; }

// These ask -class, which an object overrides to hide a subclass made at run time.
- (BOOL)isKindOfClass:(Class)cls { return objc_root_inherits([self class], cls); }
- (BOOL)isMemberOfClass:(Class)cls { return [self class] == cls; }
- (BOOL)conformsToProtocol:(Protocol *)protocol { return class_conformsToProtocol([self class], protocol); }
- (BOOL)respondsToSelector:(SEL)selector { return class_respondsToSelector([self class], selector); }
- (BOOL)isProxy { return NO; }

- (IMP)methodForSelector:(SEL)selector { return implementation(self, object_getClass(self), selector); }
+ (IMP)methodForSelector:(SEL)selector { return implementation(self, object_getClass(self), selector); }
+ (IMP)instanceMethodForSelector:(SEL)selector { return implementation(self, self, selector); }

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector {
  return objc_root_signature_of_method(self, selector);
}
@end
