// test: A tagged or misaligned pointer that is passed as a class is refused by name, and never followed.
// only: once
#include "test.h"

#define NO_CLASS ((Class)0xdeadface)

TEST_ABORTS(name, "0xdeadface is not a class") { class_getName(NO_CLASS); }
TEST_ABORTS(responds, "0xdeadface is not a class") { class_respondsToSelector(NO_CLASS, @selector(self)); }
TEST_ABORTS(instance, "0xdeadface is not a class") { class_createInstance(NO_CLASS, 0); }
