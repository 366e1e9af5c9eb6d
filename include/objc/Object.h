/* The minimal root class that is built into the runtime. */
#ifndef OBJC_OBJECT_H
#define OBJC_OBJECT_H

#include "runtime.h"

#ifdef __OBJC__
OBJC_ROOT_CLASS
@interface Object {
    Class isa;
}
/** The receiver's class. */
- (Class)class;
/** Whether other is the receiver itself. */
- (BOOL)isEqual:(id)other;
@end
#endif

#endif
