// The classes and functions that each ABI's library defines, under names of its own.
#include "test.h"

@protocol Counting
- (long)count;
@end

#define DECLARE_BASE(Name) ROOT_CLASS @interface Name##Base <Counting> { Class isa; long base; } @end
DECLARE_BASE(Gnustep2)
DECLARE_BASE(Gnustep1)
DECLARE_BASE(Gcc)
DECLARE_BASE(Gobjc)

#define DEFINE_LIBRARY(Name) \
    @implementation Name##Base \
    - (long)count { return base = 7; } \
    @end \
    @interface Name##Child : Name##Base @end \
    @implementation Name##Child \
    - (long)count { return [super count] + 1; } \
    @end \
    @interface Gnustep2Base (Name) @end \
    @implementation Gnustep2Base (Name) \
    - (const char *)Name { return #Name; } \
    @end \
    long sendFrom##Name(id<Counting> object) { return [object count]; } \
    Protocol *protocolOf##Name(void) { return @protocol(Counting); } \
    SEL selectorOf##Name(void) { return @selector(count); }

#define DEFINE_HEIR(Name, Other) \
    @interface Name##Heir : Other##Base { long own; } @end \
    @implementation Name##Heir \
    - (long)count { own += 100; long inherited = [super count]; return own + inherited; } \
    @end
