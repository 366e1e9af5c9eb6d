// test: Calls for garbage collection, tracing and posing do what they do on a runtime without the feature.
#include "test.h"

#include <errno.h>
#include <objc/objc-auto.h>

TEST(there_is_no_collector) {
    Root *object = [Root make];
    objc_gc_enable();
    objc_startCollectorThread();
    objc_collect(OBJC_EXHAUSTIVE_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    CHECK(!objc_collectingEnabled() && !objc_collecting_enabled() && !objc_is_finalized(object));
    CHECK(IS_ALIVE(object) && !objc_gc_collectable_address(object));
}

TEST(barriers_are_plain_stores) {
    id object = [Root make], slots[4] = {nil};
    CHECK(objc_assign_strongCast(object, &slots[0]) == object && objc_assign_global(object, &slots[1]) == object);
    CHECK(objc_assign_weak(object, &slots[2]) == object);
    CHECK(objc_assign_ivar(object, (id)slots, 3 * sizeof(id)) == object);
    for (int i = 0; i < COUNT(slots); i++) CHECK(objc_read_weak(&slots[i]) == object);
    CHECK_EQ(object_getRetainCount_np(object), 1);
    char text[] = "abcd";
    CHECK_STR(objc_memmove_collectable(text + 1, text, 3), "abc");
}

TEST(compare_and_swap) {
    BOOL (*swaps[])(id, id, volatile id *) = {
        objc_atomicCompareAndSwapPtr, objc_atomicCompareAndSwapPtrBarrier,
        objc_atomicCompareAndSwapGlobal, objc_atomicCompareAndSwapGlobalBarrier,
        objc_atomicCompareAndSwapInstanceVariable, objc_atomicCompareAndSwapInstanceVariableBarrier};
    id object = [Root make];
    for (int i = 0; i < COUNT(swaps); i++) {
        id slot = nil;
        CHECK(swaps[i](nil, object, &slot) && slot == object);
        CHECK(!swaps[i](nil, nil, &slot) && slot == object);
    }
}

TEST(collector_counts_are_ordinary_counts) {
    id object = objc_gc_retain([Root new]);
    CHECK_EQ(objc_gc_retain_count(object), 2);
    objc_gc_release(object);
    objc_gc_release(object);
    CHECK_EQ(deaths, 1);
}

TEST(collectable_memory_is_from_malloc) {
    char *memory = objc_gc_reallocate_collectable(objc_gc_allocate_collectable(8, YES), 4096, YES);
    CHECK(!memcmp(memory, "\0\0\0\0\0\0\0", 8));
    free(memory);
}

TEST(layout_maps_are_not_kept) {
    Class cls = new_class([Root class]);
    class_setIvarLayout(cls, (const uint8_t *)"\x11");
    class_setWeakIvarLayout(cls, (const uint8_t *)"\x11");
    CHECK(!class_getIvarLayout(cls) && !class_getWeakIvarLayout(cls));
}

TEST(tracing_is_unsupported) { CHECK_EQ(objc_registerTracingHook(@selector(init), NULL), ENOTSUP); }

TEST_ABORTS(posing, "posing is not supported") { class_pose_as(new_class([Root class]), [Root class]); }
