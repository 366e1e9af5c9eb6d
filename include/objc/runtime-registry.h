/* Finding classes, and the images that hold them. runtime.h gives the conventions. */
#ifndef OBJC_RUNTIME_REGISTRY_H
#define OBJC_RUNTIME_REGISTRY_H

#include "objc-types.h"

/** The class of this name or alias. If there is none, asks the class hooks. */
OBJC_EXPORT objc_class_object_t objc_getClass(const char *name);

/** The metaclass of the class that objc_getClass finds. */
OBJC_EXPORT objc_class_object_t objc_getMetaClass(const char *name);

/** The class of this name, without asking the handlers for unknown classes. */
OBJC_EXPORT Class objc_lookUpClass(const char *name);

/** As objc_getClass, but a missing class is named in a fatal error. */
OBJC_EXPORT Class objc_getRequiredClass(const char *name);

/** Stores up to bufferCount registered classes, and returns how many there are
    in all. Pass NULL to count them. */
OBJC_EXPORT int objc_getClassList(Class *buffer, int bufferCount);

/** All registered classes. */
OBJC_EXPORT Class *objc_copyClassList(unsigned int *outCount);

/** Makes objc_getClass(alias) find cls. Returns NO if alias means another class. */
OBJC_EXPORT BOOL class_registerAlias_np(Class cls, const char *alias) OBJC_NONPORTABLE;

/* The image, for objc_enumerateClasses, of the classes made at run time. */
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)

#ifdef __BLOCKS__
typedef void (^objc_class_visitor_t)(Class cls, BOOL *stop);
#else
typedef const void *objc_class_visitor_t;
#endif

/** Calls the block, until it sets *stop, for each class of an image that has the
    prefix, conforms to the protocol and descends from the class; NULL lifts a
    condition. image is a dlopen handle, an image's base address,
    OBJC_DYNAMIC_CLASSES, or NULL for the caller's image. */
OBJC_EXPORT void objc_enumerateClasses(const void *image, const char *namePrefix,
    Protocol *conformingTo, Class subclassing, objc_class_visitor_t block);

/** The path of the executable or library that defines cls; NULL for a class made
    at run time. */
OBJC_EXPORT const char *class_getImageName(Class cls);

/** The paths of the loaded images that hold Objective-C code. Free only the list. */
OBJC_EXPORT const char **objc_copyImageNames(unsigned int *outCount);

/** The names of the classes that an image defines. Free only the list. */
OBJC_EXPORT const char **objc_copyClassNamesForImage(const char *image, unsigned int *outCount);

/* Stores the class and returns YES, or returns what the previous hook returns. */
typedef BOOL (*objc_hook_getClass)(const char *name, Class *outClass);
#define OBJC_GETCLASSHOOK_DEFINED 1

/** Installs a hook for names that no class has. The previous hook, never NULL, is
    in *outOldValue before the new one can be called. */
OBJC_EXPORT void objc_setHook_getClass(objc_hook_getClass newValue,
    objc_hook_getClass *outOldValue);

/* Stores the path and returns YES, or returns what the previous hook returns. */
typedef BOOL (*objc_hook_getImageName)(Class cls, const char **outImageName);

/** Installs a hook that answers class_getImageName, chained as objc_setHook_getClass's. */
OBJC_EXPORT void objc_setHook_getImageName(objc_hook_getImageName newValue,
    objc_hook_getImageName *outOldValue);

/* Returns the class of this name, having loaded or made it, or Nil. */
typedef Class (*objc_get_unknown_class_handler)(const char *name);

/** Sets GCC's handler for names that no class has, and returns the previous one. */
OBJC_EXPORT objc_get_unknown_class_handler objc_setGetUnknownClassHandler(
    objc_get_unknown_class_handler handler) OBJC_NONPORTABLE;

/* The type keeps Apple's name; the pointer is the image's base address, where its
   ELF header is. */
struct mach_header;
typedef void (*objc_func_loadImage)(const struct mach_header *header);
#define OBJC_ADDLOADIMAGEFUNC_DEFINED 1

/** Calls func for each Objective-C image that is loaded now, and each one to come. */
OBJC_EXPORT void objc_addLoadImageFunc(objc_func_loadImage func);

#endif
