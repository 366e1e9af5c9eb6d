#include "test.h"

ROOT_CLASS @interface Egg { Class isa; } @end
__attribute__((no_sanitize("address"))) const char egg_marker __asm__("__objc_class_name_Egg") = 0;

@interface Chicken : Egg @end
@implementation Chicken @end
