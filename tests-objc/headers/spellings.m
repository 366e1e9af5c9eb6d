// test: Source may name the fields of struct objc_super as any runtime does, or not at all.
#include "test.h"

@interface Base : Root
@end
@implementation Base
- (long)answer { return 1; }
@end

@interface Derived : Base
@end
@implementation Derived
- (long)answer { return 2; }
@end

TEST(super_fields) {
    id object = [Derived make];
    Class base = [Base class];
    struct objc_super targets[] = {
        {object, base},
        {.receiver = object, .super_class = base},
        {.receiver = object, .class = base},
        {.self = object, .super_class = base},
    };
    for (int i = 0; i < COUNT(targets); i++) {
        long (*answer)(id, SEL) = (long (*)(id, SEL))(void *)objc_msg_lookup_super(&targets[i], @selector(answer));
        CHECK_EQ(answer(object, @selector(answer)), 1);
    }
}
