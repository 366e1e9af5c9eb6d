// What the tests of the root-class library include.
#pragma once
#include "harness.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>

// A check that runs inside an autorelease pool. GCC has no @autoreleasepool.
#define POOLED(name) \
    static void pooled_##name(void); \
    TEST(name) { \
        void *pool = objc_autoreleasePoolPush(); \
        pooled_##name(); \
        objc_autoreleasePoolPop(pool); \
    } \
    static void pooled_##name(void)

#define CHECK_TEXT(string, want) CHECK_STR([string UTF8String], want)
#define UNUSED __attribute__((unused))

static inline NSMethodSignature *signature(const char *types) {
    return [NSMethodSignature signatureWithObjCTypes:types];
}

static inline NSInvocation *invocation_of(const char *types) {
    return [NSInvocation invocationWithMethodSignature:signature(types)];
}

static inline NSInvocation *message_to(id target, SEL selector) {
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[target methodSignatureForSelector:selector]];
    [invocation setTarget:target];
    [invocation setSelector:selector];
    return invocation;
}
