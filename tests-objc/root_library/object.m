// test: NSObject and NSProxy allocate, count, copy and describe themselves as Apple's do.
// root: no
// link: -lobjc-root
#include "parts/relay.h"

@protocol Named <NSObject>
@optional
- (double)weightIn:(char)unit;
+ (float)typicalWeight;
@end
@protocol Pet <Named>
@end
@protocol Wild
@end

@interface Animal : NSObject <Pet, NSCopying, NSMutableCopying>
@end
@implementation Animal
- (id)first:(id)first second:(id)second { return first ? first : second; }
- (id)echo:(id)object { return object; }
+ (id)species { return self; }
- (id)copyWithZone:(NSZone *)UNUSED zone { mark("copy"); return [self retain]; }
- (id)mutableCopyWithZone:(NSZone *)UNUSED zone { mark("mutableCopy"); return [self retain]; }
- (void)dealloc { mark("dealloc"); [super dealloc]; }
@end

@interface Dog : Animal
@end
@implementation Dog
@end

@interface Disguised : Dog
@end
@implementation Disguised
- (Class)class { return [Animal class]; }
@end

@interface Watched : NSObject
@end
@implementation Watched
+ (id)allocWithZone:(NSZone *)zone { mark("allocWithZone"); return [super allocWithZone:zone]; }
- (id)init { mark("init"); return [super init]; }
- (id)retain { mark("retain"); return [super retain]; }
- (oneway void)release { mark("release"); [super release]; }
- (void)dealloc { mark("dealloc"); [super dealloc]; }
@end

static id dog(void) { return [[Dog new] autorelease]; }

TEST(counts) {
    id object = [[Dog alloc] init];
    CHECK_EQ([object retainCount], 1);
    CHECK([object retain] == object && objc_retain(object) == object);
    CHECK_EQ([object retainCount], 3);
    [object release];
    objc_release(object);
    CHECK_TRAIL("");
    [object release];
    CHECK_TRAIL("dealloc");
}

TEST(overrides_are_called) {
    id object = [Watched new];
    objc_release(objc_retain(object));
    objc_release(object);
    CHECK_TRAIL("allocWithZone init retain release release dealloc");
    [[Watched alloc] release];
    CHECK_TRAIL("allocWithZone release dealloc");
}

TEST(weak_reference_to_an_object_that_overrides_counting) {
    id object = [Watched new], weak;
    objc_initWeak(&weak, object);
    CHECK(objc_loadWeakRetained(&weak) == object);
    CHECK_EQ([object retainCount], 2);
    [object release];
    [object release];
    CHECK(objc_loadWeakRetained(&weak) == nil);
    objc_destroyWeak(&weak);
}

// The log has a line for each message, and the fast paths send none.
TEST(allocation_and_counting_send_no_message) {
    objc_release([Dog new]);
    Class cls = [NSObject class];
    char path[64], log[256] = "";
    setenv("TMPDIR", ".", 1);
    snprintf(path, sizeof path, "msgSends-%d", getpid());
    instrumentObjcMessageSends(YES);
    id object = objc_alloc_init(cls);
    objc_release(objc_retain(object));
    objc_release(object);
    instrumentObjcMessageSends(NO);
    FILE *file = fopen(path, "r");
    CHECK(file && fread(log, 1, sizeof log - 1, file));
    fclose(file);
    CHECK_STR(log, "- NSObject NSObject dealloc\n");
}

TEST(classes_are_not_counted) {
    id cls = [Dog class];
    CHECK([cls retain] == cls && [cls autorelease] == cls && [cls copy] == cls);
    [cls release];
    [cls release];
    CHECK_EQ([cls retainCount], -1);
}

POOLED(copies) {
    id object = dog();
    [[object copy] release];
    [[object mutableCopy] release];
    CHECK_TRAIL("copy mutableCopy");
}

TEST_ABORTS(copy_needs_the_hook, "-\\[NSObject copyWithZone:\\]: unrecognized selector") { [[NSObject new] copy]; }

POOLED(identity) {
    id object = dog(), other = dog();
    CHECK([object self] == object && [object isEqual:object] && ![object isEqual:other] && ![object isEqual:nil]);
    CHECK([object hash] == [object hash] && [object hash] != [other hash]);
    CHECK([object class] == objc_getClass("Dog") && [object superclass] == [Animal class] && ![object isProxy]);
    CHECK([Dog superclass] == [Animal class] && [NSObject superclass] == Nil);
    CHECK_MATCH([[object description] UTF8String], "^<Dog: 0x[0-9a-f]+>$");
    CHECK([[object debugDescription] isEqual:[object description]]);
    CHECK_TEXT([Dog description], "Dog");
}

POOLED(kinds) {
    id object = dog(), cls = [Dog class];
    CHECK([object isKindOfClass:cls] && [object isKindOfClass:[NSObject class]]);
    CHECK(![object isKindOfClass:[Disguised class]] && ![object isKindOfClass:Nil]);
    CHECK([object isMemberOfClass:cls] && ![object isMemberOfClass:[Animal class]]);
    CHECK(![cls isKindOfClass:cls] && [cls isKindOfClass:[NSObject class]] && [cls isKindOfClass:object_getClass(cls)]);
    CHECK(![cls isMemberOfClass:cls] && [cls isMemberOfClass:object_getClass(cls)]);
    CHECK([Dog isSubclassOfClass:cls] && [Dog isSubclassOfClass:[Animal class]] && ![Animal isSubclassOfClass:cls]);
    id disguised = [[Disguised new] autorelease];
    CHECK([disguised isMemberOfClass:[Animal class]] && ![disguised isKindOfClass:cls]);
}

POOLED(abilities) {
    id object = dog();
    CHECK([object respondsToSelector:@selector(echo:)] && ![object respondsToSelector:@selector(species)]);
    CHECK([Dog respondsToSelector:@selector(species)] && ![Dog respondsToSelector:@selector(echo:)]);
    CHECK([Dog instancesRespondToSelector:@selector(echo:)] && ![Dog instancesRespondToSelector:@selector(species)]);
    CHECK(![object respondsToSelector:NULL]);
    CHECK([object conformsToProtocol:@protocol(Named)] && [Dog conformsToProtocol:@protocol(NSObject)]);
    CHECK(![object conformsToProtocol:@protocol(Wild)] && ![Dog conformsToProtocol:(Protocol *)nil]);
}

POOLED(methods) {
    id object = dog();
    IMP echo = method_getImplementation(class_getInstanceMethod([Animal class], @selector(echo:)));
    CHECK([object methodForSelector:@selector(echo:)] == echo && [Dog instanceMethodForSelector:@selector(echo:)] == echo);
    CHECK(((id(*)(id, SEL))[Dog methodForSelector:@selector(species)])([Dog class], @selector(species)) == [Dog class]);
    CHECK([Dog performSelector:@selector(species)] == [Dog class]);
    CHECK([object performSelector:@selector(echo:) withObject:object] == object);
    CHECK([object performSelector:@selector(first:second:) withObject:nil withObject:object] == object);
}

TEST_ABORTS(performing_null, "unrecognized selector.*null selector") { [[Dog new] performSelector:NULL]; }

POOLED(signatures_come_from_methods_and_protocols) {
    id object = dog();
    CHECK_EQ([[object methodSignatureForSelector:@selector(first:second:)] numberOfArguments], 4);
    CHECK_EQ([[Dog instanceMethodSignatureForSelector:@selector(echo:)] numberOfArguments], 3);
    CHECK_EQ([[Dog methodSignatureForSelector:@selector(species)] numberOfArguments], 2);
    CHECK(![object methodSignatureForSelector:@selector(species)] && ![object methodSignatureForSelector:NULL]);
#ifndef ABI_GOBJC // GCC does not record optional methods.
    CHECK_STR([[object methodSignatureForSelector:@selector(weightIn:)] methodReturnType], "d");
    CHECK_STR([[Dog methodSignatureForSelector:@selector(typicalWeight)] methodReturnType], "f");
    CHECK(![Dog methodSignatureForSelector:@selector(weightIn:)]);
#endif
}

TEST(each_side_has_its_own_hooks) {
    SEL hook = @selector(forwardingTargetForSelector:);
    CHECK(class_getInstanceMethod([NSObject class], hook) != class_getClassMethod([NSObject class], hook));
}

POOLED(proxy_answers_for_its_subject) {
    id object = dog(), proxy = [new_relay(object) autorelease];
    CHECK([proxy isProxy] && [proxy class] == [Relay class] && [proxy self] == proxy && [proxy retainCount] == 1);
    CHECK([proxy isKindOfClass:[Animal class]] && ![proxy isKindOfClass:[Relay class]]);
    CHECK([proxy isMemberOfClass:[Dog class]] && [proxy conformsToProtocol:@protocol(Pet)]);
    CHECK([proxy respondsToSelector:@selector(echo:)] && ![proxy respondsToSelector:@selector(species)]);
    CHECK([proxy performSelector:@selector(echo:) withObject:object] == object);
    CHECK([proxy init] == object);
    CHECK_MATCH([[proxy description] UTF8String], "^<Relay: 0x");
}

TEST_ABORTS(bare_proxy, "-\\[NSProxy echo:\\]: unrecognized selector") { [(id)[NSProxy alloc] echo:nil]; }

TEST(pool_objects) {
    NSAutoreleasePool *outer = [NSAutoreleasePool new], *inner = [NSAutoreleasePool new];
    dog();
    [inner release];
    CHECK_TRAIL("dealloc");
    [NSAutoreleasePool new]; // Abandoned, as after an exception.
    dog();
    CHECK_TRAIL("");
    [outer drain];
    CHECK_TRAIL("dealloc");
}

TEST_ABORTS(retained_pool, "cannot be retained") { [[NSAutoreleasePool new] retain]; }

#ifdef __clang__
TEST(pool_statement) {
    @autoreleasepool { dog(); }
    CHECK_TRAIL("dealloc");
}

POOLED(blocks_are_objects) {
    int captured = 7;
    id block = [[^{ return captured; } copy] autorelease];
    CHECK([block isKindOfClass:[NSObject class]] && [block respondsToSelector:@selector(copy)]);
    CHECK_EQ(((int (^)(void))block)(), 7);
}
#endif
