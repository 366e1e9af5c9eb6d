// A whole program: orders are priced by chains of futures, whose steps are blocks; a few steps throw.
#include "fixtures.h"

@interface Amount : Root
@property(nonatomic, readonly) long cents;
@end

@implementation Amount
+ (instancetype)amountWithCents:(long)cents {
    Amount *amount = [[self alloc] init];
    amount->_cents = cents;
    return amount;
}
@end

@interface Declined : Root
@property(nonatomic) Amount *limit;
@end

@implementation Declined
@end

typedef void (^Observer)(id value, id error);

@interface Future : Root
@property(nonatomic, readonly) id value, error;
@property(nonatomic, readonly, getter=isSettled) BOOL settled;
@end

@implementation Future {
    Observer observers;
}

- (void)settleWithValue:(id)value error:(id)error {
    if (self.settled) return;
    _settled = YES;
    _value = value;
    _error = error;
    Observer waiting = observers;
    observers = nil;
    if (waiting) waiting(value, error);
}

- (void)observe:(Observer)observer {
    if (self.settled) return observer(self.value, self.error);
    Observer earlier = observers;
    if (!earlier) observers = observer;
    else observers = ^(id value, id error) {
        earlier(value, error);
        observer(value, error);
    };
}

- (Future *)map:(id (^)(id value))transform {
    Future *result = [Future new];
    [self observe:^(id value, id error) {
        id mapped = nil;
        @try {
            if (!error) mapped = transform(value);
        } @catch (id thrown) {
            error = thrown;
        }
        [result settleWithValue:mapped error:error];
    }];
    return result;
}

- (Future *)recover:(id (^)(id error))handler {
    Future *result = [Future new];
    [self observe:^(id value, id error) { [result settleWithValue:error ? handler(error) : value error:nil]; }];
    return result;
}

- (Future *)join:(Future *)other with:(id (^)(id first, id second))combine {
    Future *result = [Future new];
    __block id first, second;
    __block int pending = 2;
    void (^arrived)(id) = ^(id error) {
        if (error) [result settleWithValue:nil error:error];
        else if (--pending == 0) [result settleWithValue:combine(first, second) error:nil];
    };
    [self observe:^(id value, id error) { first = value, arrived(error); }];
    [other observe:^(id value, id error) { second = value, arrived(error); }];
    return result;
}
@end

enum { ORDERS = 100, POSTAGE = 495, LIMIT = 10000 };

static Future *checkout(Future *price, Future *postage, long quantity) {
    Future *goods = [price map:^(Amount *each) { return [Amount amountWithCents:each.cents * quantity]; }];
    Future *total = [goods join:postage with:^(Amount *a, Amount *b) { return [Amount amountWithCents:a.cents + b.cents]; }];
    Future *charged = [total map:^(Amount *amount) {
        if (amount.cents <= LIMIT) return amount;
        Declined *declined = [Declined new];
        declined.limit = [Amount amountWithCents:LIMIT];
        @throw declined;
    }];
    return [charged recover:^(Declined *declined) { return declined.limit; }];
}

CASE("program/futures with blocks and exceptions") {
    long *replies = shuffled(ORDERS), cents[ORDERS], expected = 0, declined = 0;
    for (long o = 0; o < ORDERS; o++) {
        cents[o] = o % 50 == 49 ? LIMIT : 100 + random_below(2000);
        long total = cents[o] * (1 + o % 3) + POSTAGE;
        declined += total > LIMIT;
        expected += total > LIMIT ? LIMIT : total;
    }
    MEASURE(i) @autoreleasepool {
        Future *prices[ORDERS], *postage = [Future new];
        __block long revenue = 0, completed = 0;
        for (long o = 0; o < ORDERS; o++) {
            // The postage becomes known while orders are still arriving.
            if (o == 10) [postage settleWithValue:[Amount amountWithCents:POSTAGE] error:nil];
            prices[o] = [Future new];
            [checkout(prices[o], postage, 1 + o % 3) observe:^(Amount *paid, id error) {
                revenue += paid.cents;
                completed++;
            }];
        }
        for (long r = 0; r < ORDERS; r++) [prices[replies[r]] settleWithValue:[Amount amountWithCents:cents[replies[r]]] error:nil];
        CHECK(completed == ORDERS && revenue == expected);
    }
    // An order has five futures and three amounts.
    CHECK(deallocations == (2 + 8 * ORDERS + 2 * declined) * run->operations);
}
