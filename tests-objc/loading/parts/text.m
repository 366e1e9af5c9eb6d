#include "text.h"

@implementation Text
+ (Class)class { return self; }
- (const char *)bytes { return bytes; }
@end
