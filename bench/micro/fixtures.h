// Classes and inputs that the cases share. GNUSTEP_ABI is defined where the peer is libobjc2.
#ifndef BENCH_FIXTURES_H
#define BENCH_FIXTURES_H

#include <objc/message.h>
#include <objc/runtime.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

// A send of a computed selector, as the ABI's compiler makes it.
#ifdef GNUSTEP_ABI
#include <objc/objc-arc.h>
#define SEND(receiver, selector) FUNCTION(long (*)(id, SEL), objc_msgSend)(receiver, selector)
#define UNRETAINED __unsafe_unretained
#define IN_POOL @autoreleasepool
#else
#define SEND(receiver, selector) FUNCTION(long (*)(id, SEL), objc_msg_lookup(receiver, selector))(receiver, selector)
#define UNRETAINED
#define IN_POOL
#endif
#define FUNCTION(type, function) ((type)(void (*)(void))(function))

// As MEASURE_TRUE, for an expression that may autorelease: a pool is drained, on the clock, after every 100.
#define MEASURE_TRUE_IN_POOLS(...)                                   \
    BATCHES(100 * 1000) {                                            \
        start_clock(run);                                            \
        for (int round = 0; round < 1000; round++) IN_POOL {         \
            for (int i = 0; i < 100; i++) CHECK(__VA_ARGS__);        \
        }                                                            \
        stop_clock(run);                                             \
    }

enum {
    MANY_CLASSES = 1500,
    MANY_SELECTORS = 30000,
    MANY_METHODS = 512,
    MANY_OBJECTS = 16384,
    DEEP = 20,
    PICKS = 65536,
};

typedef struct {
    double x, y, width, height;
} Frame;

@protocol Named
- (long)one;
@end

@protocol Drawable <Named>
- (Frame)frame;
@end

@protocol Unadopted
- (void)neverImplemented;
@end

__attribute__((objc_root_class))
@interface Root {
    Class isa;
#ifndef GNUSTEP_ABI
    long extraReferences;
#endif
}
+ (Class)class;
+ (id)alloc;
+ (id)new;
- (id)init;
- (id)retain;
- (void)release;
- (id)autorelease;
- (void)dealloc;
@end

// Instances of Root that this thread has deallocated.
extern __thread long deallocations;

@interface Item : Root <Drawable> {
  @public
    long number;
    id atomicObject, nonatomicObject, copiedObject;
    Frame atomicFrame;
}
@property(retain) id atomicObject;
@property(nonatomic, retain) id nonatomicObject;
@property(copy) id copiedObject;
@property Frame atomicFrame;
+ (long)one;
- (double)half:(double)value;
- (long)sum:(long)a :(long)b :(long)c :(long)d :(long)e :(long)f;
@end

@interface SubItem : Item
- (long)oneFromSuper;
@end

long return_one(id self, SEL selector);
long return_two(id self, SEL selector);
void add_method(Class cls, SEL selector, long (*function)(id, SEL));

// A registered subclass whose methods, named by `selectors`, return 1.
Class new_subclass(Class parent, const SEL *selectors, long count);
// A class DEEP levels below Item; each level has methods of its own.
Class new_deep_class(void);
// MANY_CLASSES subclasses of Item, each already sent a message.
UNRETAINED Class *new_classes(void);
// Newly registered selectors, in random order.
SEL *new_selectors(long count);
// PICKS random numbers below `bound`; PICK cycles through them.
int *new_picks(long bound);
#define PICK(picks, i) (picks)[(i) & (PICKS - 1)]

// MANY_OBJECTS instances of Item, in random order; EACH cycles through them.
UNRETAINED id *new_objects(void);
#define EACH(objects, i) (objects)[(i) & (MANY_OBJECTS - 1)]

#endif
