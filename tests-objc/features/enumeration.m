// test: A change during fast enumeration goes to the handler, or aborts if there is none.
#include "parts/shifty.h"

static void mutation_handler(id collection) { mark("%s", object_getClassName(collection)); }

TEST_ABORTS(mutation_during_enumeration, "^objc: [^\n]*(mutated|changed)") { mutate_while_enumerating(); }

TEST(mutation_handler) {
    objc_setEnumerationMutationHandler(mutation_handler);
    mutate_while_enumerating();
    CHECK_TRAIL("Shifty");
}
