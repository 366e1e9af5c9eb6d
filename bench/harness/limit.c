// Built as a shared library, so that its callers go through the PLT as they do for the runtime.
#include "limit.h"

long limit_send(struct limit_object *object) { return object->method(object); }

long limit_add(struct limit_object *object, long amount) {
    return __atomic_fetch_add(&object->count, amount, __ATOMIC_ACQ_REL);
}
