/* Data that Rust cannot declare without exporting it, or without a call to reach it. */
#include "common.h"

VARIABLE tagged_classes, (8*(TAG_MASK+1))
VARIABLE thread_state, THREAD_STATE_SIZE, .tbss, %tls_object
