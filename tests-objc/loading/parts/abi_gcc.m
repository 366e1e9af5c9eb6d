#include "abi.h"

DEFINE_LIBRARY(Gcc)
DEFINE_HEIR(Gcc, Gnustep1)
