#include "test.h"

// A root class in the layout that each ABI gives a string literal.
ROOT_CLASS
@interface Text {
    Class isa;
#if defined(ABI_GNUSTEP_2_2) || defined(ABI_GNUSTEP_2_0)
    uint32_t flags, length, size, hash;
    const char *bytes;
#else
    const char *bytes;
    unsigned length;
#endif
}
+ (Class)class;
- (const char *)bytes;
@end
