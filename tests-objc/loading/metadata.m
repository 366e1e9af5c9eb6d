// test: Constant strings, aliases, weak imports and classes found only by name all load, under --gc-sections too.
// flags: -fconstant-string-class=Text -ffunction-sections -fdata-sections -Wl,--gc-sections
// source: parts/text.m
#include "parts/text.h"

@interface ByNameOnly : Root @end
@implementation ByNameOnly @end

@interface Root (Kept) @end
@implementation Root (Kept)
- (long)kept { return 8; }
@end

TEST(unreferenced_metadata_survives) {
    CHECK(objc_getClass("ByNameOnly"));
    CHECK_EQ(SEND([Root make], sel_registerName("kept")), 8);
}

TEST(string_whose_class_loads_later) {
    Text *text = (id)@"longer than a tagged pointer";
    CHECK(object_getClass(text) == [Text class]);
    CHECK_STR([text bytes], "longer than a tagged pointer");
}

@compatibility_alias Nickname ByNameOnly;

TEST(alias) {
    CHECK_STR(class_getName([Nickname class]), "ByNameOnly");
#ifndef ABI_GOBJC // it does not tell the runtime
    CHECK(objc_getClass("Nickname") == [ByNameOnly class]);
#endif
}

#if defined(ABI_GNUSTEP_2_2) || defined(ABI_GNUSTEP_2_0)
TEST(short_string_is_a_tagged_pointer) {
    CHECK(objc_registerSmallObjectClass_np([ByNameOnly class], 4));
    id text = @"short";
    CHECK(object_getClass(text) == [ByNameOnly class] && [text self] == text);
}

__attribute__((weak_import)) @interface Absent : Root @end

TEST(weak_import_is_nil) { CHECK([Absent class] == Nil); }
#endif
