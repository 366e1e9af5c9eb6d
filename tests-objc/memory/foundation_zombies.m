// test: An object that GNUstep Base turns into an NSZombie is dead, and hears of later counting calls.
// only: gnustep-2.2
#include <objc/hooks.h>

#include "test.h"

ROOT_CLASS @interface NSZombie { Class isa; } @end
@implementation NSZombie
- (void)forwardInvocation:(id)invocation {}
@end

static id report(id self, SEL selector) { return mark("%s", sel_getName(selector)), self; }
static IMP forward(id receiver, SEL selector) { return (IMP)(void (*)(void))report; }

TEST(its_associations_are_released) {
    static char key;
    id object = [Root new], value = [Root new];
    objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    object_setClass(object, new_class([Root class]));
    CHECK_EQ(deaths, 0);
    object_setClass(object, objc_getClass("NSZombie"));
    CHECK_EQ(deaths, 1);
    object_dispose(object);
}

TEST(counting_is_forwarded) {
    __objc_msg_forward2 = forward;
    id zombie = class_createInstance(objc_getClass("NSZombie"), 0);
    objc_release(objc_autorelease(objc_retain(zombie)));
    CHECK_TRAIL("retain autorelease release");
    object_dispose(zombie);
}
