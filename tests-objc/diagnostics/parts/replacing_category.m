#include "test.h"

@interface Subject : Root @end

@interface Subject (Replacing) @end
@implementation Subject (Replacing)
+ (void)load {}
- (long)number { return 2; }
@end
