// test: An unrecognized selector says which rescues were tried, suggests the nearest selector, and shows a backtrace.
// flags: -rdynamic
#include "test.h"

@interface Animal : Root @end
@implementation Animal
+ (void)breed {}
- (void)fetchStick:(int)times {}
@end

@interface Dog : Animal @end
@implementation Dog
+ (BOOL)resolveInstanceMethod:(SEL)sel { return NO; }
- (id)forwardingTargetForSelector:(SEL)sel { return nil; }
- (void)bark {}
@end

NOINLINE void faulty_caller(id receiver, const char *name) {
    SEND(receiver, sel_registerName(name));
    FAIL("the send returned");
}

#define FIRST_LINE "^[^\n]*unrecognized selector[^\n]*\n.*"

TEST_ABORTS(rescues, FIRST_LINE "resolveInstanceMethod:.*forwardingTargetForSelector:") { faulty_caller([Dog make], "fly"); }
TEST_ABORTS(typo, FIRST_LINE "-[^\n]*fetchStick:") { faulty_caller([Dog make], "fetchStcik:"); }
TEST_ABORTS(missing_colon, FIRST_LINE "fetchStick:") { faulty_caller([Dog make], "fetchStick"); }
TEST_ABORTS(class_method_sent_to_an_instance, FIRST_LINE "\\+[^\n]*breed") { faulty_caller([Dog make], "breed"); }
TEST_ABORTS(instance_method_sent_to_a_class, FIRST_LINE "-[^\n]*bark") { faulty_caller([Dog class], "bark"); }
TEST_ABORTS(backtrace, FIRST_LINE "faulty_caller") { faulty_caller([Dog make], "fly"); }

TEST_ABORTS(from_a_root_class, "^-\\[Dog fly\\]: unrecognized selector") {
    objc_unrecognizedSelector_np([Dog make], sel_registerName("fly"));
}

TEST_ABORTS(name_cannot_forge_a_line, "^-\\[Dog fly[^\n]*forged\\]: unrecognized") { faulty_caller([Dog make], "fly\nobjc: forged"); }

static void send_something_remote(void) { faulty_caller([Dog make], "reticulateSplines:with:"); }

TEST(nothing_near_is_not_suggested) {
    struct child child = in_child(send_something_remote);
    CHECK(ABORTED(child) && !strstr(child.said, "bark") && !strstr(child.said, "fetchStick"));
}
