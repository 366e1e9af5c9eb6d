#include "abi.h"

DEFINE_LIBRARY(Gobjc)
DEFINE_HEIR(Gobjc, Gnustep2)
