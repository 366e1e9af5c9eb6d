// test: Every messenger and lookup reaches the right method, with the right receiver and selector.
// flags(clang): -Wno-mismatched-parameter-types
#include "test.h"

typedef struct { long word[5]; } Big;

@interface Elder : Root @end
@implementation Elder
+ (long)generation { return 1; }
- (double)scale:(double)x by:(int)n { return x * n; }
- (Big)big:(long)n { return (Big){{n, (long)self, 0, 0, 1}}; }
- (long double)third { return 1.0L / 3; }
- (_Complex long double)point { return 1.5L + 2.5Li; }
- (const char *)command { return sel_getName(_cmd); }
- (int)rowAt:(long)index { return 1; }
- (uintptr_t)bits { return (uintptr_t)self; }
@end

@interface Younger : Elder @end
@implementation Younger
+ (long)generation { return [super generation] + 10; }
- (double)scale:(double)x by:(int)n { return -[super scale:x by:n]; }
- (Big)big:(long)n { return [super big:n + 1]; }
- (int)rowAt:(unsigned long)index { return 2; }
@end

@interface Youngest : Younger @end
@implementation Youngest @end
@interface Youngest (Category) @end
@implementation Youngest (Category)
+ (long)generation { return [super generation] + 100; }
- (const char *)command { return [super command] + 3; }
@end

// The first round misses the cache and the second hits it.
#define COLD_THEN_WARM for (int round = 0; round < 2; round++)

TEST(compiled_sends) {
    Younger *object = [Younger make];
    COLD_THEN_WARM {
        CHECK([object scale:1.5 by:4] == -6);
        CHECK([object third] == 1.0L / 3);
        CHECK([object point] == 1.5L + 2.5Li);
        Big big = [object big:6];
        CHECK(big.word[0] == 7 && big.word[1] == (long)object && big.word[4] == 1);
        CHECK_STR([object command], "command");
        CHECK_EQ([Younger generation], 11);
    }
}

TEST(super_in_a_category) {
    COLD_THEN_WARM {
        CHECK_EQ([Youngest generation], 111);
        CHECK_STR([(Youngest *)[Youngest make] command], "mand");
    }
}

TEST(override_with_other_types_wins) {
    Elder *object = [Younger make];
    COLD_THEN_WARM CHECK_EQ([object rowAt:0], 2);
    SEL typed = sel_registerTypedName_np("rowAt:", "i24@0:8^v16");
    int (*row)(id, SEL, long) = (void *)objc_msgSend;
    CHECK_EQ(row(object, typed, 0), 2);
}

TEST(classes_answer_the_root_instance_methods) {
    Class cls = [Youngest class], meta = object_getClass(cls);
    COLD_THEN_WARM {
        CHECK_EQ(SEND(cls, @selector(self)), cls);
        CHECK_EQ(SEND(meta, @selector(self)), meta);
    }
}

typedef double (*SuperScale)(struct objc_super *, SEL, double, int);
typedef Big (*SuperBig)(struct objc_super *, SEL, long);

TEST(super_messengers) {
    id object = [Youngest make];
    struct objc_super from_elder = {object, [Elder class]}, above_younger = {object, [Younger class]};
    SuperScale super1 = (SuperScale)objc_msgSendSuper, super2 = (SuperScale)objc_msgSendSuper2;
    SuperBig stret1 = (SuperBig)objc_msgSendSuper_stret, stret2 = (SuperBig)objc_msgSendSuper2_stret;
    COLD_THEN_WARM {
        CHECK(super1(&from_elder, @selector(scale:by:), 1.5, 4) == 6);
        CHECK(super1(&above_younger, @selector(scale:by:), 1.5, 4) == -6);
        CHECK(super2(&above_younger, @selector(scale:by:), 1.5, 4) == 6);
        Big one = stret1(&from_elder, @selector(big:), 3), two = stret2(&above_younger, @selector(big:), 4);
        CHECK(one.word[0] == 3 && one.word[1] == (long)object && two.word[0] == 4 && two.word[1] == (long)object);
        CHECK(objc_msg_lookup_super(&from_elder, @selector(big:)) == class_getMethodImplementation([Elder class], @selector(big:)));
    }
}

TEST(super_lookup_for_nil_gives_zero) {
    struct objc_super target = {nil, [Elder class]};
    CHECK_EQ(((long (*)(id, SEL))objc_msg_lookup_super(&target, @selector(command)))(nil, @selector(command)), 0);
    CHECK_EQ(((long (*)(id, SEL))objc_slot_lookup_super(&target, @selector(command))->method)(nil, @selector(command)), 0);
}

TEST(method_invoke_skips_the_search) {
    id object = [Younger make];
    double (*scale)(id, Method, double, int) = (void *)method_invoke;
    const char *(*command)(id, Method) = (void *)method_invoke;
    Big (*big)(id, Method, long) = (void *)method_invoke_stret;
    CHECK(scale(object, class_getInstanceMethod([Elder class], @selector(scale:by:)), 2, 3) == 6);
    CHECK_STR(command(object, class_getInstanceMethod([Elder class], @selector(command))), "command");
    Big got = big(object, class_getInstanceMethod([Elder class], @selector(big:)), 9);
    CHECK(got.word[0] == 9 && got.word[1] == (long)object);
}

TEST(floating_point_messengers) {
    id object = [Elder make];
    _Complex long double (*pair)(id, SEL) = (void *)objc_msgSend_fp2ret;
    COLD_THEN_WARM {
        CHECK(objc_msgSend_fpret(object, @selector(third)) == 1.0L / 3);
        CHECK(pair(object, @selector(point)) == 1.5L + 2.5Li);
    }
}

TEST(tagged_pointers) {
    for (uintptr_t tag = 1; tag <= 6; tag++) {
        Class cls = new_class([Younger class]);
        class_addMethod(cls, @selector(tag), imp_returning(tag), LONG_METHOD);
        CHECK(objc_registerSmallObjectClass_np(cls, tag));
        CHECK(!objc_registerSmallObjectClass_np([Elder class], tag));
        Younger *value = (id)(~(uintptr_t)0 << OBJC_SMALL_OBJECT_SHIFT | tag);
        CHECK(object_getClass(value) == cls);
        COLD_THEN_WARM {
            CHECK_EQ(SEND(value, @selector(tag)), tag);
            CHECK([value bits] == (uintptr_t)value);
            CHECK_EQ([value big:1].word[1], value);
        }
    }
    CHECK(!objc_registerSmallObjectClass_np([Elder class], 8));
}

TEST_ABORTS(tag_without_a_class, "^objc: [^\n]+\n") { SEND((id)(uintptr_t)0x1235, @selector(self)); }

TEST(many_selectors_on_one_class) {
    Class cls = new_class([Root class]);
    for (int i = 0; i < 3000; i++) class_addMethod(cls, numbered_selector("m", i), imp_returning(i), LONG_METHOD);
    id object = [new_class(cls) make];
    COLD_THEN_WARM for (int i = 0; i < 3000; i++) CHECK_EQ(SEND(object, numbered_selector("m", i * 7 % 3000)), i * 7 % 3000 % 64);
}

TEST(selectors_that_collide_in_a_small_cache) {
    for (int i = 0; i < 4096; i++) numbered_selector("m", i);
    Class cls = new_class([Root class]);
    id object = [cls make];
    for (int i = 0; i < 16; i++) class_addMethod(cls, numbered_selector("m", i * 256), imp_returning(i), LONG_METHOD);
    COLD_THEN_WARM for (int i = 0; i < 16; i++) {
        SEL sel = numbered_selector("m", i * 256);
        CHECK_EQ(SEND(object, sel), i);
        CHECK(objc_msg_lookup(object, sel) == imp_returning(i));
    }
}
