#include "host.h"

#ifdef __clang__
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
#endif

@interface Visitor : Host @end
@implementation Visitor
+ (void)load { mark("loaded"); }
+ (long)origin { return 1; }
@end

@interface Host (Visit) <Visiting> @end
@implementation Host (Visit)
+ (long)number { return 2; }
- (long)number { return 2; }
- (long)extra { return 5; }
@end
