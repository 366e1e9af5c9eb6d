// A bundle with a class, a subclass of one of the program's, and a category on one of Foundation's.
#import "person.h"

@interface Greeter : Person
@end

@implementation Greeter
- (NSString *)description { return [NSString stringWithFormat:@"hello from %@ aged %d", [self class], [self age]]; }
@end

@implementation NSString (Shouting)
- (NSString *)shouted { return [[self uppercaseString] stringByAppendingString:@"!"]; }
@end
