// Throwing and catching.
#include "fixtures.h"

// Throws from `depth` frames down, each with a @finally block that counts itself.
__attribute__((noinline)) static void throw_from(int depth, Item *exception) {
    if (!exception) return; // Without a way out, GCC calls this endless recursion.
    if (depth == 0) @throw exception;
    @try {
        throw_from(depth - 1, exception);
    } @finally {
        exception->number++;
    }
}

static void measure_throw(struct run *run, int depth) {
    Item *exception = [Item new];
    long caught = 0;
    MEASURE(i) {
        @try {
            throw_from(depth, exception);
        } @catch (SubItem *other) {
            CHECK(false);
        } @catch (Item *item) {
            caught += item == exception;
        }
    }
    CHECK(caught == run->operations && exception->number == depth * caught);
}

CASE("exception/throw and catch") { measure_throw(run, 0); }
CASE("exception/through 8 @finally blocks") { measure_throw(run, 8); }

// A recursive-descent parser, whose frames have nothing to clean up.
@interface Parser : Root
- (long)parseNested:(long)depth failingWith:(Item *)error;
@end

@implementation Parser
- (long)parseNested:(long)depth failingWith:(Item *)error {
    if (depth == 0) @throw error;
    return 1 + [self parseNested:depth - 1 failingWith:error];
}
@end

CASE("exception/through 10 plain methods, rethrown once") {
    Parser *parser = [Parser new];
    MEASURE(i) {
        @try {
            @try {
                [parser parseNested:9 failingWith:[SubItem new]];
            } @catch (Item *error) {
                error->number = i;
                @throw;
            }
        } @catch (id error) {
            CHECK(((Item *)error)->number == i);
            [error release];
        }
    }
    CHECK(deallocations == run->operations);
}
