// test: Questions about protocols visit each ancestor once, however many paths lead to it and however deep it lies.
// only: once
#include "test.h"

static Protocol *new_protocol(Protocol *first_parent, Protocol *second_parent) {
    static long serial;
    char name[40];
    snprintf(name, sizeof name, "Made%ld", ++serial);
    Protocol *protocol = objc_allocateProtocol(name);
    protocol_addProtocol(protocol, first_parent);
    protocol_addProtocol(protocol, second_parent);
    if (!first_parent) protocol_addMethodDescription(protocol, @selector(wanted), "v@:", YES, YES);
    objc_registerProtocol(protocol);
    return protocol;
}

static void check_answers(Protocol *leaf, Protocol *root) {
    Protocol *stranger = new_protocol(NULL, NULL);
    Class cls = new_class([Root class]);
    CHECK(class_addProtocol(cls, leaf));
    CHECK(protocol_conformsToProtocol(leaf, root) && !protocol_conformsToProtocol(leaf, stranger));
    CHECK(class_conformsToProtocol(cls, root) && !class_conformsToProtocol(cls, stranger));
    CHECK(protocol_getMethodDescription(leaf, @selector(wanted), YES, YES).name);
    CHECK(!protocol_getMethodDescription(leaf, @selector(absent), YES, YES).name);
    CHECK(!protocol_getProperty(leaf, "absent", YES, YES));
}

TEST(a_stack_of_diamonds) {
    alarm(10 * setting("TEST_SLOW", 1));
    Protocol *root = new_protocol(NULL, NULL), *leaf = root;
    for (int i = 0; i < 60; i++) leaf = new_protocol(new_protocol(leaf, NULL), new_protocol(leaf, NULL));
    check_answers(leaf, root);
}

TEST(a_long_chain) {
    alarm(10 * setting("TEST_SLOW", 1));
    Protocol *root = new_protocol(NULL, NULL), *leaf = root;
    for (long i = 0; i < scaled(50000); i++) leaf = new_protocol(leaf, NULL);
    check_answers(leaf, root);
}

static char result_of_wanted(Protocol *protocol) {
    return protocol_getMethodDescription(protocol, @selector(wanted), YES, YES).types[0];
}

TEST(the_same_parent_answers_however_long_its_ancestry) {
    Protocol *far = new_protocol(NULL, NULL), *near = objc_allocateProtocol("Near");
    protocol_addMethodDescription(near, @selector(wanted), "d@:", YES, YES);
    objc_registerProtocol(near);
    char far_first = result_of_wanted(new_protocol(far, near)), near_first = result_of_wanted(new_protocol(near, far));
    CHECK(far_first != near_first);
    for (int depth = 0; depth < 400; depth++) {
        far = new_protocol(far, NULL);
        CHECK_EQ(result_of_wanted(new_protocol(far, near)), far_first);
        CHECK_EQ(result_of_wanted(new_protocol(near, far)), near_first);
    }
}
