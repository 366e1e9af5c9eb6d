// test: A malformed, overflowing or too deeply nested encoding is refused by name, and not read past its end.
// only: gnustep-2.2
#include "test.h"

#include <sys/mman.h>

// A copy whose terminator is the last readable byte.
static const char *before_guard_page(const char *text) {
    size_t page = sysconf(_SC_PAGESIZE), length = strlen(text) + 1, span = (length + page - 1) / page * page;
    char *pages = mmap(NULL, span + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && !mprotect(pages + span, page, PROT_NONE));
    return memcpy(pages + span - length, text, length);
}

static const char *subject;
static void use_size(void) { objc_sizeof_type(subject); }
static void use_align(void) { objc_alignof_type(subject); }
static void use_aligned_size(void) { objc_aligned_size(subject); }
static void use_promoted_size(void) { objc_promoted_size(subject); }
static void use_skip_type(void) { objc_skip_typespec(subject); }
static void use_skip_argument(void) { objc_skip_argspec(subject); }
static void add_method(void) {
    if (!class_addMethod([Root class], sel_registerName("odd"), imp_returning(0), subject)) abort();
}
static void (*const uses[])(void) = {
    use_size, add_method, use_skip_type, use_align, use_aligned_size, use_promoted_size, use_skip_argument};

// Tries the first `use_count` uses.
static void check_refused(const char *text, const char *cause, int use_count) {
    subject = before_guard_page(text);
    for (int i = 0; i < use_count; i++) {
        struct child child = in_child(uses[i]);
        CHECK_MSG(ABORTED(child) && strstr(child.said, cause), "use %d of \"%.40s\": status %d, said \"%.200s\"", i,
                  text, child.status, child.said);
    }
}

TEST(every_function_refuses) { check_refused("{a=i", "truncated", COUNT(uses)); }

TEST(truncated) {
    const char *texts[] = {"{", "{a", "{a=", "{a=\"x", "{a<b", "(", "(u=i", "[", "[3", "[3i",
                           "r", "b", "j", "!", "![16,", "@\"Name", "@?<v"};
    for (int i = 0; i < COUNT(texts); i++) check_refused(texts[i], "truncated", 2);
}

TEST(stray_bytes) {
    check_refused("{a=i)", "unexpected ')'", 2);
    check_refused("[-1i]", "unexpected '-'", 2);
    check_refused("}", "unexpected '}'", 2);
    check_refused("\xff", "unexpected '\\xff'", 2);
}

TEST(overflow) {
    check_refused("[99999999999999999999i]", "overflows", 2);
    check_refused("[4294967296[4294967296c]]", "overflows", 2);
}

TEST(message_is_one_line) {
    subject = "{a=\nobjc: forged";
    CHECK(!strstr(in_child(use_size).said, "\nobjc: forged"));
}

TEST(whole_types_stop_at_their_end) {
    const char *texts[] = {"", "i", "^", "@", "@?", "b3", "^^d", "[4{P=ff}]", "{W<int>}", "@\"Name\""};
    for (int i = 0; i < COUNT(texts); i++) {
        const char *text = before_guard_page(texts[i]);
        CHECK(objc_skip_typespec(text) == text + strlen(text));
        CHECK(objc_skip_argspec(text) == text + strlen(text));
    }
}

static char *nested(const char *open, const char *close, int depth) {
    char *text = malloc(depth * (strlen(open) + strlen(close)) + 2), *end = text;
    for (int i = 0; i < depth; i++) end = stpcpy(end, open);
    end = stpcpy(end, "q");
    for (int i = 0; i < depth; i++) end = stpcpy(end, close);
    return text;
}

TEST(nesting) {
    const char *brackets[][2] = {{"^", ""}, {"[1", "]"}, {"{a=", "}"}, {"(a=", ")"}, {"@?<", ">"}};
    for (int i = 0; i < COUNT(brackets); i++) {
        char *allowed = nested(brackets[i][0], brackets[i][1], 512);
        char *too_deep = nested(brackets[i][0], brackets[i][1], 300000);
        CHECK_EQ(objc_sizeof_type(allowed), 8);
        check_refused(too_deep, "nested more than 512 deep", 2);
        free(allowed);
        free(too_deep);
    }
}
