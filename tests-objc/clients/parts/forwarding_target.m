// Apple-style hooks on GNUstep Base, which compare selectors with ==.
#import <Foundation/Foundation.h>

@interface Front : NSObject
@end

@interface Front (Resolved)
- (int)answer;
@end

static int answer(id self, SEL selector) { return 42; }

@implementation Front
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return selector == @selector(answer) && class_addMethod(self, selector, (IMP)(void (*)(void))answer, "i@:");
}

- (id)forwardingTargetForSelector:(SEL)selector {
    return selector == @selector(length) || selector == @selector(rangeOfString:) ? @"hello world" : nil;
}
@end

int main(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    id front = [[Front new] autorelease];
    @try {
        NSRange range = [(NSString *)front rangeOfString:@"world"];
        printf("length %lu, range %lu+%lu, resolved %d\n", [(NSString *)front length], range.location, range.length, [front answer]);
    } @catch (NSException *exception) {
        puts([[exception name] UTF8String]);
    }
    [pool release];
    return 0;
}
