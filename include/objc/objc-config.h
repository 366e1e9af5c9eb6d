/* Build options. The library has none that change its headers. */
#include "objc-types.h"
