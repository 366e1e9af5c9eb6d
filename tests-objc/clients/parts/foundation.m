// Uses each part of Foundation that leans on the runtime, and prints what happened. Its argument is a bundle's path.
#import <objc/message.h>

#import "person.h"

#define SAY(...) puts([[NSString stringWithFormat:__VA_ARGS__] UTF8String])

@implementation Person
@synthesize name, age, lease, partner;

+ (Person *)named:(NSString *)aName aged:(int)years {
    Person *person = [[self new] autorelease];
    person.name = aName;
    person.age = years;
    return person;
}

- (NSRect)scale:(NSRect)rect by:(double)factor plus:(char)offset {
    return NSMakeRect(rect.origin.x + offset, rect.origin.y + age, rect.size.width * factor, rect.size.height * factor);
}

- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:name];
    [coder encodeValueOfObjCType:@encode(int) at:&age];
    [coder encodeObject:partner];
}

- (id)initWithCoder:(NSCoder *)coder {
    self.name = [coder decodeObject];
    [coder decodeValueOfObjCType:@encode(int) at:&age];
    self.partner = [coder decodeObject];
    return self;
}

- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    SAY(@"kvo: %@ of a %@ is %@", path, [object class], [change objectForKey:NSKeyValueChangeNewKey]);
}

- (void)countUp:(NSConditionLock *)finished {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    for (int i = 0; i < 5000; i++) {
        self.name = [NSString stringWithFormat:@"name %d", i];
        @synchronized(self) { age += [self.name hasPrefix:@"name"]; }
    }
    [pool release];
    [finished lock];
    [finished unlockWithCondition:[finished condition] + 1];
}

- (void)dealloc {
    [name release];
    [partner release];
    [super dealloc];
}
@end

@interface Spy : NSProxy {
  @public
    id target;
}
@end

@implementation Spy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [target methodSignatureForSelector:selector]; }

- (void)forwardInvocation:(NSInvocation *)invocation {
    SAY(@"proxy: saw %@", NSStringFromSelector([invocation selector]));
    [invocation invokeWithTarget:target];
}
@end

static void key_values(Person *ada) {
    [ada setValue:[NSNumber numberWithInt:31] forKeyPath:@"partner.age"];
    [ada setValue:[NSValue valueWithRange:NSMakeRange(3, 4)] forKey:@"lease"];
    NSArray *both = [NSArray arrayWithObjects:ada, ada.partner, nil];
    SAY(@"kvc: %@ %@ %@", [[both valueForKey:@"name"] componentsJoinedByString:@"+"], [both valueForKeyPath:@"@sum.age"],
        NSStringFromRange([[ada valueForKey:@"lease"] rangeValue]));

    Person *observer = [Person named:@"Observer" aged:1];
    NSArray *paths = [NSArray arrayWithObjects:@"age", @"partner.name", nil];
    for (NSString *path in paths) [ada addObserver:observer forKeyPath:path options:NSKeyValueObservingOptionNew context:NULL];
    ada.age = 37;
    ada.partner.name = @"Bea";
    for (NSString *path in paths) [ada removeObserver:observer forKeyPath:path];
    ada.age = 36;
}

static void invocations(Person *ada) {
    SEL selector = @selector(scale:by:plus:);
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[ada methodSignatureForSelector:selector]];
    NSRect rect = NSMakeRect(1, 2, 3, 4), result;
    double factor = 2.5;
    char offset = -3;
    [invocation setSelector:selector];
    [invocation setArgument:&rect atIndex:2];
    [invocation setArgument:&factor atIndex:3];
    [invocation setArgument:&offset atIndex:4];
    [invocation invokeWithTarget:ada];
    [invocation getReturnValue:&result];
    SAY(@"invocation: %@", NSStringFromRect(result));

    Spy *spy = [[Spy alloc] autorelease];
    spy->target = ada;
    SAY(@"proxy: %@", NSStringFromRect([(Person *)spy scale:rect by:2 plus:1]));
    NSString *(*kept)(id, SEL) = (NSString * (*)(id, SEL))(void (*)(void))objc_msg_lookup(spy, @selector(name));
    SAY(@"proxy: %@", kept(spy, @selector(name)));

    NSUndoManager *undo = [[NSUndoManager new] autorelease];
    [undo setGroupsByEvent:NO];
    [undo beginUndoGrouping];
    [(Person *)[undo prepareWithInvocationTarget:ada] setAge:ada.age];
    [undo endUndoGrouping];
    ada.age = 99;
    [undo undo];
    SAY(@"undo: %d", ada.age);
}

static void archives(Person *ada) {
    Person *plain = [NSUnarchiver unarchiveObjectWithData:[NSArchiver archivedDataWithRootObject:ada]];
    Person *keyed = [NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:ada]];
    SAY(@"archive: %@ %d, %@ %d, conforms %d %d", plain.name, plain.partner.age, keyed.partner.name, keyed.age,
        [keyed conformsToProtocol:@protocol(NSCoding)], [keyed conformsToProtocol:@protocol(NSCopying)]);
}

static void exceptions(Person *ada) {
    @try {
        @try {
            [[NSArray array] objectAtIndex:1];
        } @catch (NSString *wrong) {
            SAY(@"exception: wrong handler");
        } @catch (NSException *exception) {
            SAY(@"exception: %@", [exception name]);
            @throw;
        } @finally {
            SAY(@"exception: finally");
        }
    } @catch (id again) {
        SAY(@"exception: again %@", [again name]);
    }
    @try {
        [(NSString *)ada length];
    } @catch (NSException *exception) {
        SAY(@"exception: %@", [exception name]);
    }
    NSMutableArray *array = [NSMutableArray arrayWithObjects:ada, ada, nil];
    @try {
        for (id each in array) [array addObject:each];
    } @catch (NSException *exception) {
        SAY(@"exception: %@", [exception name]);
    }
}

static void threads(void) {
    Person *counter = [Person named:@"name" aged:0];
    NSConditionLock *finished = [[NSConditionLock alloc] initWithCondition:0];
    for (int i = 0; i < 4; i++) [NSThread detachNewThreadSelector:@selector(countUp:) toTarget:counter withObject:finished];
    [finished lockWhenCondition:4];
    [finished unlock];
    SAY(@"threads: %d, multi-threaded %d", counter.age, [NSThread isMultiThreaded]);
}

static void bundle(NSString *path) {
    SAY(@"bundle: before, responds %d", [@"quiet" respondsToSelector:@selector(shouted)]);
    NSBundle *loaded = [NSBundle bundleWithPath:path];
    Class principal = [loaded principalClass];
    SAY(@"bundle: %@, %@, owns it %d", [principal named:@"" aged:5], [@"quiet" shouted], [NSBundle bundleForClass:principal] == loaded);
}

int main(int argc, char **argv) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    Person *ada = [Person named:@"Ada" aged:36];
    ada.partner = [Person named:@"Bo" aged:30];
    key_values(ada);
    invocations(ada);
    archives(ada);
    exceptions(ada);
    threads();
    bundle([NSString stringWithUTF8String:argv[1]]);
    [pool release];
    return 0;
}
