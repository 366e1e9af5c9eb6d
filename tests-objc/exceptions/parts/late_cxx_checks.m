// Drives late_cxx.mm, which is a plug-in or is linked in.
#include "errors.h"

#include <dlfcn.h>

#ifdef LINKED_IN
void throw_late(void), catch_late(void (*)(void));
int late_in_flight(void);
static void load(void) {}
#else
static void (*throw_late)(void), (*catch_late)(void (*)(void));
static int (*late_in_flight)(void);
static void load(void) {
    CHECK(!dlsym(RTLD_DEFAULT, "__gxx_personality_v0"));
    in_catch_error(throw_error);
    CHECK_TRAIL("error");
    void *plugin = dlopen("./late_cxx.so", RTLD_NOW | (setting("GLOBAL", 0) ? RTLD_GLOBAL : RTLD_LOCAL));
    CHECK_MSG(plugin, "%s", dlerror());
    throw_late = dlsym(plugin, "throw_late");
    catch_late = dlsym(plugin, "catch_late");
    late_in_flight = dlsym(plugin, "late_in_flight");
}
#endif

static id thrown;
static void throw_it(void) { throw_object(thrown); }
static void object_through_finally(void) { in_finally(throw_it); }
static void cxx_through_finally(void) { in_finally(throw_late); }
static void object_through_cxx(void) { catch_late(throw_it); }

static void check_outcome(const char *trail) {
    CHECK_TRAIL(trail);
    CHECK_EQ(late_in_flight(), 0);
    [thrown release];
    CHECK_EQ(deaths, thrown != nil);
}

TEST(object_ends_in_objcxx) {
    load();
    thrown = [Error new];
    catch_late(object_through_finally);
    check_outcome("finally finally error");
}

TEST(object_comes_back) {
    load();
    thrown = [Unrelated new];
    in_catch_all(object_through_cxx);
    check_outcome("finally unrelated all");
}

TEST(cxx_ends_in_objc) {
    load();
    in_catch_all(cxx_through_finally);
    check_outcome("finally all");
}

TEST(cxx_comes_back) {
    load();
    catch_late(cxx_through_finally);
    check_outcome("finally finally late");
}
