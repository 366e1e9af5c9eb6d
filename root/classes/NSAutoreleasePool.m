#include "logic.h"

// The first object in a pool. It frees the pool object even when an exception skips -drain, and an
// outer pool ends this one. The pool object cannot do this job, because its own -release drains.
@interface _NSPoolOwner : NSObject {
@public
  NSAutoreleasePool *pool;
}
@end

@implementation _NSPoolOwner
- (void)dealloc {
  [pool dealloc];
  [super dealloc];
}
@end

EXPORT_TO_OLDER_ABIS(NSAutoreleasePool);
@implementation NSAutoreleasePool
// Tells the runtime that this class wraps the runtime's pools, and does not replace them.
- (void)_ARCCompatibleAutoreleasePool {}

- (id)init {
  _token = objc_autoreleasePoolPush();
  _NSPoolOwner *owner = [[_NSPoolOwner new] autorelease];
  owner->pool = self;
  return self;
}

- (void)drain { objc_autoreleasePoolPop(_token); }
- (oneway void)release { [self drain]; }
- (id)retain { objc_root_fatal("an NSAutoreleasePool cannot be retained"); }
- (id)autorelease { objc_root_fatal("an NSAutoreleasePool cannot be autoreleased"); }
@end
