/* The class that GCC gives string literals when no other is named. */
#ifndef OBJC_NXCONSTSTR_H
#define OBJC_NXCONSTSTR_H

#include "Object.h"

#ifdef __OBJC__
@interface NXConstantString : Object {
    char *c_string;
    unsigned int len;
}
/** The literal's bytes, ending in NUL. */
- (const char *)cString;
/** The number of bytes, without the NUL. */
- (unsigned int)length;
@end
#endif

#endif
