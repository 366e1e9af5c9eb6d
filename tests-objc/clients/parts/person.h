#import <Foundation/Foundation.h>

@interface Person : NSObject <NSCoding> {
    NSString *name;
    int age;
    NSRange lease;
    Person *partner;
}
@property(copy) NSString *name;
@property int age;
@property NSRange lease;
@property(retain) Person *partner;
@end

@interface NSString (Shouting)
- (NSString *)shouted;
@end
