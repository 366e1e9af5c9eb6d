// Ivars and atomic properties of C++ types. Nothing here needs the C++ library, so the program does not load it.
#include <objc/message.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <stdlib.h>
#include <string.h>

extern "C" {
#include "fixtures.h"
}

static __thread long live_handles;

struct Handle {
    long value = 7;
    Handle() noexcept { live_handles++; }
    Handle(const Handle &other) noexcept : value(other.value) { live_handles++; }
    ~Handle() { live_handles--; }
    Handle &operator=(const Handle &other) noexcept {
        value = other.value;
        return *this;
    }
};

@interface Resource : Root
@property Handle handle;
@end

@implementation Resource
@end

@interface Texture : Resource {
  @public
    Handle pixels, sampler;
}
@end

@implementation Texture
@end

CASE("allocation/object with C++ ivars at two levels") {
    MEASURE(i) {
        Texture *texture = [Texture new];
        CHECK(live_handles == 3 && texture->sampler.value == 7);
        [texture release];
    }
    CHECK(live_handles == 0);
}

CASE("atomic property/set and get a C++ object") {
    Resource *resource = [Resource new];
    Handle handle;
    MEASURE(i) {
        handle.value = i;
        resource.handle = handle;
        CHECK(resource.handle.value == i);
    }
    CHECK(live_handles == 2);
}
