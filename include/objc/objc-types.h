/* The types and constants that the whole API shares. */
#ifndef OBJC_OBJC_TYPES_H
#define OBJC_OBJC_TYPES_H

#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "Availability.h"

/* Tells GNUstep Base, and code like it, that libobjc2's API is here. */
#ifndef __GNUSTEP_RUNTIME__
#define __GNUSTEP_RUNTIME__
#endif

/* A message name, with or without types. Two records can stand for one name,
   so compare with sel_isEqual. Each compiler has its own idea of the type. */
#ifdef __clang__
typedef struct objc_selector *SEL;
#else
typedef const struct objc_selector *SEL;
#endif

/* A class or a metaclass. */
typedef struct objc_class *Class;

/* Any object. Ask object_getClass for its class: a tagged pointer has no isa. */
__extension__ typedef struct objc_object {
#ifdef __OBJC2__
    Class isa;
#else
    union {
        Class isa;
        Class class_pointer; /* GCC's name */
    };
#endif
} *id;

/* A method's code. Cast it to the method's real type before calling it. */
typedef id (*IMP)(id, SEL, ...);

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_property *objc_property_t;
struct objc_category;

/* GCC's names. Code for libobjc2 is free to call its own classes this. */
#ifndef __OBJC2__
typedef struct objc_category *Category;
typedef struct objc_property *Property;
#endif

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

/* A class that was looked up by name. The runtimes disagree on whether that is
   an id or a Class; this type converts to both, except in plain C++. */
#if defined(__OBJC__) || defined(__cplusplus)
typedef id objc_class_object_t;
#else
typedef void *objc_class_object_t;
#endif

/* Zones are accepted and ignored. */
typedef struct _malloc_zone_t *objc_zone_t;

#ifdef STRICT_APPLE_COMPATIBILITY
typedef signed char BOOL;
#else
typedef unsigned char BOOL;
#endif
#define OBJC_BOOL_DEFINED

/* The builtins make @YES and @NO literals work. */
#if __has_feature(objc_bool)
#define OBJC_BOOL_VALUE(builtin, number) builtin
#else
#define OBJC_BOOL_VALUE(builtin, number) ((BOOL)number)
#endif
#ifndef YES
#define YES OBJC_BOOL_VALUE(__objc_yes, 1)
#endif
#ifndef NO
#define NO OBJC_BOOL_VALUE(__objc_no, 0)
#endif

#if __has_feature(cxx_nullptr)
#define _OBJC_NULL_PTR nullptr
#else
#define _OBJC_NULL_PTR NULL
#endif
#ifndef nil
#define nil _OBJC_NULL_PTR
#endif
#ifndef Nil
#define Nil _OBJC_NULL_PTR
#endif

/* The target of a message to super: the object, and the class at which the
   search starts. The fields answer to the names that any runtime gives them. */
__extension__ struct objc_super {
    union {
        __unsafe_unretained id receiver;
        __unsafe_unretained id self;
    };
    union {
        Class super_class;
#ifndef __cplusplus
        Class class;
#endif
    };
};
/* Those unions would make the usual `{object, cls}` warn, in the including file. */
#pragma GCC diagnostic ignored "-Wmissing-braces"

/* A method's selector and type encoding. */
struct objc_method_description {
    SEL name;
    const char *types;
};

/* One attribute of a property: "T" and the type, "N" and "", and so on. */
typedef struct {
    const char *name;
    const char *value;
} objc_property_attribute_t;

#endif
