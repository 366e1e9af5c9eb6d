#include "abi.h"

DEFINE_LIBRARY(Gnustep1)
DEFINE_HEIR(Gnustep1, Gcc)
