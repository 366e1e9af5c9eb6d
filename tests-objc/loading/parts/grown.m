#include "test.h"

@interface Grown : Root { char tail, added[21]; } @end
@implementation Grown
- (void)fill { tail = 'x', memset(added, 'x', sizeof added); }
- (BOOL)isFull { return tail == 'x' && !memcmp(added, "xxxxxxxxxxxxxxxxxxxxx", sizeof added); }
@end
