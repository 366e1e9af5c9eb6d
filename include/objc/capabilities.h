/* Asking which features the runtime has. A macro says that these headers know of
   a feature; objc_test_capability says whether the loaded library has it. */
#ifndef OBJC_CAPABILITIES_H
#define OBJC_CAPABILITIES_H

#include "objc-types.h"

#define OBJC_CAP_EXCEPTIONS 0
#define OBJC_CAP_SYNCRONIZE 1 /* GNUstep's spelling */
#define OBJC_CAP_PROPERTIES 2
#define OBJC_CAP_PROPERTY_INTROSPECTION 3
#define OBJC_CAP_OPTIONAL_PROTOCOLS 4
#define OBJC_CAP_NONFRAGILE_IVARS 5
#define OBJC_CAP_TYPE_DEPENDENT_DISPATCH 6 /* absent */
#define OBJC_CAP_LOW_MEMORY 7              /* absent */
#define OBJC_DEVELOPER_MODE 8              /* absent */
#define OBJC_UNIFIED_EXCEPTION_MODEL 9
#define OBJC_CAP_REGISTERED_COMPATIBILITY_ALIASES 10
#define OBJC_CAP_ARC 11
#define OBJC_CAP_GARBAGE_COLLECTION 12 /* absent */
#define OBJC_CAP_ASSOCIATED_REFERENCES 13
#define OBJC_CAP_SMALL_OBJECTS 14
#define OBJC_CAP_PROTOTYPES 15
#define OBJC_ARC_AUTORELEASE_DEBUG 16
#define OBJC_CAP_TRACING 17 /* absent */

/** 1 if the runtime has the feature, else 0. */
OBJC_EXPORT int objc_test_capability(int capability) OBJC_NONPORTABLE;

/* At file scope: stops the program at start-up if the feature is absent. The file
   must include <stdio.h> and <stdlib.h>. */
#define OBJC_REQUIRE_CAPABILITY(capability)                                   \
    __attribute__((constructor)) static void objc_require_##capability(void) { \
        if (objc_test_capability(capability)) return;                         \
        fputs("objc: this runtime lacks " #capability "\n", stderr);          \
        exit(1);                                                              \
    }

#endif
