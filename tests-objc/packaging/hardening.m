// test: No memory is both writable and executable, and assembly entry points have landing pads.
// only: once
// except: valgrind
#include "test.h"

#include <dlfcn.h>
#include <link.h>

static int check_segments(struct dl_phdr_info *image, size_t size, void *checked) {
    if (!strstr(image->dlpi_name, "libobjc")) return 0;
    for (int i = 0; i < image->dlpi_phnum; i++) {
        CHECK((image->dlpi_phdr[i].p_flags & (PF_W | PF_X)) != (PF_W | PF_X));
        *(int *)checked += image->dlpi_phdr[i].p_type == PT_GNU_STACK;
    }
    return 0;
}

TEST(segments_and_the_stack) {
    int stack_headers = 0;
    dl_iterate_phdr(check_segments, &stack_headers);
    CHECK_EQ(stack_headers, 1);
}

TEST(mappings_after_use) {
    for (int i = 0; i < 3000; i++) class_addMethod([Root class], numbered_selector("m", i), imp_implementationWithBlock((id)^(id self) { return 7L; }), LONG_METHOD);
    CHECK_EQ(SEND([Root make], numbered_selector("m", 2999)), 7);
    char line[512];
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps)) CHECK_MSG(!strstr(line, " rwx"), "%s", line);
    fclose(maps);
}

static void check_landing_pad(const void *code, const char *name) {
#ifdef __x86_64__
    const uint32_t landing_pad = 0xfa1e0ff3; // endbr64
#else
    const uint32_t landing_pad = 0xd503245f; // bti c
#endif
    CHECK_MSG(code && !memcmp(code, &landing_pad, 4), "%s has no landing pad", name);
}

TEST(landing_pads) {
    const char *names[] = {"objc_msgSend", "objc_msgSend_stret", "objc_msgSend_fpret", "objc_msgSend_fp2ret", "objc_msgSendSuper",
                           "objc_msgSendSuper_stret", "objc_msgSendSuper2", "objc_msgSendSuper2_stret", "method_invoke",
                           "method_invoke_stret", "_objc_msgForward", "_objc_msgForward_stret"};
    for (int i = 0; i < COUNT(names); i++) check_landing_pad(dlsym(RTLD_DEFAULT, names[i]), names[i]);
    check_landing_pad(objc_msg_lookup(nil, @selector(self)), "the IMP for nil");
    check_landing_pad(imp_implementationWithBlock((id)^(id self) {}), "a block's IMP");
}
