#include "test.h"

// The marker satisfies the linker, but no class stands behind it.
ROOT_CLASS @interface Missing { Class isa; }
+ (void)poke;
@end
const char missing_marker __asm__("__objc_class_name_Missing") = 0;

@interface Orphan : Missing @end
@implementation Orphan @end

void use_orphan(void) { [Orphan poke]; }
