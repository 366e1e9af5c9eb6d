// Throwing through frames whose strong and weak variables ARC must clean up.
#include "fixtures.h"

@interface Transaction : Root
@property(nonatomic) Item *journal;
@end

@implementation Transaction
- (long)runNested:(long)depth {
    self.journal = [Item new];
    if (depth == 0) @throw [SubItem new];
    __weak Transaction *weakSelf = self;
    Transaction *nested = [Transaction new];
    return [nested runNested:depth - 1] + [weakSelf.journal one];
}
@end

CASE("exception/through 5 ARC methods with variables to release") {
    long caught = 0;
    MEASURE(i) @autoreleasepool {
        @try {
            [[Transaction new] runNested:4];
        } @catch (Item *error) {
            caught += [error one];
        }
    }
    CHECK(caught == run->operations && deallocations == 11 * caught);
}
