// test: Each environment option reports its own events, and nothing is said while they are off.
// plugin: parts/replacing_category.m
// run: everything
// run: OBJC_PRINT_IMAGES=NO OBJC_PRINT_LOAD_METHODS= everything
// run: OBJC_HELP=YES everything
// stderr: OBJC_PRINT_IMAGES[\s\S]*OBJC_PRINT_EXCEPTIONS[\s\S]*OBJC_DEBUG_MISSING_POOLS
// run: OBJC_PRINT_IMAGES=YES everything
// stderr: ^objc: .*program
// stderr: ^objc: .*replacing_category\.so
// stderr-not: \+\[
// run: OBJC_PRINT_LOAD_METHODS=YES everything
// stderr: ^objc: .*\+\[Subject load\]
// stderr: ^objc: .*\+\[Subject ?\(Replacing\) load\]
// stderr-not: initialize
// run: OBJC_PRINT_INITIALIZE_METHODS=YES everything
// stderr: ^objc: .*\+\[Subject initialize\]
// run: OBJC_PRINT_RESOLVED_METHODS=YES everything
// stderr: ^objc: .*-\[Subject lazy\]
// run: OBJC_PRINT_REPLACED_METHODS=YES everything
// stderr: ^objc: .*-\[Subject number\].*category
// stderr-not: load
// run: OBJC_PRINT_EXCEPTIONS=YES everything
// stderr: ^objc: .*Subject
// run: OBJC_DEBUG_MISSING_POOLS=YES everything
// run: OBJC_DEBUG_MISSING_POOLS=YES missing_pool
// stderr: ^objc: .*Subject.*pool
// run: NSObjCMessageLoggingEnabled=YES show_log
// stdout: ^- Subject Subject number$
// run: OBJC_DEBUG_ZOMBIES=YES everything
// run: OBJC_DEBUG_ZOMBIES=YES send_to_freed
// expect: abort
// stderr: -\[Subject number\].*(deallocated|freed)
// run: OBJC_DEBUG_ZOMBIES=YES release_freed
// expect: abort
// stderr: -\[Subject release\].*(deallocated|freed)
// env(asan): LSAN_OPTIONS=detect_leaks=0
// except: valgrind
// Zombies are never freed, so leak checkers would report them.
#include "test.h"

@interface Subject : Root @end
@implementation Subject
+ (void)load {}
+ (void)initialize {}
+ (BOOL)resolveInstanceMethod:(SEL)sel { return class_addMethod(self, sel, imp_returning(3), LONG_METHOD); }
- (long)number { return 1; }
@end

TEST(everything) {
    void *pool = objc_autoreleasePoolPush();
    Subject *subject = [[Subject new] autorelease];
    load_plugin("replacing_category");
    CHECK([subject number] == 2 && SEND(subject, @selector(lazy)) == 3);
    @try { @throw subject; } @catch (Subject *caught) { mark("caught"); }
    CHECK_TRAIL("caught");
    objc_autoreleasePoolPop(pool);
}

TEST(missing_pool) { [[Subject new] autorelease]; }

TEST(show_log) {
    [(Subject *)[Subject make] number];
    char command[64];
    snprintf(command, sizeof command, "cat msgSends-%d", getpid());
    CHECK(!system(command));
}

static Subject *freed(void) {
    Subject *subject = [Subject new];
    [subject number];
    [subject release];
    return subject;
}

TEST(send_to_freed) { [freed() number]; }
TEST(release_freed) { objc_release(freed()); }
