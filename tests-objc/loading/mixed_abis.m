// test: Every ABI shares one process, and classes of one subclass and extend those of another.
// Each library has a root class of its own; the others reach it by name, as their link-time symbols differ.
// only: once
// library: parts/abi_gnustep2.m abi=gnustep-2.0
// library: parts/abi_gnustep1.m abi=gnustep-1.9
// library: parts/abi_gcc.m abi=gcc
// plugin: parts/abi_gobjc.m abi=gobjc
#include "parts/abi.h"

#include <dlfcn.h>

static const char *const abis[] = {"Gnustep2", "Gnustep1", "Gcc", "Gobjc"};

static void *named(const char *format, const char *abi, void *(*find)(const char *)) {
    char name[64];
    snprintf(name, sizeof name, format, abi);
    void *found = find(name);
    CHECK_MSG(found, "no %s", name);
    return found;
}
static void *find_class(const char *name) { return objc_getClass(name); }
static void *find_function(const char *name) { return dlsym(RTLD_DEFAULT, name); }

TEST(each_sends_to_each) {
    load_plugin("abi_gobjc");
    for (int from = 0; from < COUNT(abis); from++)
        for (int to = 0; to < COUNT(abis); to++) {
            long (*send)(id) = named("sendFrom%s", abis[from], find_function);
            id object = class_createInstance(named("%sChild", abis[to], find_class), 0);
            CHECK_EQ(send(object), 8);
            object_dispose(object);
        }
}

TEST(protocols_and_selectors_are_shared) {
    load_plugin("abi_gobjc");
    for (int i = 0; i < COUNT(abis); i++) {
        Protocol *(*protocol)(void) = named("protocolOf%s", abis[i], find_function);
        SEL (*selector)(void) = named("selectorOf%s", abis[i], find_function);
        CHECK(protocol_isEqual(protocol(), @protocol(Counting)) && sel_isEqual(selector(), @selector(count)));
        CHECK(protocol_getMethodDescription(protocol(), @selector(count), YES, YES).name);
        for (int j = 0; j < COUNT(abis); j++) CHECK(class_conformsToProtocol(named("%sChild", abis[j], find_class), protocol()));
    }
}

TEST(each_extends_one_class) {
    load_plugin("abi_gobjc");
    id object = class_createInstance(objc_getClass("Gnustep2Child"), 0);
    for (int i = 0; i < COUNT(abis); i++) CHECK_STR((char *)SEND(object, sel_registerName(abis[i])), abis[i]);
    object_dispose(object);
}

TEST(older_abis_subclass_the_others) {
    load_plugin("abi_gobjc");
    const char *heirs[] = {"Gnustep1Heir", "GccHeir", "GobjcHeir"};
    for (int i = 0; i < COUNT(heirs); i++) {
        id<Counting> object = class_createInstance(objc_getClass(heirs[i]), 0);
        CHECK_EQ([object count], 107);
        CHECK_EQ([object count], 207);
        object_dispose(object);
    }
}
