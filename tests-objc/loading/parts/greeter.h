#include "test.h"

ROOT_CLASS
@interface Greeter { Class isa; }
+ (long)greeting;
+ (long)twice:(long)number;
@end
