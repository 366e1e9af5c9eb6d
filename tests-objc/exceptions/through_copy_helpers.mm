// test: An exception or a thread's exit that leaves a C++ copy helper leaves the runtime usable, and nothing behind.
// only: gnustep
// source: parts/errors.m
#include "parts/escapes.h"

#include <Block.h>

struct Fussy {
    Fussy() { ADD(alive, 1); }
    Fussy(const Fussy &) {
        escape_if_armed();
        ADD(alive, 1);
    }
    ~Fussy() { ADD(alive, -1); }
    Fussy &operator=(const Fussy &) {
        escape_if_armed();
        return *this;
    }
    static long alive;
};
long Fussy::alive;

static void throw_int() { throw 7; }

// Arms the escape only once the stack block exists, so that it is the copy helper that meets it.
template <typename Copy> static void copy_a_block(Copy copy) {
    void (*escape)(void) = disarm();
    Fussy fussy;
    void (^block)(id) = ^(id) { (void)fussy; };
    arm(escape);
    copy(block);
}
static void copy_captured() {
    copy_a_block([](void (^block)(id)) { Block_release(Block_copy(block)); });
}
static void make_imp() {
    copy_a_block([](void (^block)(id)) { CHECK(imp_removeBlock(imp_implementationWithBlock((id)block))); });
}
static void move_byref() {
    __block Fussy fussy;
    Block_release(Block_copy(^{ (void)fussy; }));
}

@interface Owner : Root
@property(atomic) Fussy fussy;
@end
@implementation Owner
@end
static Owner *owner;
static void get_property() { (void)owner.fussy; }

static void check_each_escape(void (*body)(void)) {
    long alive = Fussy::alive;
    void (*escapes[])(void) = {throw_error, throw_int, leave_thread};
    for (auto escape : escapes) {
        check_escapes(escape, body);
        check_finishes(body);
        CHECK_EQ(Fussy::alive, alive);
    }
}

TEST(block_copy_helper) { check_each_escape(copy_captured); }
TEST(block_imp_copy_helper) { check_each_escape(make_imp); }
TEST(byref_copy_helper) { check_each_escape(move_byref); }
TEST(atomic_property_helper) {
    owner = [Owner make];
    check_each_escape(get_property);
}
