// test: instrumentObjcMessageSends logs each send, once, to a private file, until it is turned off.
#include "test.h"

#include <sys/stat.h>

@interface Animal : Root @end
@implementation Animal
+ (void)feed {}
- (void)speak {}
@end

@interface Dog : Animal @end
@implementation Dog
+ (BOOL)resolveInstanceMethod:(SEL)sel { return NO; }
- (id)forwardingTargetForSelector:(SEL)sel { return nil; }
- (void)bark { [super speak]; }
@end

static const char *log_path(void) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/msgSends-%d", getenv("TMPDIR"), getpid());
    return path;
}

static const char *contents(const char *path) {
    static char text[4096];
    FILE *file = fopen(path, "r");
    CHECK(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

TEST(logs_warm_and_cold_sends) {
    Dog *dog = [Dog make];
    [dog speak];
    instrumentObjcMessageSends(YES);
    [dog speak];
    [dog speak];
    [dog bark];
    [Dog feed];
    instrumentObjcMessageSends(NO);
    [dog speak];
    CHECK_STR(contents(log_path()), "- Dog Animal speak\n- Dog Animal speak\n- Dog Dog bark\n- Dog Animal speak\n+ Dog Animal feed\n");
    struct stat status;
    CHECK(!stat(log_path(), &status));
    CHECK_EQ(status.st_mode & 077, 0);
}

TEST(second_session_appends) {
    Dog *dog = [Dog make];
    for (int i = 0; i < 2; i++) {
        instrumentObjcMessageSends(YES);
        [dog speak];
        instrumentObjcMessageSends(NO);
        [dog bark];
    }
    CHECK_STR(contents(log_path()), "- Dog Animal speak\n- Dog Animal speak\n");
}

TEST(logs_the_runtimes_own_sends) {
    id dog = [Dog make];
    objc_setForwardHandler(imp_returning(0), NULL);
    instrumentObjcMessageSends(YES);
    SEND(dog, @selector(absent));
    instrumentObjcMessageSends(NO);
    CHECK_MATCH(contents(log_path()), "\\+ Dog Dog resolveInstanceMethod:\n.*- Dog Dog forwardingTargetForSelector:\n");
}

TEST(reflection_is_not_a_send) {
    Dog *dog = [Dog make];
    Class cls = [Dog class];
    instrumentObjcMessageSends(YES);
    CHECK(class_respondsToSelector(cls, @selector(bark)) && class_getInstanceMethod(cls, @selector(bark)));
    [dog speak];
    instrumentObjcMessageSends(NO);
    CHECK_STR(contents(log_path()), "- Dog Animal speak\n");
}

TEST(names_cannot_forge_a_line) {
    SEL sel = sel_registerName("a\n- Forged Forged line");
    class_addMethod([Dog class], sel, imp_returning(0), LONG_METHOD);
    id dog = [Dog make];
    instrumentObjcMessageSends(YES);
    SEND(dog, sel);
    instrumentObjcMessageSends(NO);
    CHECK_MATCH(contents(log_path()), "^- Dog Dog a[^\n]+\n$");
}

static void check_link_is_not_followed(int (*make_link)(const char *, const char *)) {
    fclose(fopen("bystander", "w"));
    CHECK(!make_link("bystander", log_path()));
    instrumentObjcMessageSends(YES);
    [Dog feed];
    instrumentObjcMessageSends(NO);
    CHECK_STR(contents("bystander"), "");
}

TEST_SAYS(symbolic_link_is_refused, "^objc: [^\n]*msgSends-[^\n]*\n$") { check_link_is_not_followed(symlink); }
TEST_SAYS(hard_link_is_refused, "^objc: [^\n]*msgSends-[^\n]*\n$") { check_link_is_not_followed(link); }
