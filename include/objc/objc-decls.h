/* The declaration macros of GCC's runtime. */
#ifndef OBJC_OBJC_DECLS_H
#define OBJC_OBJC_DECLS_H

#include "objc-types.h"

#define objc_EXPORT extern
#define objc_DECLARE

#endif
