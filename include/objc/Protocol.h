/* The class of protocols. The protocol_ functions examine them. */
#ifndef OBJC_PROTOCOL_H
#define OBJC_PROTOCOL_H

#include "Object.h"

#ifdef __OBJC__
@interface Protocol : Object
@end
#endif

#endif
