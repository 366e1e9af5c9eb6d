/* Markers for calls that other runtimes lack. */
#ifndef OBJC_AVAILABILITY_H
#define OBJC_AVAILABILITY_H

#include "objc-visibility.h"

/* Define STRICT_MACOS_X to be stopped from calling what Apple's runtime lacks. */
#ifdef STRICT_MACOS_X
#define OBJC_NONPORTABLE __attribute__((error("Apple's runtime does not have this function")))
#else
#define OBJC_NONPORTABLE
#endif

/* GNUstep sources use these names. They mark nothing here. */
#define OBJC_DEPRECATED
#define OBJC_GNUSTEP_RUNTIME_UNSUPPORTED(feature)

#endif
