// test: On the older ABIs, literals also work when the compiler is told to make them NSConstantString.
// only: gcc gnustep-1.9
// root: no
// link: -lobjc-root
// flags: -fconstant-string-class=NSConstantString
#include "parts/pooled.h"

TEST(older_layout) {
    CHECK([@"naïve" isMemberOfClass:[NSConstantString class]] && [@"naïve" length] == 5);
    CHECK_TEXT(@"naïve", "naïve");
}
