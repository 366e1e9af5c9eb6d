#include "test.h"

@interface Root (Late) @end
@implementation Root (Late)
- (long)late { return 2; }
@end
