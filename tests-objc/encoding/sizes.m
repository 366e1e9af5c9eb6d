// test: The size and alignment computed from an encoding are the compiler's own.
// flags(clang): -Wno-encode-type
// tests/c_types.rs does the same for random types.
#include "test.h"

#define SAME(type) \
    do { \
        const char *encoding = @encode(type); \
        size_t size = objc_sizeof_type(encoding), align = objc_alignof_type(encoding); \
        CHECK_MSG(size == sizeof(type) && align == __alignof__(type), "%s: %zu/%zu, not %zu/%zu", encoding, size, \
                  align, sizeof(type), __alignof__(type)); \
        CHECK_EQ(objc_aligned_size(encoding), sizeof(type)); \
        CHECK_STR(objc_skip_typespec(encoding), ""); \
    } while (0)

struct array { int v[5]; };
struct padded { char c; void *p; char d; };
struct inner_array { char c; int v[2]; char d; };
struct nested { char c; struct { char x; double y; } in; };
union rounded { char c[5]; int i; };
struct bits { unsigned a : 3, b : 30, c : 3; };
struct bits_then_char { char c; int x : 3; char d; };
struct zero_width { char c; int : 0; char d; };
struct list { struct list *next; struct opaque *other; void (*call)(int); const char *name; };
struct flexible { char c; int rest[0]; };
typedef float vector __attribute__((vector_size(16)));

TEST(scalars) {
    SAME(char); SAME(unsigned short); SAME(int); SAME(long); SAME(unsigned long long); SAME(_Bool);
    SAME(float); SAME(double); SAME(long double); SAME(__int128); SAME(unsigned __int128);
    SAME(id); SAME(Class); SAME(SEL); SAME(Root *); SAME(const char *); SAME(IMP); SAME(vector *);
    SAME(_Complex float); SAME(_Complex double); SAME(_Complex long double);
}

TEST(records) {
    SAME(struct array); SAME(struct padded); SAME(struct inner_array); SAME(struct nested); SAME(union rounded);
    SAME(struct list); SAME(struct flexible); SAME(struct padded[3][2]);
}

TEST(bit_fields) {
    SAME(struct bits); SAME(struct bits_then_char); SAME(struct zero_width);
    CHECK_EQ(objc_sizeof_type("{bits=b3b30b3}"), sizeof(struct bits));
    CHECK_EQ(objc_sizeof_type("{bits_then_char=cb3c}"), sizeof(struct bits_then_char));
}

#ifdef __clang__
struct atomics { char c; _Atomic(_Complex float) z; };
TEST(atomics_and_blocks) {
    SAME(_Atomic(short)); SAME(_Atomic(_Complex double)); SAME(struct atomics); SAME(void (^)(int));
}
#else
struct with_vector { char c; vector v; };
TEST(vectors) { SAME(vector); SAME(struct with_vector); }
#endif

TEST(promoted_sizes_are_whole_words) {
    CHECK_EQ(objc_promoted_size("c"), 8);
    CHECK_EQ(objc_promoted_size("d"), 8);
    CHECK_EQ(objc_promoted_size(@encode(struct array)), 24);
}

TEST(unknown_sizes_are_zero) {
    const char *encodings[] = {"v", "?", "", "{opaque}", "{half=c }"};
    for (int i = 0; i < COUNT(encodings); i++) {
        CHECK_EQ(objc_sizeof_type(encodings[i]), 0);
        CHECK_EQ(objc_alignof_type(encodings[i]), 1);
    }
}

// Variables' encodings are the ones with member names and class names.
@interface Holder : Root {
    struct named { Root *root; id any; int flags : 3; struct nested nested; id last; } named;
}
@end
@implementation Holder
@end

TEST(instance_variables) {
    const char *encoding = ivar_getTypeEncoding(class_getInstanceVariable([Holder class], "named"));
    CHECK_EQ(objc_sizeof_type(encoding), sizeof(struct named));
}
