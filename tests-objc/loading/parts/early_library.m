#include "host.h"

@interface Early : Host @end
@implementation Early
- (long)number { return [super number] + 10; }
@end

@interface Host (Early) @end
@implementation Host (Early)
- (long)early { return 12; }
@end
