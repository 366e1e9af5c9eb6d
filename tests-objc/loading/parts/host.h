#include "test.h"

@protocol Visiting
- (long)extra;
@end

@interface Host : Root
+ (long)number;
- (long)number;
@end
