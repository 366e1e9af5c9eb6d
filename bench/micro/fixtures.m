#include "fixtures.h"

__thread long deallocations;

@implementation Root
+ (Class)class { return self; }
+ (id)alloc { return class_createInstance(self, 0); }
+ (id)new { return [[self alloc] init]; }
- (id)init { return self; }

- (void)dealloc {
    deallocations++;
    object_dispose(self);
}

#ifdef GNUSTEP_ABI
+ (void)_TrivialAllocInit {}
- (void)_ARCCompliantRetainRelease {}
- (id)retain { return objc_retain_fast_np(self); }
- (void)release { objc_release_fast_np(self); }
- (id)autorelease { return objc_autorelease(self); }
#else
// GCC's runtime has neither counts nor pools.
- (id)retain {
    __atomic_fetch_add(&extraReferences, 1, __ATOMIC_RELAXED);
    return self;
}

- (void)release {
    if (__atomic_fetch_sub(&extraReferences, 1, __ATOMIC_ACQ_REL) == 0) [self dealloc];
}

// Only property getters send this, while the property still owns the object.
- (id)autorelease {
    [self release];
    return self;
}
#endif
@end

@implementation Item
@synthesize atomicObject, nonatomicObject, copiedObject, atomicFrame;
+ (long)one { return 1; }
- (long)one { return 1; }
- (Frame)frame { return (Frame){1, 2, 3, 4}; }
- (double)half:(double)value { return value / 2; }
- (long)sum:(long)a :(long)b :(long)c :(long)d :(long)e :(long)f { return a + b + c + d + e + f; }
// Immutable, so a copy is the object itself. The runtimes differ in which of the two they send.
- (id)copy { return [self retain]; }
- (id)copyWithZone:(void *)zone { return [self retain]; }
@end

@implementation SubItem
- (long)oneFromSuper { return [super one]; }
@end

long return_one(id self, SEL selector) { return 1; }
long return_two(id self, SEL selector) { return 2; }

void add_method(Class cls, SEL selector, long (*function)(id, SEL)) {
    CHECK(class_addMethod(cls, selector, FUNCTION(IMP, function), "q16@0:8"));
}

Class new_subclass(Class parent, const SEL *selectors, long count) {
    Class cls = objc_allocateClassPair(parent, unique_name("GeneratedClass"), 0);
    for (long i = 0; i < count; i++) add_method(cls, selectors[i], return_one);
    objc_registerClassPair(cls);
    return cls;
}

Class new_deep_class(void) {
    Class cls = [Item class];
    for (int level = 0; level < DEEP; level++) cls = new_subclass(cls, new_selectors(10), 10);
    return cls;
}

Class *new_classes(void) {
    Class *classes = calloc(MANY_CLASSES, sizeof *classes);
    for (long i = 0; i < MANY_CLASSES; i++) classes[i] = [new_subclass([Item class], NULL, 0) class];
    return classes;
}

SEL *new_selectors(long count) {
    SEL *selectors = calloc(count, sizeof *selectors);
    long *order = shuffled(count);
    for (long i = 0; i < count; i++) selectors[order[i]] = sel_registerName(unique_name("generatedSelector"));
    free(order);
    return selectors;
}

int *new_picks(long bound) {
    int *picks = calloc(PICKS, sizeof *picks);
    for (long i = 0; i < PICKS; i++) picks[i] = random_below(bound);
    return picks;
}

id *new_objects(void) {
    id *objects = calloc(MANY_OBJECTS, sizeof *objects);
    long *order = shuffled(MANY_OBJECTS);
    for (long i = 0; i < MANY_OBJECTS; i++) objects[order[i]] = [Item new];
    free(order);
    return objects;
}
