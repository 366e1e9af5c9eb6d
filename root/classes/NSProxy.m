#include "logic.h"

static BOOL forward_question(id proxy, SEL question, const void *subject) {
  return ((BOOL(*)(id, SEL, const void *))(void (*)(void))_objc_msgForward)(proxy, question, subject);
}

EXPORT_TO_OLDER_ABIS(NSProxy);
@implementation NSProxy
#include "root_class.inc"

- (BOOL)isProxy { return YES; }
- (BOOL)isKindOfClass:(Class)cls { return forward_question(self, _cmd, cls); }
- (BOOL)isMemberOfClass:(Class)cls { return forward_question(self, _cmd, cls); }
- (BOOL)conformsToProtocol:(Protocol *)protocol { return forward_question(self, _cmd, protocol); }
- (BOOL)respondsToSelector:(SEL)selector { return forward_question(self, _cmd, selector); }
@end
