#include "test.h"

@interface PluginComparer : Root @end
@implementation PluginComparer
+ (BOOL)resolveInstanceMethod:(SEL)sel { return mark("resolve=%d", sel == @selector(number)), NO; }
- (id)forwardingTargetForSelector:(SEL)sel { return mark("target=%d", sel == @selector(number)), nil; }
@end

SEL same_name_in_the_plugin(void) { return @selector(neverSent); }
