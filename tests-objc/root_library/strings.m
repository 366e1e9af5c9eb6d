// test: Literals of every ABI, strings made at run time, formats and NSLog give the right text.
// root: no
// link: -lobjc-root
// flags(gobjc): -fconstant-string-class=NSConstantString
#include "parts/pooled.h"

#define CHECK_FORMAT(want, ...) CHECK_TEXT(([NSString stringWithFormat:__VA_ARGS__]), want)
#define CHECK_LITERAL(text, units) check_literal(@text, text, units)

@interface Point : NSObject
@end
@implementation Point
- (NSString *)description { return [NSString stringWithFormat:@"(%d, %@)", 1, @"two"]; }
@end

static void check_literal(NSString *literal, const char *bytes, NSUInteger units) {
    NSString *made = [NSString stringWithUTF8String:bytes];
    CHECK_TEXT(literal, bytes);
    CHECK_EQ([literal length], units);
    CHECK([literal isKindOfClass:[NSString class]] && [literal description] == literal);
    CHECK([literal isEqual:made] && [made isEqualToString:literal] && [made hash] == [literal hash]);
    CHECK(![literal isEqual:@"something else"] && ![literal isEqual:nil] && ![literal isEqual:[NSString class]]);
    CHECK(![literal isEqualToString:nil] && [literal copy] == literal && [literal retain] == literal);
    [literal release];
}

POOLED(literals) {
    CHECK_LITERAL("", 0);
    CHECK_LITERAL("a", 1);
    CHECK_LITERAL("8 chars~", 8);
    CHECK_LITERAL("nine char", 9);
    CHECK_LITERAL("é", 1);
    CHECK_LITERAL("naïve 日本語 🙂", 12);
}

TEST(bytes_of_a_literal_need_no_pool) {
    void *pool = objc_autoreleasePoolPush();
    const char *tiny = [@"tiny" UTF8String], *wide = [@"wïde" UTF8String];
    objc_autoreleasePoolPop(pool);
    CHECK_STR(tiny, "tiny");
    CHECK_STR(wide, "wïde");
}

#ifdef __clang__
TEST(embedded_nul) { CHECK([@"a\0b" length] == 3 && ![@"a\0b" isEqual:@"a\0c"]); }
#endif

POOLED(bad_bytes) { CHECK(![NSString stringWithUTF8String:"\xff"] && ![NSString stringWithUTF8String:NULL]); }

POOLED(names) {
    CHECK_TEXT(NSStringFromSelector(@selector(isEqual:)), "isEqual:");
    CHECK_TEXT(NSStringFromClass([Point class]), "Point");
    CHECK(sel_isEqual(NSSelectorFromString(@"isEqual:"), @selector(isEqual:)));
    CHECK(NSClassFromString(@"Point") == [Point class] && !NSClassFromString(@"Absent"));
    CHECK(!NSStringFromSelector(NULL) && !NSStringFromClass(Nil) && !NSSelectorFromString(nil) && !NSClassFromString(nil));
}

POOLED(formats) {
    CHECK_FORMAT("(1, two) (null) Point é", @"%@ %@ %@ %@", [[Point new] autorelease], nil, [Point class], @"é");
    CHECK_FORMAT("-1 4294967295 -5000000000 ff 7 -2 x 100%", @"%d %u %ld %llx %zu %hhd %c 100%%", -1, -1, -5000000000L, 255LL, (size_t)7, 254, 'x');
    CHECK_FORMAT("1.50 2.5 1e+10 0x10 text", @"%.2f %Lg %g %p %s", 1.5, 2.5L, 1e10, (void *)16, "text");
    CHECK_FORMAT("[  7][7  ][abc][ab   ][λ]", @"[%*d][%*d][%.*s][%-5@][%C]", 3, 7, -3, 7, -1, "abc", @"ab", 0x3bb);
    CHECK_FORMAT("1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 end", @"%d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %@",
                 1, 1., 2, 2., 3, 3., 4, 4., 5, 5., 6, 6., 7, 7., 8, 8., 9, 9., @"end");
    CHECK_EQ(([[NSString stringWithFormat:@"%100000d", 1] length]), 100000);
    CHECK_MATCH(([[NSString stringWithFormat:@"%@", @protocol(NSObject)] UTF8String]), "^<Protocol: 0x");
}

POOLED(unknown_conversions_read_nothing) {
    CHECK_FORMAT("1 %n %s", @"%d %n %s", 1);
    CHECK_FORMAT("%2$@", @"%2$@");
    CHECK_FORMAT("50%", @"50%");
}

TEST_SAYS(log_line, "^[0-9]{4}-[0-9-]{5} [0-9:]{8}\\.[0-9]{3} [^ ]+\\[[0-9]+:[0-9]+\\] at \\(1, two\\)\n[^\n]* ended\n$") {
    id point = [Point new];
    NSLog(@"at %@", point);
    NSLog(@"ended\n");
    [point release];
}
