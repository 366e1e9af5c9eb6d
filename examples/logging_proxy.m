// A proxy that logs each message, with its arguments and result, on the way to the real object.
#import <objc/NSObject.h>

@interface Account : NSObject
@property(readonly) double balance;
- (double)deposit:(double)amount from:(NSString *)payer;
@end
@implementation Account
- (double)deposit:(double)amount from:(NSString *)payer { return _balance += amount; }
@end

// Room for the types that this proxy can show. The invocation owns none of them.
typedef union {
  __unsafe_unretained id object;
  double number;
} Value;

static BOOL can_show(const char *type) { return *type == '@' || *type == 'd'; }

static NSString *show(const char *type, Value value) {
  return *type == '@' ? [value.object description] : [NSString stringWithFormat:@"%g", value.number];
}

@interface LoggingProxy : NSProxy
@property(strong) id subject;
@end
@implementation LoggingProxy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
  return [_subject methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
  NSMethodSignature *signature = invocation.methodSignature;
  Value value;
  NSLog(@"-[%@ %@]", [_subject class], NSStringFromSelector(invocation.selector));
  for (NSUInteger index = 2; index < signature.numberOfArguments; index++) {
    const char *type = [signature getArgumentTypeAtIndex:index];
    if (!can_show(type)) continue;
    [invocation getArgument:&value atIndex:index];
    NSLog(@"  argument %lu: %@", index, show(type, value));
  }

  [invocation invokeWithTarget:_subject];

  if (!can_show(signature.methodReturnType)) return;
  [invocation getReturnValue:&value];
  NSLog(@"  result: %@", show(signature.methodReturnType, value));
}
@end

int main(void) {
  @autoreleasepool {
    LoggingProxy *proxy = [LoggingProxy alloc];
    proxy.subject = [Account new];
    Account *account = (Account *)proxy;
    [account deposit:12.5 from:@"Zoë"];
    NSLog(@"The balance is %.2f.", account.balance);
  }
}
