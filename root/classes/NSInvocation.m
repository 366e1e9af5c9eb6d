#include "logic.h"

EXPORT_TO_OLDER_ABIS(NSInvocation);
@implementation NSInvocation

+ (id)allocWithZone:(NSZone *)zone {
  objc_root_fatal("an NSInvocation comes from +invocationWithMethodSignature:, not from +alloc");
}

+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature {
  return [objc_root_invocation_new(self, signature) autorelease];
}

- (void)dealloc {
  objc_root_invocation_release_values(_state);
  [super dealloc];
}

- (NSMethodSignature *)methodSignature { return objc_root_invocation_signature(_state); }

- (id)target { return objc_root_invocation_target(_state); }
- (void)setTarget:(id)target { objc_root_invocation_set_target(_state, target); }
- (SEL)selector { return objc_root_invocation_selector(_state); }
- (void)setSelector:(SEL)selector { objc_root_invocation_set_selector(_state, selector); }

- (void)getArgument:(void *)buffer atIndex:(NSInteger)index {
  objc_root_invocation_get_argument(_state, buffer, index);
}
- (void)setArgument:(void *)buffer atIndex:(NSInteger)index {
  objc_root_invocation_set_argument(_state, buffer, index);
}
- (void)getReturnValue:(void *)buffer { objc_root_invocation_get_result(_state, buffer); }
- (void)setReturnValue:(void *)buffer { objc_root_invocation_set_result(_state, buffer); }

- (void)retainArguments { objc_root_invocation_retain_values(_state); }
- (BOOL)argumentsRetained { return objc_root_invocation_retains_values(_state); }

- (void)invoke { objc_root_invocation_invoke(_state); }
- (void)invokeWithTarget:(id)target {
  objc_root_invocation_set_target(_state, target);
  objc_root_invocation_invoke(_state);
}
@end
