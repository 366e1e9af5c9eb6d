// What most tests include: the public headers, the harness, a root class, and helpers that use the runtime.
#ifndef TEST_H
#define TEST_H

#include "harness.h"

#include <objc/runtime.h>
#include <objc/hooks.h>
#include <objc/message.h>
#include <objc/objc-abi.h>
#include <objc/objc-arc.h>
#include <objc/objc-sync.h>

#ifdef __OBJC__
#define ROOT_CLASS __attribute__((objc_root_class))

// Opts in to fast counting. It has no forwarding hooks.
ROOT_CLASS
@interface Root {
@public
    Class isa;
    volatile long canary; // ALIVE from +alloc until -dealloc
}
+ (id)alloc;
+ (id)new;
// A new instance that is released when the process exits, so that leak checkers stay quiet.
+ (id)make;
+ (Class)class;
- (id)init;
- (id)self;
- (id)retain;
- (void)release;
- (id)autorelease;
- (void)dealloc;
@end

#define ALIVE 0x600DF00D600DF00DL
// The first word of an object, which is its hidden class if it has one.
#define RAW_ISA(object) (*(Class *)(uintptr_t)(object))
#define IS_ALIVE(object) (((Root *)(object))->canary == ALIVE)
#endif

// The type encoding of the IMPs that imp_returning gives, and a send of such a method.
#define LONG_METHOD "q16@0:8"
#define SEND(object, selector) ((long (*)(id, SEL))objc_msgSend)((id)(object), selector)

#ifdef __cplusplus
extern "C" {
#endif

// Instances of Root and its subclasses: how many are alive, and how many have been deallocated.
extern long live_objects, deaths;

// One of 64 distinct IMPs, which returns value % 64.
IMP imp_returning(long value);
SEL numbered_selector(const char *prefix, long number);
// A registered subclass with a fresh name.
Class new_class(Class superclass);

#ifdef __cplusplus
}
#endif
#endif
