/* The reflection and messaging API, a topic to a header.

   Unless a function says otherwise:
   - It may be called from any thread.
   - Given NULL, nil or Nil it does nothing, and returns NULL, NO or 0.
   - A `copy` function returns memory from malloc, which the caller frees. A list
     ends with a NULL entry, and is itself NULL when empty. outCount may be NULL.
   - Any other pointer returned belongs to the runtime. */
#ifndef OBJC_RUNTIME_H
#define OBJC_RUNTIME_H

#include "encoding.h"
#include "hooks.h"
#include "message.h"
#include "runtime-class.h"
#include "runtime-deprecated.h"
#include "runtime-method.h"
#include "runtime-object.h"
#include "runtime-property.h"
#include "runtime-protocol.h"
#include "runtime-registry.h"
#include "runtime-selector.h"
#include "slot.h"

#endif
