// test: Callers can step through an encoding: its qualifiers, types, offsets and members.
#include "test.h"

TEST(skipping) {
    CHECK_STR(objc_skip_type_qualifiers("rnNoORV|*8"), "*8");
    CHECK_STR(objc_skip_typespec("r^{a=i[2(u=cd)]}16@0"), "16@0");
    CHECK_STR(objc_skip_typespec("@\"Name\"i"), "i");
    CHECK_STR(objc_skip_typespec("@?<v@?@\"Name\">i"), "i");
    CHECK_STR(objc_skip_typespec("{map<int, Ch<'}'>>=q}i"), "i");
    CHECK_STR(objc_skip_typespec("\"x\"@\"y\"d}"), "\"y\"d}");
    CHECK_STR(objc_skip_offset("+16@0"), "@0");
    CHECK_STR(objc_skip_offset("@0"), "@0");
    CHECK_STR(objc_skip_argspec("v16@0:8"), "@0:8");
    CHECK_STR(objc_skip_argspec("v@:"), "@:");
    CHECK_STR(objc_skip_argspec(""), "");
}

TEST(qualifiers) {
    CHECK_EQ(objc_get_type_qualifiers("i"), 0);
    CHECK_EQ(objc_get_type_qualifiers("r*"), _F_CONST);
    CHECK_EQ(objc_get_type_qualifiers("n@"), _F_IN);
    CHECK_EQ(objc_get_type_qualifiers("NR@"), _F_INOUT | _F_BYREF);
    CHECK_EQ(objc_get_type_qualifiers("oO^r@"), _F_OUT | _F_BYCOPY);
    CHECK_EQ(objc_get_type_qualifiers("V|v"), _F_ONEWAY | _F_GCINVISIBLE);
}

TEST(null_is_harmless) {
    CHECK(!objc_sizeof_type(NULL) && !objc_alignof_type(NULL) && !objc_aligned_size(NULL));
    CHECK(!objc_promoted_size(NULL) && !objc_get_type_qualifiers(NULL) && !objc_skip_type_qualifiers(NULL));
    CHECK(!objc_skip_typespec(NULL) && !objc_skip_offset(NULL) && !objc_skip_argspec(NULL));
    struct objc_struct_layout layout;
    objc_layout_structure(NULL, &layout);
    CHECK(!objc_layout_structure_next_member(&layout));
}

// Each member as "first letter of the type, offset/alignment", then the size and alignment of the whole.
static const char *members(const char *encoding) {
    struct objc_struct_layout layout;
    unsigned offset, size, align;
    const char *type;
    objc_layout_structure(encoding, &layout);
    while (objc_layout_structure_next_member(&layout)) {
        objc_layout_structure_get_info(&layout, NULL, NULL, NULL);
        objc_layout_structure_get_info(&layout, &offset, &align, &type);
        mark("%c%u/%u", *type, offset, align);
    }
    CHECK(!objc_layout_structure_next_member(&layout));
    objc_layout_finish_structure(&layout, &size, &align);
    mark("=%u/%u", size, align);
    return take_trail();
}

TEST(struct_members) {
    struct sample { signed char c; struct { char x; double y; } in; short s[3]; unsigned a : 9, b : 2; id object; _Bool last; };
    CHECK_STR(members(@encode(struct sample)), "c0/1 {8/8 [24/2 b30/4 b31/4 @32/8 B40/1 =48/8");
    CHECK_STR(members("r{named=\"a\"@\"b\"c\"c\"@\"Root\"}"), "@0/8 c8/1 @16/8 =24/8");
    CHECK_STR(members("(either=cd)"), "c0/1 d0/8 =8/8");
    CHECK_STR(members("{empty=}"), "=0/1");
    CHECK_STR(members("{opaque}"), "=0/1");
}

TEST_ABORTS(members_of_a_scalar, "no struct or union.*\"i\"") { members("i"); }
TEST_ABORTS(member_of_unknown_size, "no size is given") { members("{a=c{opaque}i}"); }
TEST_ABORTS(offset_too_large_to_report, "overflows") { members("{a=[5000000000c]i}"); }
