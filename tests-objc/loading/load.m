// test: +load runs once each, superclass first and class before category, and may use the whole runtime.
// source: parts/load_superclass.m
// plugin: parts/load_plugin.m
#include "parts/load.h"

@interface Lower (Tag) @end
@implementation Lower (Tag)
+ (void)load { mark("category"); }
@end

@implementation Lower
+ (void)load { mark("Lower"); }
@end

@implementation Middle
+ (void)load { mark("Middle"); }
@end

@interface WithoutLoad : Lower @end
@implementation WithoutLoad @end

TEST(order_whatever_the_source_order) { CHECK_TRAIL("Upper Middle Lower category"); }

TEST(load_may_message_its_image_and_start_threads) {
    take_trail();
    load_plugin("load_plugin");
    CHECK_TRAIL("initialize own=3 added=4 thread=3");
}

static void callback(Class cls, struct objc_category *category) { mark("%s%s", class_getName(cls), category ? "(category)" : ""); }

TEST(callback_hears_of_classes_and_categories) {
    _objc_load_callback = callback;
    load_plugin("load_plugin");
    const char *trail = take_trail();
    CHECK_MATCH(trail, "Client");
    CHECK_MATCH(trail, "Registry .*Registry\\(category\\)");
}
