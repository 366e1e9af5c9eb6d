#include "abi.h"

DEFINE_LIBRARY(Gnustep2)

// The older ABIs link to a superclass through this marker.
const char __objc_class_name_Gnustep2Base = 0;
