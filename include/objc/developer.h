/* GNUstep's switch for reloading classes, which this runtime does not do. */
#ifndef OBJC_DEVELOPER_H
#define OBJC_DEVELOPER_H

#include "objc-types.h"

enum objc_developer_mode_np { objc_developer_mode_user, objc_developer_mode_developer };

/** Does nothing: in either mode the first class of a name keeps it. */
OBJC_EXPORT void objc_setDeveloperMode_np(enum objc_developer_mode_np mode) OBJC_NONPORTABLE;

#endif
