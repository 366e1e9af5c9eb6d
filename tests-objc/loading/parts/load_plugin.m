#include "test.h"

@interface Registry : Root
+ (int)own;
@end
@interface Registry (More)
+ (int)added;
@end

static void send_from_a_thread(int index) {
    Class made = new_class([Registry class]);
    mark("thread=%d", [made own]);
}

@interface Client : Root @end
@implementation Client
+ (void)load {
    mark("own=%d", [Registry own]);
    mark("added=%d", [Registry added]);
    in_threads(1, send_from_a_thread);
}
@end

@implementation Registry
+ (void)initialize {
    if (self == [Registry class]) mark("initialize");
}
+ (int)own { return 3; }
@end

@implementation Registry (More)
+ (int)added { return 4; }
@end
