// test: A direct class method runs +initialize first.
// only: gnustep-2.2
// except: clang-14
#include "test.h"

@interface Direct : Root
+ (long)classNumber __attribute__((objc_direct));
- (long)number __attribute__((objc_direct));
@end
@implementation Direct
+ (void)initialize { mark("initialize"); }
+ (long)classNumber { return mark("method"), 1; }
- (long)number { return 2; }
@end

TEST(class_method) {
    CHECK([Direct classNumber] == 1 && [Direct classNumber] == 1);
    CHECK_TRAIL("initialize method method");
}

TEST(instance_method) { CHECK_EQ([(Direct *)[Direct make] number], 2); }
