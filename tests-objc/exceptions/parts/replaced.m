// Throws through each library named, which is unloaded before the next is loaded.
#include "errors.h"

#include <dlfcn.h>

static NOINLINE uintptr_t stack_depth(void) {
    volatile uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    return frame;
}

int main(int count, char **libraries) {
    void *last = NULL;
    int reused = 0;
    for (int index = 1; index < count; index++) {
        void *library = dlopen(libraries[index], RTLD_NOW);
        CHECK_MSG(library, "%s", dlerror());
        void (*pass)(void (*)(void)) = dlsym(library, "pass");
        reused += (void *)pass == last;
        last = pass;
        for (int round = 0; round < 2; round++) {
            uintptr_t depth = stack_depth();
            @try { pass(throw_error); } @catch (Error *error) { mark("caught"); }
            CHECK_EQ(stack_depth(), depth);
        }
        CHECK_TRAIL("caught caught");
        dlclose(library);
        CHECK(!dlopen(libraries[index], RTLD_NOW | RTLD_NOLOAD));
    }
    if (!reused) skip("no library was loaded where the one before it had been");
}
