// test: Called from ARC code, the runtime's functions neither leak nor over-release, and reach the real variable.
// only: gnustep
// flags: -fobjc-arc
#include "test.h"

TEST(owned_results_are_released) {
    __weak id watcher;
    @autoreleasepool {
        id object = class_createInstance([Root class], 0);
        ((Root *)object)->canary = ALIVE;
        watcher = object;
        CHECK(objc_loadWeakRetained(&watcher) == object);
        CHECK(object_copy(object, 0) && objc_alloc([Root class]) && objc_alloc_init([Root class]));
        CHECK(objc_opt_new([Root class]));
    }
    CHECK(watcher == nil);
    CHECK_EQ(deaths, 5);
}

TEST(variables_are_passed_by_their_own_address) {
    __weak id weak;
    id strong;
    @autoreleasepool {
        id object = [Root new];
        objc_storeWeak(&weak, object);
        objc_storeStrong(&strong, object);
    }
    @autoreleasepool { CHECK(strong && objc_loadWeak(&weak) == strong); }
    objc_storeStrong(&strong, nil);
    CHECK(weak == nil);
    CHECK_EQ(deaths, 1);
}

TEST(counting_by_hand_changes_the_count) {
    __unsafe_unretained id object;
    @autoreleasepool { object = objc_retain([Root new]); }
    CHECK_EQ(object_getRetainCount_np(object), 1);
    objc_release(object);
    CHECK_EQ(deaths, 1);
}
