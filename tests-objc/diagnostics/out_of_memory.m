// test: Running out of memory, or asking for an impossible size, has a defined result and a message.
// only: once
// except: qemu valgrind asan
#include "test.h"

#include <sys/resource.h>

#define MESSAGE "^(objc: [^\n]*memory[^\n]*\n)+$"

TEST_SAYS(impossible_instance_is_nil, MESSAGE) {
    CHECK(!class_createInstance([Root class], SIZE_MAX) && !class_createInstance([Root class], SIZE_MAX - 20));
    CHECK(!class_createInstance([Root class], SIZE_MAX / 4) && !object_copy([Root make], SIZE_MAX - 20));
}

TEST(impossible_ivar_is_refused) {
    Class cls = objc_allocateClassPair([Root class], "Huge", 0);
    CHECK(!class_addIvar(cls, "size", SIZE_MAX - 4, 0, "c") && !class_addIvar(cls, "alignment", 1, 200, "c"));
    CHECK_EQ(class_getInstanceSize(cls), class_getInstanceSize([Root class]));
}

static void limit_memory(void) {
    struct rlimit limit = {64 << 20, 64 << 20};
    CHECK(!setrlimit(RLIMIT_DATA, &limit));
}

TEST_SAYS(instance_is_nil, MESSAGE) {
    limit_memory();
    while (class_createInstance([Root class], 4000)) {}
}

TEST_ABORTS(selector_table, "memory") {
    limit_memory();
    for (long i = 0;; i++) numbered_selector("s", i);
}

TEST_ABORTS(pool, "memory") {
    id object = [Root make];
    limit_memory();
    objc_autoreleasePoolPush();
    for (;;) objc_retainAutorelease(object), objc_autoreleasePoolPush();
}
