/*
 * Root classes for programs that have no Foundation. Link with -lobjc-root -lobjc.
 *
 * GNUstep Base defines the same classes, so a process can load only one of the two.
 * Where Foundation would throw, these classes print the cause and abort.
 */
#ifndef OBJC_NSOBJECT_H
#define OBJC_NSOBJECT_H

#include <objc/message.h>
#include <objc/runtime.h>

/* Code written for Foundation counts on these. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef long NSInteger;
typedef unsigned long NSUInteger;

/** Zones are ignored. The type exists for the methods that name it. */
typedef struct _NSZone NSZone;

#ifdef __OBJC__

#ifdef __clang__
#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#else
#define NS_ASSUME_NONNULL_BEGIN
#define NS_ASSUME_NONNULL_END
#endif

@class NSInvocation, NSMethodSignature, NSString;

/** What every object can do, whichever root class it has. Classes answer these messages too. */
@protocol NSObject
/** Compares addresses unless overridden. Equal objects must have the same hash. */
- (BOOL)isEqual:(id)object;
@property(readonly) NSUInteger hash;
/** What `%@` prints: `<Class: address>` unless overridden. */
@property(readonly, copy) NSString *description;

- (instancetype)self;
- (Class)class;
@property(readonly) Class superclass;
- (BOOL)isProxy;
- (BOOL)isKindOfClass:(Class)aClass;
- (BOOL)isMemberOfClass:(Class)aClass;
- (BOOL)conformsToProtocol:(Protocol *)protocol;
/** Asks the class's resolver, but does not count messages that would be forwarded. */
- (BOOL)respondsToSelector:(SEL)selector;

- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)object;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;

- (instancetype)retain OBJC_ARC_UNAVAILABLE;
- (oneway void)release OBJC_ARC_UNAVAILABLE;
- (instancetype)autorelease OBJC_ARC_UNAVAILABLE;
- (NSUInteger)retainCount OBJC_ARC_UNAVAILABLE;
- (NSZone *)zone OBJC_ARC_UNAVAILABLE;

@optional
@property(readonly, copy) NSString *debugDescription;
@end

/** Adopt this to make -copy, and `copy` properties, work. */
@protocol NSCopying
- (id)copyWithZone:(NSZone *)zone;
@end

/** Adopt this to make -mutableCopy work. */
@protocol NSMutableCopying
- (id)mutableCopyWithZone:(NSZone *)zone;
@end

/** The usual root class. */
OBJC_ROOT_CLASS
@interface NSObject <NSObject> {
  Class isa;
}
+ (void)load;
+ (void)initialize;

+ (instancetype)new;
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(NSZone *)zone;
- (instancetype)init;
- (void)dealloc;

/** Sends -copyWithZone:. */
- (id)copy;
/** Sends -mutableCopyWithZone:. */
- (id)mutableCopy;

+ (Class)class;
+ (Class)superclass;
+ (NSUInteger)hash;
+ (NSString *)description;
+ (NSString *)debugDescription;
+ (BOOL)isSubclassOfClass:(Class)aClass;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;

/** The implementation of a method. For a missing method it is a function that forwards. */
- (IMP)methodForSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;

/** First rescue of a message with no method: add one with class_addMethod. The defaults add nothing. */
+ (BOOL)resolveInstanceMethod:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;

/** Second rescue: name another receiver. The default is nil. */
- (id)forwardingTargetForSelector:(SEL)selector;

/**
 * Third rescue: describe the message, then take it as an object in -forwardInvocation:.
 * The default describes the class's methods and those of its protocols, and is nil for others.
 */
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector;
/** The sender gets the invocation's return value. The default sends -doesNotRecognizeSelector:. */
- (void)forwardInvocation:(NSInvocation *)invocation;

/** Sent when no rescue took a message. Reports it and aborts; an override may throw instead. */
- (void)doesNotRecognizeSelector:(SEL)selector;
@end

/**
 * A root class for stand-ins. It has few methods, so that most messages are forwarded; so are
 * -isKindOfClass:, -isMemberOfClass:, -conformsToProtocol: and -respondsToSelector:. It has no -init.
 */
OBJC_ROOT_CLASS
@interface NSProxy <NSObject> {
  Class isa;
}
+ (id)alloc;
+ (id)allocWithZone:(NSZone *)zone;
- (void)dealloc;
+ (Class)class;
+ (BOOL)respondsToSelector:(SEL)selector;
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
@end

/** The types of a method's result and arguments. Signatures are shared between threads and never freed. */
@interface NSMethodSignature : NSObject
/** Takes an encoding such as "v@:i", with or without offsets. Gives nil for NULL. */
+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types;
/** Counts `self` and `_cmd`, which are arguments 0 and 1. */
@property(readonly) NSUInteger numberOfArguments;
- (const char *)getArgumentTypeAtIndex:(NSUInteger)index;
@property(readonly) const char *methodReturnType;
@property(readonly) NSUInteger methodReturnLength;
/** The bytes that an invocation uses to hold the arguments and the result. */
@property(readonly) NSUInteger frameLength;
- (BOOL)isOneway;
@end

/** A message as an object. One thread at a time may use it. */
@interface NSInvocation : NSObject {
@private
  void *_state;
}
/** Every argument and the result start as zero. Aborts, naming the type, if one cannot be passed. */
+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature;
@property(readonly, retain) NSMethodSignature *methodSignature;

@property(assign) id target;
@property(assign) SEL selector;

/**
 * These copy bytes, and getting an object does not retain it: under ARC, read into an
 * `__unsafe_unretained` variable. The message's first argument has index 2.
 */
- (void)getArgument:(void *)buffer atIndex:(NSInteger)index;
- (void)setArgument:(void *)buffer atIndex:(NSInteger)index;
- (void)getReturnValue:(void *)buffer;
- (void)setReturnValue:(void *)buffer;

/** From now on, retains the target, object arguments and result, and copies blocks and C strings. */
- (void)retainArguments;
@property(readonly) BOOL argumentsRetained;

/** Sends the message and keeps its result. A nil target gives zero. */
- (void)invoke;
/** Sets the target, then invokes. */
- (void)invokeWithTarget:(id)target;
@end

/** Immutable text: enough for literals, -description and NSLog. */
@interface NSString : NSObject <NSCopying>
/** Gives nil for NULL and for bytes that are not UTF-8. */
+ (instancetype)stringWithUTF8String:(const char *)bytes;
/** Formats as NSLog does. */
+ (instancetype)stringWithFormat:(NSString *)format, ...;
/** Lives as long as the string. */
@property(readonly) const char *UTF8String;
/** Counts UTF-16 code units. */
@property(readonly) NSUInteger length;
- (BOOL)isEqualToString:(NSString *)other;
@end

/** The class of string literals. GCC needs -fconstant-string-class=NSConstantString and this layout. */
@interface NSConstantString : NSString {
@private
  const char *_bytes;
  unsigned int _length;
}
@end

/** An autorelease pool as an object, which is what `@autoreleasepool` compiles to on the GCC ABI. */
OBJC_ARC_UNAVAILABLE
@interface NSAutoreleasePool : NSObject {
@private
  void *_token;
}
/** Releases what was autoreleased since -init, and frees the pool. -release does the same. */
- (void)drain;
@end

#ifdef __cplusplus
extern "C" {
#endif

/** Writes a line to stderr after the time, program and thread. Takes printf's conversions, `%C` and `%@`. */
void NSLog(NSString *format, ...);
void NSLogv(NSString *format, va_list arguments);

/** Conversions between names and what they name. Each gives nil, Nil or NULL when given one. */
NSString *NSStringFromSelector(SEL selector);
SEL NSSelectorFromString(NSString *name);
NSString *NSStringFromClass(Class aClass);
Class NSClassFromString(NSString *name);

#ifdef __cplusplus
}
#endif

#endif /* __OBJC__ */
#endif /* OBJC_NSOBJECT_H */
