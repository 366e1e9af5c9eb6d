/* Selectors. Dispatch goes by name alone; types are kept for those who ask.
   runtime.h gives the conventions. */
#ifndef OBJC_RUNTIME_SELECTOR_H
#define OBJC_RUNTIME_SELECTOR_H

#include "objc-types.h"

/** The selector for a name, registered if it is new. The name is copied. */
OBJC_EXPORT SEL sel_registerName(const char *name);

/** The same as sel_registerName. */
OBJC_EXPORT SEL sel_getUid(const char *name);

/** The selector's name, at one address for each name; "<null selector>" for NULL. */
OBJC_EXPORT const char *sel_getName(SEL sel);

/** Whether the two have the same name, whatever their types. */
OBJC_EXPORT BOOL sel_isEqual(SEL first, SEL second);

/** Whether sel is a registered selector. */
OBJC_EXPORT BOOL sel_isMapped(SEL sel);

/** The selector for a name and types, registered if it is new. Both are copied. */
OBJC_EXPORT SEL sel_registerTypedName_np(const char *name, const char *types) OBJC_NONPORTABLE;

/** GCC's name for sel_registerTypedName_np. */
OBJC_EXPORT SEL sel_registerTypedName(const char *name, const char *types) OBJC_NONPORTABLE;

/** The selector's types; NULL if it has none. */
OBJC_EXPORT const char *sel_getType_np(SEL sel) OBJC_NONPORTABLE;

/** GCC's name for sel_getType_np. */
OBJC_EXPORT const char *sel_getTypeEncoding(SEL sel) OBJC_NONPORTABLE;

/** The typed selector of this name; NULL if there is none, or if types conflict. */
OBJC_EXPORT SEL sel_getTypedSelector(const char *name) OBJC_NONPORTABLE;

/** Stores up to count of the types registered for a name, and returns how many
    there are in all. */
OBJC_EXPORT unsigned int sel_copyTypes_np(const char *name, const char **types, unsigned int count)
    OBJC_NONPORTABLE;

/** Stores up to count of a name's typed selectors, and returns how many there are
    in all. */
OBJC_EXPORT unsigned int sel_copyTypedSelectors_np(const char *name, SEL *sels, unsigned int count)
    OBJC_NONPORTABLE;

/** The selectors registered for a name, with and without types. */
OBJC_EXPORT SEL *sel_copyTypedSelectorList(const char *name, unsigned int *outCount)
    OBJC_NONPORTABLE;

#endif
