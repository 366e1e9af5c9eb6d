#include "test.h"

static id objects[8];
static int count;

@interface NSAutoreleasePool : Root @end
@implementation NSAutoreleasePool
+ (void)addObject:(id)object { mark("add"), objects[count++] = object; }
- (id)init { return mark("open"), self; }
- (void)release {
    mark("close");
    while (count) [objects[--count] release];
    [super release];
}
@end
