// A category wraps a method by exchanging two implementations as the program loads.
#import <objc/NSObject.h>

@interface View : NSObject
- (void)draw;
@end
@implementation View
- (void)draw { NSLog(@"%@ draws", [self class]); }
@end

@interface Button : View
@end
@implementation Button
@end

@implementation Button (Tracing)
+ (void)load {
  // Button only inherits -draw. Giving it a copy first keeps the exchange from changing every View.
  Method inherited = class_getInstanceMethod(self, @selector(draw));
  class_addMethod(self, @selector(draw), method_getImplementation(inherited), method_getTypeEncoding(inherited));
  method_exchangeImplementations(class_getInstanceMethod(self, @selector(draw)),
                                 class_getInstanceMethod(self, @selector(tracedDraw)));
}

- (void)tracedDraw {
  NSLog(@"before %@", NSStringFromSelector(_cmd));
  [self tracedDraw]; // Since the exchange, this name leads to the original.
  NSLog(@"after %@", NSStringFromSelector(_cmd));
}
@end

int main(void) {
  @autoreleasepool {
    [[Button new] draw];
    [[View new] draw];
  }
}
