#include "load.h"

@implementation Upper
+ (void)load { mark("Upper"); }
@end
