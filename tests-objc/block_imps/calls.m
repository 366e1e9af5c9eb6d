// test: A block IMP passes the receiver and every argument to its own copy of the block, until it is removed.
// only: clang
#include "test.h"

#include <Block.h>
#include <stdarg.h>

typedef struct { long word[6]; } Big;
typedef struct { double x, y; } Pair;
#define CALL(imp, result, ...) ((result (*)(id, SEL, ##__VA_ARGS__))(imp))

static NOINLINE IMP constant(long value) { return imp_implementationWithBlock((id)^(id self) { return value; }); }
static NOINLINE IMP big_constant(long value) {
    return imp_implementationWithBlock((id)^(id self) { return (Big){{value, 0, 0, 0, 0, -value}}; });
}

TEST(a_stack_block_is_copied) {
    IMP one = constant(1), two = constant(2);
    CHECK_EQ(CALL(one, long)(nil, NULL), 1);
    CHECK_EQ(CALL(two, long)(nil, NULL), 2);
}

TEST(as_a_method) {
    Class made = new_class([Root class]);
    SEL selector = sel_registerName("address");
    CHECK(class_addMethod(made, selector, imp_implementationWithBlock((id)^(id self) { return (long)self; }), LONG_METHOD));
    id object = [made make];
    CHECK_EQ(SEND(object, selector), object);
}

TEST(register_and_stack_arguments) {
    id object = [Root make];
    IMP imp = imp_implementationWithBlock((id)^(id self, int a, int b, int c, int d, int e, int f, int g, double x, Pair pair, Big big) {
        mark("%d %d%d%d%d%d%d%d %g %g %ld", self == object, a, b, c, d, e, f, g, x, pair.y, big.word[5]);
        return (Pair){pair.y, pair.x};
    });
    Pair swapped = CALL(imp, Pair, int, int, int, int, int, int, int, double, Pair, Big)(
        object, NULL, 1, 2, 3, 4, 5, 6, 7, 0.5, (Pair){1.5, 2.5}, (Big){{[5] = 9}});
    CHECK_TRAIL("1 1234567 0.5 2.5 9");
    CHECK(swapped.x == 2.5 && swapped.y == 1.5);
}

TEST(variadic_arguments) {
    IMP imp = imp_implementationWithBlock((id)^(id self, int count, ...) {
        va_list arguments;
        va_start(arguments, count);
        long double sum = 0;
        while (count--) sum += va_arg(arguments, double);
        va_end(arguments);
        return sum;
    });
    CHECK(CALL(imp, long double, int, ...)(nil, NULL, 3, 0.5, 1.0, 2.0) == 3.5L);
}

TEST(struct_result) {
    id block = (id)^(id self, long a, long b, long c, long d) { return (Big){{(long)self, a, b, c, d, 6}}; };
    IMP imp = imp_implementationWithBlock(block);
    id object = [Root make];
    Big got = CALL(imp, Big, long, long, long, long)(object, NULL, 2, 3, 4, 5), want = {{(long)object, 2, 3, 4, 5, 6}};
    CHECK(!memcmp(&got, &want, sizeof got));
    CHECK(imp_getBlock(imp) == block);
    CHECK(imp_removeBlock(imp));
}

TEST(removal_releases_the_block) {
    id captured = [Root new];
    id block = (id)Block_copy(^(id self) { return captured; });
    IMP first = imp_implementationWithBlock(block), second = imp_implementationWithBlock(block);
    Block_release(block);
    [captured release];
    CHECK(first != second && imp_getBlock(first) == block);
    CHECK(imp_removeBlock(first));
    CHECK(!imp_getBlock(first) && !imp_removeBlock(first));
    CHECK(IS_ALIVE(CALL(second, id)(nil, NULL)));
    CHECK(imp_removeBlock(second));
    CHECK_EQ(live_objects, 0);
}

@interface Reentrant : Root
@end
@implementation Reentrant
- (void)dealloc {
    CHECK(imp_removeBlock(constant(3)));
    [super dealloc];
}
@end
TEST(releasing_the_block_may_use_imps) {
    id captured = [Reentrant new];
    IMP imp = imp_implementationWithBlock((id)^(id self) { return captured; });
    [captured release];
    CHECK(imp_removeBlock(imp));
    CHECK_EQ(deaths, 1);
}

TEST(other_pointers_are_refused) {
    char *live = (char *)constant(1);
    IMP others[] = {NULL, imp_returning(1), (IMP)(live + 4), (IMP)(live + 24), (IMP)(live + 48), (IMP)(live + 65536), (IMP)~0UL};
    for (int i = 0; i < COUNT(others); i++) CHECK(!imp_getBlock(others[i]) && !imp_removeBlock(others[i]));
    CHECK_EQ(CALL(live, long)(nil, NULL), 1);
    CHECK(!imp_implementationWithBlock(nil));
}

TEST_ABORTS(call_after_removal, "a block IMP was called after imp_removeBlock") {
    IMP imp = constant(1);
    imp_removeBlock(imp);
    CALL(imp, long)(nil, NULL);
}

TEST(an_exception_passes) {
    IMP imp = imp_implementationWithBlock((id)^(id self) { @throw self; });
    id object = [Root make];
    @try { CALL(imp, void)(object, NULL); } @catch (id caught) { mark("%d", caught == object); }
    CHECK_TRAIL("1");
}

static void check_types(id block, const char *want) {
    char *types = block_copyIMPTypeEncoding_np(block);
    if (want) CHECK_STR(types, want); else CHECK(!types);
    free(types);
}
TEST(method_types) {
    check_types((id)^(id self, int number) { return number; }, "i20@0:8i16");
    check_types((id)^(Root *self) {}, "v16@0:8");
    check_types((id)^(Class self, Pair pair) { return pair; }, "{?=dd}32@0:8{?=dd}16");
    check_types((id)^(int number) {}, NULL);
    check_types((id)^{}, NULL);
    check_types(nil, NULL);
}

static void check_imp(IMP imp, long value) {
    CHECK_EQ(value % 3 ? CALL(imp, long)(nil, NULL) : -CALL(imp, Big)(nil, NULL).word[5], value);
}
static IMP make_imp(long value) { return value % 3 ? constant(value) : big_constant(value); }

TEST(many_at_once) {
    long count = scaled(100000);
    IMP *imps = malloc(count * sizeof *imps);
    for (long i = 0; i < count; i++) imps[i] = make_imp(i);
    // An emulator translates each stub that runs.
    for (long i = 0; i < count; i += setting("TEST_SLOW", 1)) check_imp(imps[i], i);
    for (long i = 0; i < count; i++) CHECK(imp_removeBlock(imps[i]));
    free(imps);
}

static void churn(int thread) {
    IMP imps[2000];
    do {
        for (int i = 0; i < COUNT(imps); i++) imps[i] = make_imp(i * 4 + thread);
        for (int i = 0; i < COUNT(imps); i++) check_imp(imps[i], i * 4 + thread);
        for (int i = 0; i < COUNT(imps); i++) CHECK(imp_removeBlock(imps[i]));
    } while (racing());
}
TEST(threads) { in_threads(4, churn); }

static IMP inherited;
static void use_in_child(void) {
    check_imp(inherited, 1);
    CHECK(imp_removeBlock(inherited));
    check_imp(constant(2), 2);
}
TEST(a_child_process_has_its_own) {
    inherited = constant(1);
    CHECK_EQ(in_child(use_in_child).status, 0);
    check_imp(inherited, 1);
}
