#include "test.h"

ROOT_CLASS @interface Chicken { Class isa; } @end

@interface Egg : Chicken @end
@implementation Egg @end
