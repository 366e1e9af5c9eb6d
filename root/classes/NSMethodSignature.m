#include "logic.h"

// An instance is the Signature record of signature.rs, which lives in a table for good.
EXPORT_TO_OLDER_ABIS(NSMethodSignature);
@implementation NSMethodSignature
UNCOUNTED(-)

+ (id)allocWithZone:(NSZone *)zone {
  objc_root_fatal("an NSMethodSignature comes from +signatureWithObjCTypes:, not from +alloc");
}

+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types { return objc_root_signature(types); }

- (NSUInteger)numberOfArguments { return objc_root_signature_argument_count(self); }
- (const char *)getArgumentTypeAtIndex:(NSUInteger)index {
  return objc_root_signature_argument_type(self, (NSInteger)index);
}
- (const char *)methodReturnType { return objc_root_signature_result_type(self); }
- (NSUInteger)methodReturnLength { return objc_root_signature_result_size(self); }
- (NSUInteger)frameLength { return objc_root_signature_frame_size(self); }
- (BOOL)isOneway { return objc_root_signature_is_oneway(self); }

- (BOOL)isEqual:(id)other {
  return object_getClass(other) == object_getClass(self) && objc_root_signature_equal(self, other);
}
- (NSUInteger)hash { return self.numberOfArguments ^ self.frameLength; }
@end
