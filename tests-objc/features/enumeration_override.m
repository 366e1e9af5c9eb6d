// test: A program may define objc_enumerationMutation itself, as GNUstep Base does.
// only: once
#include "parts/shifty.h"

void objc_enumerationMutation(id collection) { mark("own"); }

TEST(own_definition_wins) {
    mutate_while_enumerating();
    CHECK_TRAIL("own");
}
