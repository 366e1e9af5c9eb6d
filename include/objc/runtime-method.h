/* Methods: finding, adding and swizzling them. runtime.h gives the conventions,
   and encoding.h takes a method's types apart. */
#ifndef OBJC_RUNTIME_METHOD_H
#define OBJC_RUNTIME_METHOD_H

#include "objc-types.h"

/** The method for sel in cls or a superclass. A miss runs the resolver. */
OBJC_EXPORT Method class_getInstanceMethod(Class cls, SEL sel);

/** As class_getInstanceMethod, for a class method. */
OBJC_EXPORT Method class_getClassMethod(Class cls, SEL sel);

/** As class_getInstanceMethod, but runs neither a resolver nor +initialize. */
OBJC_EXPORT Method class_findMethod_np(Class cls, SEL sel) OBJC_NONPORTABLE;

/** The methods of cls and its categories, without inherited ones. Pass the
    metaclass for class methods. */
OBJC_EXPORT Method *class_copyMethodList(Class cls, unsigned int *outCount);

/** Whether instances have a method for sel. A miss runs the resolver. */
OBJC_EXPORT BOOL class_respondsToSelector(Class cls, SEL sel);

/** What sending sel to an instance would call, after running +initialize. For a
    missing method that is _objc_msgForward. */
OBJC_EXPORT IMP class_getMethodImplementation(Class cls, SEL sel);

/** As class_getMethodImplementation, for a method that returns a struct in memory. */
OBJC_EXPORT IMP class_getMethodImplementation_stret(Class cls, SEL sel);

/** Adds a method, which may override an inherited one. Returns NO if cls has its
    own method for sel already. types is copied. */
OBJC_EXPORT BOOL class_addMethod(Class cls, SEL sel, IMP imp, const char *types);

/** Gives cls's own method for sel a new IMP and returns the old one. If cls has no
    such method, adds it and returns NULL. */
OBJC_EXPORT IMP class_replaceMethod(Class cls, SEL sel, IMP imp, const char *types);

/** The method's selector, without types. */
OBJC_EXPORT SEL method_getName(Method method);

/** The method's selector, with its types. */
OBJC_EXPORT SEL method_getTypedSelector_np(Method method) OBJC_NONPORTABLE;

/** The record that @selector gives for sel's name in the image that implements
    method, so that == works there. If it has none, what sel_registerName gives. */
OBJC_EXPORT SEL method_getLocalSelector_np(Method method, SEL sel) OBJC_NONPORTABLE;

/** The encoding of the method's result and arguments. */
OBJC_EXPORT const char *method_getTypeEncoding(Method method);

/** The method's selector and types, together. */
OBJC_EXPORT struct objc_method_description *method_getDescription(Method method);

/** The method's code. */
OBJC_EXPORT IMP method_getImplementation(Method method);

/** Replaces the method's code for every later send, and returns the old code. */
OBJC_EXPORT IMP method_setImplementation(Method method, IMP imp);

/** Swaps the code of two methods. */
OBJC_EXPORT void method_exchangeImplementations(Method first, Method second);

/** An IMP that calls a copy of the block. The block takes the receiver and then
    the method's arguments, with no selector. */
OBJC_EXPORT IMP imp_implementationWithBlock(id block);

/** The block behind an IMP from imp_implementationWithBlock; nil for other IMPs. */
OBJC_EXPORT id imp_getBlock(IMP imp);

/** Frees an IMP from imp_implementationWithBlock and releases its block. Returns
    NO for other IMPs. */
OBJC_EXPORT BOOL imp_removeBlock(IMP imp);

/** The types of a method made from this block; NULL if the block has no signature
    or does not take an object first. */
OBJC_EXPORT char *block_copyIMPTypeEncoding_np(id block) OBJC_NONPORTABLE;

#endif
