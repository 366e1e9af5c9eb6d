// A whole program: a tree-walking interpreter over boxed numbers computes a Fibonacci number.
#include "fixtures.h"

@interface Number : Root
@property(nonatomic) long value;
@end

@implementation Number
+ (Number *)numberWithValue:(long)value {
    Number *number = [[self alloc] init];
    number.value = value;
    return number;
}
- (Number *)plus:(Number *)other { return [Number numberWithValue:self.value + other.value]; }
- (Number *)minus:(Number *)other { return [Number numberWithValue:self.value - other.value]; }
- (Number *)below:(Number *)other { return [Number numberWithValue:self.value < other.value]; }
@end

@class Scope;

@protocol Expression
- (Number *)evaluateIn:(Scope *)scope;
@end

@interface Scope : Root
@property(nonatomic) Number *argument;
@property(nonatomic) id<Expression> function;
@end

@implementation Scope
@end

@interface Operation : Root
@property(nonatomic) id<Expression> first, second, third;
@end

@implementation Operation
+ (id)of:(id)first :(id)second :(id)third {
    Operation *operation = [[self alloc] init];
    operation.first = first;
    operation.second = second;
    operation.third = third;
    return operation;
}
@end

#define EXPRESSION(Name, ...)                             \
    @interface Name : Operation <Expression>              \
    @end                                                  \
    @implementation Name                                  \
    - (Number *)evaluateIn:(Scope *)scope { __VA_ARGS__; } \
    @end
#define VALUE_OF(operand) [self.operand evaluateIn:scope]

EXPRESSION(Literal, return (Number *)self.first)
EXPRESSION(Argument, return scope.argument)
EXPRESSION(Plus, return [VALUE_OF(first) plus:VALUE_OF(second)])
EXPRESSION(Minus, return [VALUE_OF(first) minus:VALUE_OF(second)])
EXPRESSION(Below, return [VALUE_OF(first) below:VALUE_OF(second)])
EXPRESSION(If, return VALUE_OF(first).value ? VALUE_OF(second) : VALUE_OF(third))
EXPRESSION(Recurse,
           Scope *inner = [[Scope alloc] init];
           inner.function = scope.function;
           inner.argument = VALUE_OF(first);
           return [inner.function evaluateIn:inner])

static id literal(long value) { return [Literal of:[Number numberWithValue:value] :nil :nil]; }

CASE("program/interpreter over boxed values") {
    @autoreleasepool {
        id n = [Argument new];
        id previous = [Recurse of:[Minus of:n :literal(1) :nil] :nil :nil];
        id beforeThat = [Recurse of:[Minus of:n :literal(2) :nil] :nil :nil];
        Scope *scope = [Scope new];
        scope.function = [If of:[Below of:n :literal(2) :nil] :n :[Plus of:previous :beforeThat :nil]];
        scope.argument = [Number numberWithValue:14];
        MEASURE(i) @autoreleasepool { CHECK([scope.function evaluateIn:scope].value == 377); }
    }
}
