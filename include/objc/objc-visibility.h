/* The attributes that the other headers put on declarations. */
#ifndef OBJC_OBJC_VISIBILITY_H
#define OBJC_OBJC_VISIBILITY_H

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif

#define OBJC_PUBLIC __attribute__((visibility("default")))

/* Opens the declaration of everything that the library exports. */
#ifndef OBJC_EXPORT
#define OBJC_EXPORT OBJC_EXTERN OBJC_PUBLIC
#endif

#define OBJC_NORETURN __attribute__((__noreturn__))

#if defined(__OBJC__) && defined(__clang__)
/* The caller owns the result: ARC releases it, and other code must. */
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OBJC_RETURNS_RETAINED
#endif

#if defined(__OBJC__) && __has_attribute(objc_root_class)
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#else
#define OBJC_ROOT_CLASS
#endif

/* These enclose functions for which a compiler has a slightly different prototype built in. */
#ifdef __clang__
#define OBJC_BUILTINS_BEGIN \
    _Pragma("clang diagnostic push") \
    _Pragma("clang diagnostic ignored \"-Wincompatible-library-redeclaration\"")
#else
#define OBJC_BUILTINS_BEGIN \
    _Pragma("GCC diagnostic push") \
    _Pragma("GCC diagnostic ignored \"-Wbuiltin-declaration-mismatch\"")
#endif
#define OBJC_BUILTINS_END _Pragma("GCC diagnostic pop")

/* ARC takes a bare `id *` for an out-parameter and passes a temporary, so a
   pointer to a real variable has to say what kind of variable it is. */
#if __has_feature(objc_arc)
#define OBJC_STRONG __strong
#define OBJC_WEAK __weak
#define OBJC_ARC_UNAVAILABLE __attribute__((unavailable("not available under ARC")))
#else
#define OBJC_STRONG
#define OBJC_WEAK
#define OBJC_ARC_UNAVAILABLE
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#endif

#endif
