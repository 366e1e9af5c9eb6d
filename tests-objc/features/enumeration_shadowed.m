// test: A Foundation's objc_enumerationMutation is called even where the runtime's comes first, as under LD_PRELOAD.
// only: once
// plugin: parts/mutation_foundation.c
#include <dlfcn.h>

#include "parts/shifty.h"

TEST(later_definition_is_called) {
    void *foundation = dlopen("./mutation_foundation.so", RTLD_NOW | RTLD_GLOBAL);
    CHECK(foundation);
    mutate_while_enumerating();
    CHECK_EQ(*(int *)dlsym(foundation, "mutations_seen"), 1);
}
