#include "sender.h"

@protocol Doubling
- (int)twice:(int)value;
@end

int send_twice(id receiver, int value) { return [(id<Doubling>)receiver twice:value]; }
