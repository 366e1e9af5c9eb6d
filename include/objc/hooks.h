/* Function pointers through which a Foundation takes part in the runtime's work.
   Set them early, before other threads send messages. */
#ifndef OBJC_HOOKS_H
#define OBJC_HOOKS_H

#include "slot.h"

/** Asked for a class that objc_getClass cannot find. Returns it, or Nil. */
OBJC_EXPORT Class (*_objc_lookup_class)(const char *name);

/** Told of each class (category is NULL) and each category that is loaded. */
OBJC_EXPORT void (*_objc_load_callback)(Class cls, struct objc_category *category);

/** Asked for another receiver for a message that has no method. Returns nil to
    decline, or the same receiver after adding the method. */
OBJC_EXPORT id (*objc_proxy_lookup)(id receiver, SEL sel);

/** Asked for a slot whose IMP forwards a message that has no method. */
OBJC_EXPORT struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL sel);

/** Asked for an IMP that forwards a message that has no method. NULL declines. */
OBJC_EXPORT IMP (*__objc_msg_forward2)(id receiver, SEL sel);

/** GCC's older form of __objc_msg_forward2, asked after it. */
OBJC_EXPORT IMP (*__objc_msg_forward)(SEL sel);

/** Sets the function that full forwarding asks for an IMP, which then gets the
    message's arguments; NULL declines. It comes after objc_setForwardHandler's
    handler and before the hooks above, and unlike those it does not make
    resolvers run again. Returns the previous function. */
OBJC_EXPORT IMP (*objc_setForwardLookup_np(IMP (*lookup)(id receiver, SEL sel)))(id, SEL)
    OBJC_NONPORTABLE;

/** Told of an exception that nothing catches, before the abort. */
OBJC_EXPORT void (*_objc_unexpected_exception)(id exception);

/** Asked for the class that wraps exceptions of another language, given the
    unwinder's code for it. That class is sent +exceptionWithForeignException:. */
OBJC_EXPORT Class (*_objc_class_for_boxing_foreign_exception)(int64_t exceptionClass);

/** Chooses how Objective-C++ matches a thrown object: nonzero for its dynamic
    class, as on Apple's runtime. Returns the previous setting. */
OBJC_EXPORT int objc_set_apple_compatible_objcxx_exceptions(int enable) OBJC_NONPORTABLE;

/** Asked when a weak reference to an object that keeps its own count is loaded.
    Returns the object, or nil if it has begun to die. */
OBJC_EXPORT id (*_objc_weak_load)(id object);

/** Never called: dispatch ignores types, so they cannot mismatch. */
OBJC_EXPORT IMP (*_objc_selector_type_mismatch2)(Class cls, SEL sel, struct objc_slot2 *found);

/** Never called: dispatch ignores types, so they cannot mismatch. */
OBJC_EXPORT struct objc_slot *(*_objc_selector_type_mismatch)(Class cls, SEL sel,
    struct objc_slot *found);

typedef IMP (*objc_tracing_hook)(id, SEL, IMP, int, void *);

/** Returns ENOTSUP. instrumentObjcMessageSends traces messages. */
OBJC_EXPORT int objc_registerTracingHook(SEL sel, objc_tracing_hook hook) OBJC_NONPORTABLE;

#endif
