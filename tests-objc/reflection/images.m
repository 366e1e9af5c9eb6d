// test: The runtime knows which image each class came from.
// plugin: parts/imaged.m
#include "test.h"

#include <dlfcn.h>

@protocol Marked @end
@interface Local : Root <Marked> @end
@implementation Local @end
@interface LocalChild : Local @end
@implementation LocalChild @end

static int times_in(const char **list, const char *wanted) {
    int times = 0;
    for (int i = 0; list && list[i]; i++) times += !strcmp(list[i], wanted);
    free(list);
    return times;
}

TEST(names) {
    load_plugin("imaged");
    const char *program = class_getImageName([Local class]), *plugin = class_getImageName(objc_getClass("Imaged"));
    CHECK_MATCH(program, "program$");
    CHECK_MATCH(plugin, "imaged\\.so$");
    CHECK(!class_getImageName(new_class([Root class])));
    CHECK(times_in(objc_copyImageNames(NULL), program) == 1 && times_in(objc_copyImageNames(NULL), plugin) == 1);
    unsigned count;
    CHECK(times_in(objc_copyClassNamesForImage(plugin, &count), "Imaged") == 1 && count == 1);
    CHECK(times_in(objc_copyClassNamesForImage(program, &count), "Root") == 1 && count == 3);
    CHECK(!objc_copyClassNamesForImage("absent.so", &count) && count == 0);
}

static objc_hook_getImageName previous_hook;
static BOOL image_hook(Class cls, const char **name) { return cls == [Local class] ? *name = "hooked", YES : previous_hook(cls, name); }

TEST(image_name_hook) {
    objc_setHook_getImageName(image_hook, &previous_hook);
    CHECK_STR(class_getImageName([Local class]), "hooked");
    CHECK_MATCH(class_getImageName([Root class]), "program$");
}

static void note_image(const struct mach_header *header) {
    Dl_info image;
    CHECK(dladdr(header, &image) && image.dli_fbase == header);
    if (!strstr(image.dli_fname, "libobjc.so")) mark("%s", basename(image.dli_fname));
}

TEST(load_function_hears_of_each_image_once) {
    objc_addLoadImageFunc(note_image);
    CHECK_TRAIL("program");
    load_plugin("imaged");
    CHECK_TRAIL("imaged.so");
}

#ifdef __BLOCKS__
static int visits(const void *image, const char *prefix, Protocol *protocol, Class ancestor, BOOL stops) {
    __block int count = 0;
    objc_enumerateClasses(image, prefix, protocol, ancestor, ^(Class cls, BOOL *stop) {
        CHECK([cls class] == cls);
        count++;
        *stop = stops;
    });
    return count;
}

TEST(enumeration) {
    void *plugin = load_plugin("imaged");
    new_class([Local class]);
    CHECK_EQ(visits(NULL, NULL, NULL, Nil, NO), 3);
    CHECK_EQ(visits(NULL, NULL, NULL, Nil, YES), 1);
    CHECK_EQ(visits(NULL, "LocalC", NULL, Nil, NO), 1);
    CHECK_EQ(visits(NULL, NULL, @protocol(Marked), Nil, NO), 2);
    CHECK_EQ(visits(NULL, NULL, NULL, [Local class], NO), 1);
    CHECK_EQ(visits(plugin, NULL, NULL, Nil, NO), 1);
    CHECK_EQ(visits(OBJC_DYNAMIC_CLASSES, "Made", NULL, Nil, NO), 1);
}
#endif
