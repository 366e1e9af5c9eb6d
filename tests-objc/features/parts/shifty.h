// A collection that changes while it is enumerated.
#include "test.h"

// gobjc has this built in.
#ifdef __clang__
struct __objcFastEnumerationState { unsigned long state; id *itemsPtr; unsigned long *mutationsPtr, extra[5]; };
#endif

@interface Shifty : Root { @public unsigned long mutations; } @end
@implementation Shifty
- (unsigned long)countByEnumeratingWithState:(struct __objcFastEnumerationState *)state objects:(id *)buffer count:(unsigned long)room {
    buffer[0] = buffer[1] = self;
    state->itemsPtr = buffer, state->mutationsPtr = &mutations;
    return state->state++ ? 0 : 2;
}
@end

static void mutate_while_enumerating(void) {
    for (Shifty *item in (id)[Shifty make]) item->mutations++;
}
