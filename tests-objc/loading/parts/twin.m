#include "host.h"

@interface Visitor : Host @end
@implementation Visitor
+ (long)origin { return 2; }
- (long)number { return [super number]; }
@end

@interface TwinChild : Visitor @end
@implementation TwinChild
- (long)number { return [super number]; }
@end

long use_twin(void) { return [(Host *)[TwinChild make] number]; }
