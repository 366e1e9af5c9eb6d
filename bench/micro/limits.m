// Floors for other rows. These make no call into the runtime.
#include "fixtures.h"
#include "limit.h"

static long one(struct limit_object *object) { return 1; }

CASE("limit/send") {
    struct limit_object object = {one, 0};
    MEASURE_TRUE(i, limit_send(&object));
}

CASE("limit/two locked instructions") {
    struct limit_object object = {one, 0};
    MEASURE_TRUE(i, (limit_add(&object, 1), limit_add(&object, -1)));
}

CASE("limit/malloc and free") {
    MEASURE(i) {
        void *volatile memory = malloc(80);
        CHECK(memory);
        free(memory);
    }
}
