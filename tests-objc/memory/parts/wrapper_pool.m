#include "test.h"

@interface NSAutoreleasePool : Root { void *token; } @end
@implementation NSAutoreleasePool
- (void)_ARCCompatibleAutoreleasePool {}
- (id)init { return token = objc_autoreleasePoolPush(), self; }
- (void)dealloc {
    // GNUstep Base pops when it empties a pool, and again when it frees it.
    objc_autoreleasePoolPop(token);
    objc_autoreleasePoolPop(token);
    [super dealloc];
}
@end
