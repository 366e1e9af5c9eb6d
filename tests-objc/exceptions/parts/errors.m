#include "frames.m"

@implementation Error
@end
@implementation FileError
@end
@implementation Unrelated
@end

void throw_error(void) { @throw [FileError make]; }
