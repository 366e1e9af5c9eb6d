// Prints a program that sends methods with random signatures in three ways, and compares every value.
// Usage: generate_signatures SEED COUNT
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// Type n is `Tn`, with `fill_n(Tn *)` and `same_n(Tn *, Tn *)`. The scalars come first.
static const struct { const char *name, *value; } scalars[] = {
    {"float", "real()"}, {"double", "real()"}, {"long double", "real()"},
    {"_Complex float", "pair()"}, {"_Complex double", "pair()"}, {"_Complex long double", "pair()"},
    {"signed char", "bits()"}, {"unsigned char", "bits()"}, {"short", "bits()"}, {"unsigned short", "bits()"},
    {"int", "bits()"}, {"unsigned", "bits()"}, {"long", "bits()"}, {"unsigned long long", "bits()"},
    {"_Bool", "bits() >> 63"}, {"void *", "(void *)bits()"}, {"_Complex int", "pair()"},
    {"unsigned __int128", "(unsigned __int128)bits() * bits()"}, {"WideAnywhere", "(WideAnywhere)bits() * bits()"},
};
enum { FLOAT, DOUBLE, LONG_DOUBLE, COMPLEX_LONG_DOUBLE = 5, FLOATING_TYPES, INTEGER_TYPES = 10, WIDE = 17, WIDE_ANYWHERE };
enum { TYPES = 100, MOST_MEMBERS = 4, MOST_ARGUMENTS = 20 };

static struct traits { int leaves; bool floating, long_double, bit_field; } traits[TYPES];

static int below(int limit) { return (int)(random() % limit); }

static void scalar(int n) {
    traits[n] = (struct traits){1, n < FLOATING_TYPES, n == LONG_DOUBLE || n == COMPLEX_LONG_DOUBLE, false};
    printf("typedef %s T%d;\n", scalars[n].name, n);
    printf("HELPER void fill_%d(T%d *v) { *v = %s; }\n", n, n, scalars[n].value);
    printf("HELPER int same_%d(T%d *a, T%d *b) { return *a == *b; }\n", n, n, n);
}

// Leans to small aggregates and to those of one floating type, where the calling conventions have most rules.
static int member_type(int n, int favourite) {
    int type = favourite >= 0 && below(8) ? favourite : below(3) ? below(COUNT(scalars)) : below(n);
    return traits[type].leaves > 8 ? member_type(n, favourite) : type;
}

static void aggregate(int n) {
    bool is_union = !below(6);
    int count = 1 + below(MOST_MEMBERS), favourite = below(3) ? -1 : below(3);
    int type[MOST_MEMBERS], length[MOST_MEMBERS], width[MOST_MEMBERS];
    struct traits all = {0};
    for (int m = 0; m < count; m++) {
        type[m] = member_type(n, favourite);
        length[m] = below(5) ? 0 : 1 + below(4);
        width[m] = is_union || below(12) ? 0 : 1 + below(31);
        struct traits member = width[m] ? (struct traits){.leaves = 1, .bit_field = true} : traits[type[m]];
        all = (struct traits){all.leaves + member.leaves * (length[m] + 1), all.floating || member.floating,
                              all.long_double || member.long_double, all.bit_field || member.bit_field};
    }
    // The library refuses these two, and invocation.m tests that it does.
    if ((all.bit_field && all.floating) || (is_union && all.long_double)) return aggregate(n);
    traits[n] = all;

    printf("typedef %s {", is_union ? "union" : "struct");
    for (int m = 0; m < count; m++)
        if (width[m]) printf(" unsigned m%d : %d;", m, width[m]);
        else if (length[m]) printf(" T%d m%d[%d];", type[m], m, length[m]);
        else printf(" T%d m%d;", type[m], m);
    printf(" } T%d;\n", n);

    int first = is_union ? below(count) : 0, end = is_union ? first + 1 : count;
    printf("HELPER void fill_%d(T%d *v) {", n, n);
    for (int m = first; m < end; m++)
        if (width[m]) printf(" v->m%d = bits();", m);
        else printf(" EACH(%d) fill_%d((T%d *)&v->m%d + i);", length[m], type[m], type[m], m);
    printf(" }\nHELPER int same_%d(T%d *a, T%d *b) { int same = 1;", n, n, n);
    for (int m = first; m < end; m++)
        if (width[m]) printf(" same &= a->m%d == b->m%d;", m, m);
        else printf(" EACH(%d) same &= same_%d((T%d *)&a->m%d + i, (T%d *)&b->m%d + i);", length[m], type[m], type[m], m, type[m], m);
    printf(" return same; }\n");
}

static int integer_type(void) { return FLOATING_TYPES + below(INTEGER_TYPES); }

static void method(int n) {
    // Every type is a result in turn. A run of one type uses up its kind of register.
    int result = n % TYPES, count = below(4) ? below(9) : below(MOST_ARGUMENTS + 1), repeated = below(5) ? -1 : below(TYPES);
    int type[MOST_ARGUMENTS];
    // Signatures of a few integers have a path of their own.
    bool integers = n >= TYPES && n % 3 == 0;
    if (integers) result = integer_type(), count = below(6);
    printf("static T%d result%d;\n", result, n);
    for (int a = 0; a < count; a++) {
        type[a] = repeated >= 0 && below(4) ? repeated : below(2) ? below(COUNT(scalars)) : below(TYPES);
        if (integers) type[a] = integer_type();
        if (a > 0 && type[a] == WIDE) type[a] = WIDE_ANYWHERE;
        printf("static T%d sent%d_%d;\n", type[a], n, a);
    }

    printf("@interface Subject%d : NSObject\n@end\n@implementation Subject%d\n- (T%d)method%d", n, n, result, n);
    for (int a = 0; a < count; a++) printf(" :(T%d)a%d", type[a], a);
    printf(" {\n");
    for (int a = 0; a < count; a++) printf("    VERIFY(same_%d(&a%d, &sent%d_%d));\n", type[a], a, n, a);
    printf("    calls++;\n    return result%d;\n}\n@end\n", n);

    printf("static void check%d(id subject, id relay) {\n    T%d got;\n", n, result);
    printf("    for (way = DIRECT; way <= FORWARDED; way++) {\n        fill_%d(&result%d);\n", result, n);
    for (int a = 0; a < count; a++) printf("        fill_%d(&sent%d_%d);\n", type[a], n, a);
    printf("        if (way == BY_HAND) invoke_by_hand(subject, @selector(method%d%.*s), &got, (void *[]){", n, count, "::::::::::::::::::::");
    for (int a = 0; a < count; a++) printf("&sent%d_%d, ", n, a);
    printf("NULL});\n        else got = [(Subject%d *)(way == DIRECT ? subject : relay) method%d", n, n);
    for (int a = 0; a < count; a++) printf(" :sent%d_%d", n, a);
    printf("];\n        VERIFY(same_%d(&got, &result%d));\n    }\n}\n", result, n);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    srandom(atoi(argv[1]));
    int methods = atoi(argv[2]);
    puts("#include \"signature_checks.h\"");
    for (int n = 0; n < TYPES; n++) (n < COUNT(scalars) ? scalar : aggregate)(n);
    for (int n = 0; n < methods; n++) method(n);
    puts("POOLED(generated) {");
    for (int n = 0; n < methods; n++) printf("    run([Subject%d class], check%d);\n", n, n);
    printf("    CHECK_EQ(calls, 3 * %d);\n}\n", methods);
}
