/* The usual name for the blocks API. */
#include "objc/blocks_runtime.h"
