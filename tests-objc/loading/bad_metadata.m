// test: Bad classes and unknown ABIs end in one line that names the cause, never a hang or a bare crash.
// only: once
// plugin: parts/orphan.m abi=gcc
// plugin: parts/cycle_first.m abi=gcc
// plugin: parts/cycle_second.m abi=gcc
#include "test.h"

#include <dlfcn.h>

#define ONE_LINE(text) "^objc: [^\n]*" text "[^\n]*\n$"

TEST_ABORTS(unknown_image_version, ONE_LINE("version[^\n]*77")) {
    static uint64_t image[17] = {77};
    __objc_load(image);
}

TEST_ABORTS(unknown_module_version, ONE_LINE("version[^\n]*77")) {
    static struct { unsigned long version, size; const char *name; void *symbols; } module = {77, 32, "future.m", NULL};
    __objc_exec_class(&module);
}

TEST_ABORTS(missing_superclass, ONE_LINE("Orphan[^\n]*Missing")) {
    load_plugin("orphan");
    ((void (*)(void))dlsym(RTLD_DEFAULT, "use_orphan"))();
}

TEST(class_without_its_superclass_is_not_listed) {
    load_plugin("orphan");
    CHECK(!objc_lookUpClass("Orphan"));
}

TEST_ABORTS(cycle_of_loaded_classes, ONE_LINE("(Chicken|Egg)")) {
    load_plugin("cycle_first");
    load_plugin("cycle_second");
    objc_getRequiredClass("Egg");
}

TEST_ABORTS(cycle_by_set_superclass, ONE_LINE("(cycle|own superclass)")) {
    Class upper = new_class([Root class]);
    class_setSuperclass(upper, new_class(upper));
}

TEST_ABORTS(own_superclass, ONE_LINE("(cycle|own superclass)")) {
    Class cls = new_class([Root class]);
    class_setSuperclass(cls, cls);
}

static void *not_a_class[32];

TEST_ABORTS(send_to_an_object_of_no_class, ONE_LINE("not a class")) {
    void *object = not_a_class;
    SEND(&object, @selector(self));
}

TEST_ABORTS(subclass_of_no_class, ONE_LINE("not a class")) { objc_allocateClassPair((Class)not_a_class, "Odd", 0); }
TEST_ABORTS(instance_of_no_class, ONE_LINE("not a class")) { class_createInstance((Class)not_a_class, 0); }

TEST_ABORTS(method_for_no_class, ONE_LINE("not a class")) {
    class_addMethod((Class)not_a_class, @selector(self), imp_returning(0), LONG_METHOD);
}

TEST_ABORTS(required_class, ONE_LINE("Nowhere")) { objc_getRequiredClass("Nowhere"); }
TEST_ABORTS(gcc_class_lookup, ONE_LINE("Nowhere")) { objc_get_class("Nowhere"); }
TEST_ABORTS(name_cannot_forge_a_line, ONE_LINE("Nowhere")) { objc_getRequiredClass("Nowhere\nobjc: forged"); }
