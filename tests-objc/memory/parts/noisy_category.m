#include "test.h"

#ifdef __clang__
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
#endif

@interface Root (Noisy) @end
@implementation Root (Noisy)
- (id)retain { return mark("category"), objc_retain_fast_np(self); }
@end
