/* Sending and forwarding messages.

   The messengers pass on whatever arguments they are given. Cast one to the
   method's real type before calling it:

       ((double (*)(id, SEL, float))objc_msgSend)(shape, @selector(scale:), 2);

   Only x86_64 needs the _stret and _fpret forms; on arm64 the plain ones serve. */
#ifndef OBJC_MESSAGE_H
#define OBJC_MESSAGE_H

#include "objc-types.h"

#ifndef __GNUSTEP_MSGSEND__
#define __GNUSTEP_MSGSEND__
#endif

OBJC_BUILTINS_BEGIN

/** Sends a message. A nil receiver gives zero. */
OBJC_EXPORT id objc_msgSend(id receiver, SEL sel, ...);

/** Sends a message that returns a struct in memory. A nil receiver leaves that
    memory untouched. */
OBJC_EXPORT void objc_msgSend_stret(id receiver, SEL sel, ...);

/** Sends a message that returns a long double. */
OBJC_EXPORT long double objc_msgSend_fpret(id receiver, SEL sel, ...);

/** Sends a message that returns a complex long double. */
__extension__ OBJC_EXPORT _Complex long double objc_msgSend_fp2ret(id receiver, SEL sel, ...);

/** Sends a message to target->receiver, searching from target->super_class. */
OBJC_EXPORT id objc_msgSendSuper(struct objc_super *target, SEL sel, ...);

/** As objc_msgSendSuper, for a struct returned in memory. */
OBJC_EXPORT void objc_msgSendSuper_stret(struct objc_super *target, SEL sel, ...);

/** As objc_msgSendSuper, searching from the superclass of target->super_class. */
OBJC_EXPORT id objc_msgSendSuper2(struct objc_super *target, SEL sel, ...);

/** As objc_msgSendSuper2, for a struct returned in memory. */
OBJC_EXPORT void objc_msgSendSuper2_stret(struct objc_super *target, SEL sel, ...);

OBJC_BUILTINS_END

/** Calls this method on the receiver, with no search. */
OBJC_EXPORT id method_invoke(id receiver, Method method, ...);

/** As method_invoke, for a struct returned in memory. */
OBJC_EXPORT void method_invoke_stret(id receiver, Method method, ...);

/** The IMP that sending sel to the receiver would call. Never NULL: for nil it is
    one that returns zero, and for a missing method one that forwards. */
OBJC_EXPORT IMP objc_msg_lookup(id receiver, SEL sel) OBJC_NONPORTABLE;

/** As objc_msg_lookup, searching from target->super_class. */
OBJC_EXPORT IMP objc_msg_lookup_super(struct objc_super *target, SEL sel) OBJC_NONPORTABLE;

/** Runs +initialize for a class, or an object's class, unless it has run. */
OBJC_EXPORT void objc_send_initialize(id object) OBJC_NONPORTABLE;

/** An IMP that treats its message as unimplemented: it tries
    -forwardingTargetForSelector:, full forwarding, then -doesNotRecognizeSelector:. */
OBJC_EXPORT id _objc_msgForward(id receiver, SEL sel, ...);

/** As _objc_msgForward, for a struct returned in memory. */
OBJC_EXPORT void _objc_msgForward_stret(id receiver, SEL sel, ...);

/** Sets the functions that do full forwarding. They are entered as a method is,
    with the message's arguments; the second is for structs returned in memory. */
OBJC_EXPORT void objc_setForwardHandler(void *forward, void *forwardStret);

/** Reports that the receiver does not recognize sel, and aborts. For a root class's
    -doesNotRecognizeSelector:. */
OBJC_EXPORT void objc_unrecognizedSelector_np(id receiver, SEL sel) OBJC_NORETURN OBJC_NONPORTABLE;

/** Starts or stops logging every send to msgSends-PID, in $TMPDIR or else /tmp. */
OBJC_EXPORT void instrumentObjcMessageSends(BOOL enable);

#endif
