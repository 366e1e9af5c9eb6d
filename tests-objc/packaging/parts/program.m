// A user's program. It needs our headers, a category, a block, a thread, a pool and an exception to work.
#include <Block.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <stdio.h>

__attribute__((objc_root_class))
@interface Thing { Class isa; } @end
@implementation Thing
+ (id)new { return class_createInstance(self, 0); }
- (void)_ARCCompliantRetainRelease {}
- (id)retain { return objc_retain_fast_np(self); }
- (void)release { objc_release_fast_np(self); }
- (id)autorelease { return objc_autorelease(self); }
- (void)dealloc { printf("freed "), object_dispose(self); }
@end

@implementation Thing (Category)
- (int)answer { return 42; }
@end

static void *work(void *unused) { return objc_autorelease([Thing new]); }

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
    Thing *thing = [Thing new];
    @try {
        @throw thing;
    } @catch (Thing *caught) {
        IMP imp = imp_implementationWithBlock((id)^(id self) { return [caught answer]; });
        printf("%d %d\n", ((int (*)(id, SEL))imp)(thing, NULL), object_isClass(objc_getClass("Thing")));
    }
    return 0;
}
