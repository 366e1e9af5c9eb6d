// A warrior who also negotiates: forwarding lends one object the methods of another class.
#import <objc/NSObject.h>

@interface Diplomat : NSObject
- (NSString *)negotiateWith:(NSString *)party;
@end
@implementation Diplomat
- (NSString *)negotiateWith:(NSString *)party {
  return [NSString stringWithFormat:@"a treaty with %@", party];
}
@end

@interface Warrior : NSObject
- (NSString *)fight;
@end
@implementation Warrior {
  Diplomat *_diplomat;
}
- (instancetype)init {
  if ((self = [super init])) _diplomat = [Diplomat new];
  return self;
}

- (NSString *)fight { return @"a battle"; }

- (id)forwardingTargetForSelector:(SEL)selector {
  return [_diplomat respondsToSelector:selector] ? _diplomat : nil;
}

// Forwarding does not change what an object says about itself. To pass for a diplomat, it has to say so.
- (BOOL)respondsToSelector:(SEL)selector {
  return [super respondsToSelector:selector] || [_diplomat respondsToSelector:selector];
}
- (BOOL)isKindOfClass:(Class)aClass {
  return [super isKindOfClass:aClass] || [_diplomat isKindOfClass:aClass];
}
@end

int main(void) {
  @autoreleasepool {
    id warrior = [Warrior new];
    NSLog(@"The warrior wins %@ and %@.", [warrior fight], [warrior negotiateWith:@"Sparta"]);
    NSLog(@"Can negotiate: %d. Is a diplomat: %d. Class: %@.", [warrior respondsToSelector:@selector(negotiateWith:)],
          [warrior isKindOfClass:[Diplomat class]], [warrior class]);
  }
}
