// Follows a message through each step of the runtime's search, and shows the message log as it goes.
#import <objc/NSObject.h>
#include <unistd.h>

@interface Animal : NSObject
- (void)breathe;
@end
@implementation Animal
- (void)breathe { puts("    The animal breathes."); }
@end

@interface Parrot : Animal
@end
@implementation Parrot
- (void)speak { puts("    The parrot speaks for the dog."); }
- (int)add:(int)left to:(int)right { return left + right; }
@end

@interface Dog : Animal
@property(strong) Parrot *parrot;
@end

// Dog implements none of these.
@interface Dog (Tricks)
- (void)bark;
- (void)speak;
- (int)add:(int)left to:(int)right;
- (void)fly;
@end

static void bark(id self, SEL _cmd) { printf("    %s: %s!\n", object_getClassName(self), sel_getName(_cmd)); }

@implementation Dog
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  return selector == @selector(bark) && class_addMethod(self, selector, (IMP)bark, "v@:");
}

- (id)forwardingTargetForSelector:(SEL)selector {
  return selector == @selector(speak) ? _parrot : nil;
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
  return selector == @selector(add:to:) ? [NSMethodSignature signatureWithObjCTypes:"i@:ii"] : nil;
}

- (void)forwardInvocation:(NSInvocation *)invocation {
  int larger = 40;
  [invocation setArgument:&larger atIndex:2];
  [invocation invokeWithTarget:_parrot];
}

// NSObject's version reports the message and aborts.
- (void)doesNotRecognizeSelector:(SEL)selector {
  @throw self;
}
@end

static char log_path[4096];

// Prints what the runtime has logged since the last call, apart from messages to signatures and invocations.
static void show_log(void) {
  static long shown;
  FILE *log = fopen(log_path, "r");
  if (!log) {
    perror(log_path);
    exit(1);
  }
  fseek(log, shown, SEEK_SET);
  for (char line[256]; fgets(line, sizeof line, log);)
    if (strncmp(line + 2, "NS", 2) != 0) printf("    log: %s", line);
  shown = ftell(log);
  fclose(log);
}

static void step(const char *title, void (^send)(void)) {
  printf("\n%s\n", title);
  instrumentObjcMessageSends(YES);
  send();
  instrumentObjcMessageSends(NO);
  show_log();
}

int main(void) {
  const char *folder = getenv("TMPDIR");
  snprintf(log_path, sizeof log_path, "%s/msgSends-%d", folder && *folder ? folder : "/tmp", getpid());

  @autoreleasepool {
    Dog *dog = [Dog new];
    dog.parrot = [Parrot new];
    puts("Each log line is: - ReceiverClass ImplementingClass selector (+ for a class method).");

    step("1. The cache misses, so the runtime searches Dog and its superclasses: [dog breathe]", ^{ [dog breathe]; });
    step("2. The search filled Dog's cache, which answers from now on: [dog breathe]", ^{ [dog breathe]; });
    step("3. First rescue: the resolver adds a method, and is not asked again: [dog bark], twice", ^{
      [dog bark];
      [dog bark];
    });
    step("4. Second rescue: a forwarding target takes the message: [dog speak]", ^{ [dog speak]; });
    step("5. Third rescue: an invocation changes 1 to 40 on the way: [dog add:1 to:2]", ^{
      printf("    The answer is %d.\n", [dog add:1 to:2]);
    });
    step("6. No rescue takes it, so the dog gets doesNotRecognizeSelector: [dog fly]", ^{
      @try {
        [dog fly];
      } @catch (Dog *thrown) {
        puts("    Dogs do not fly.");
      }
    });
  }
  return unlink(log_path);
}
