/* Protocols. runtime.h gives the conventions. */
#ifndef OBJC_RUNTIME_PROTOCOL_H
#define OBJC_RUNTIME_PROTOCOL_H

#include "objc-types.h"

/** The protocol of this name. Compilers emit only those that a program adopts or
    uses as an object. */
OBJC_EXPORT Protocol *objc_getProtocol(const char *name);

/** All registered protocols. */
OBJC_EXPORT Protocol *__unsafe_unretained *objc_copyProtocolList(unsigned int *outCount);

/** Whether cls or a superclass adopts the protocol, or one that includes it. */
OBJC_EXPORT BOOL class_conformsToProtocol(Class cls, Protocol *protocol);

/** Makes cls adopt the protocol. Returns NO if it conforms already. */
OBJC_EXPORT BOOL class_addProtocol(Class cls, Protocol *protocol);

/** The protocols that cls and its categories adopt directly. */
OBJC_EXPORT Protocol *__unsafe_unretained *class_copyProtocolList(Class cls,
    unsigned int *outCount);

/** The protocol's name. */
OBJC_EXPORT const char *protocol_getName(Protocol *protocol);

/** Whether the two stand for one protocol. */
OBJC_EXPORT BOOL protocol_isEqual(Protocol *protocol, Protocol *other);

/** Whether the protocol is other, or includes it at any depth. */
OBJC_EXPORT BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other);

/** The protocols that this one includes directly. */
OBJC_EXPORT Protocol *__unsafe_unretained *protocol_copyProtocolList(Protocol *protocol,
    unsigned int *outCount);

/** A method that the protocol, or one it includes, declares; two NULLs if none does. */
OBJC_EXPORT struct objc_method_description protocol_getMethodDescription(Protocol *protocol,
    SEL sel, BOOL isRequiredMethod, BOOL isInstanceMethod);

/** The types of that method, with class names and block signatures where the
    compiler recorded them. */
OBJC_EXPORT const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL sel,
    BOOL isRequiredMethod, BOOL isInstanceMethod);

/** The methods of one kind that the protocol itself declares. */
OBJC_EXPORT struct objc_method_description *protocol_copyMethodDescriptionList(
    Protocol *protocol, BOOL isRequiredMethod, BOOL isInstanceMethod, unsigned int *outCount);

/** A property that the protocol, or one it includes, declares. */
OBJC_EXPORT objc_property_t protocol_getProperty(Protocol *protocol, const char *name,
    BOOL isRequiredProperty, BOOL isInstanceProperty);

/** The required instance properties that the protocol itself declares. */
OBJC_EXPORT objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned int *outCount);

/** The properties of one kind that the protocol itself declares. */
OBJC_EXPORT objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned int *outCount,
    BOOL isRequiredProperty, BOOL isInstanceProperty);

/** Starts a new protocol. Returns nil if the name is taken. */
OBJC_EXPORT Protocol *objc_allocateProtocol(const char *name);

/** Finishes a protocol from objc_allocateProtocol. It cannot change afterwards. */
OBJC_EXPORT void objc_registerProtocol(Protocol *protocol);

/** Declares a method in a protocol that is not yet registered. */
OBJC_EXPORT void protocol_addMethodDescription(Protocol *protocol, SEL sel, const char *types,
    BOOL isRequiredMethod, BOOL isInstanceMethod);

/** Includes addition in a protocol that is not yet registered. */
OBJC_EXPORT void protocol_addProtocol(Protocol *protocol, Protocol *addition);

/** Declares a property in a protocol that is not yet registered. */
OBJC_EXPORT void protocol_addProperty(Protocol *protocol, const char *name,
    const objc_property_attribute_t *attributes, unsigned int attributeCount,
    BOOL isRequiredProperty, BOOL isInstanceProperty);

#endif
