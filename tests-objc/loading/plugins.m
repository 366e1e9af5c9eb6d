// test: Classes and categories arrive from libraries and plug-ins in any order, and never dangle.
// library: parts/early_library.m
// plugin: parts/visitor.m
// plugin: parts/twin.m
#include "parts/host.h"

#include <dlfcn.h>

@implementation Host
+ (long)number { return 1; }
- (long)number { return 1; }
@end

@interface Guest : Host @end
@implementation Guest @end

TEST(library_may_load_before_the_classes_that_it_builds_on) {
    CHECK_EQ([(Host *)[objc_getClass("Early") make] number], 11);
    CHECK_EQ(SEND([Guest make], @selector(early)), 12);
}

TEST(category_beats_a_method_already_in_use) {
    Host *host = [Host make], *guest = [Guest make];
    CHECK([host number] == 1 && [guest number] == 1 && [Guest number] == 1);
    CHECK(!class_respondsToSelector([Guest class], @selector(extra)));
    load_plugin("visitor");
    CHECK([host number] == 2 && [guest number] == 2 && [Guest number] == 2);
    CHECK(class_respondsToSelector([Guest class], @selector(extra)));
    CHECK_EQ(method_getImplementation(class_getInstanceMethod([Host class], @selector(number))), objc_msg_lookup(host, @selector(number)));
}

TEST(category_brings_its_protocols) {
    CHECK(!class_conformsToProtocol([Guest class], @protocol(Visiting)));
    load_plugin("visitor");
    CHECK(class_conformsToProtocol([Guest class], @protocol(Visiting)));
}

TEST(class_is_found_only_once_loaded) {
    CHECK(!objc_getClass("Visitor"));
    load_plugin("visitor");
    CHECK_STR(class_getName(objc_getClass("Visitor")), "Visitor");
}

TEST(nothing_dangles_after_dlclose) {
    for (int i = 0; i < 3; i++) {
        void *plugin = dlopen("./visitor.so", RTLD_NOW);
        CHECK(plugin && !dlclose(plugin));
        CHECK_EQ(SEND([Guest make], sel_registerName("extra")), 5);
        CHECK_EQ(SEND(objc_getClass("Visitor"), sel_registerName("origin")), 1);
    }
    CHECK_TRAIL("loaded");
}

TEST_SAYS(second_class_of_a_name, "^objc: [^\n]*Visitor[^\n]*visitor\\.so[^\n]*twin\\.so[^\n]*\n$") {
    void *first = dlopen("./visitor.so", RTLD_NOW), *second = dlopen("./twin.so", RTLD_NOW);
    CHECK(first && second);
    long (*use_twin)(void) = (long (*)(void))dlsym(second, "use_twin");
    CHECK_EQ(use_twin(), 2);
    CHECK_EQ(SEND(objc_getClass("Visitor"), sel_registerName("origin")), 1);
}
