#include "greeter.h"

@implementation Greeter
+ (long)greeting { return 42; }
+ (long)twice:(long)number { return 2 * number; }
@end
