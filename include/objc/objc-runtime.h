/* Another name for runtime.h, as on GNUstep. */
#include "runtime.h"
