// Makes several tables of block IMPs under the conditions that the environment names, and checks their memory.
#include "test.h"

#include <sys/prctl.h>

static void check_mapping(IMP imp, const char *backing) {
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[1024], access[5];
    uintptr_t start, end;
    int found = 0;
    while (fgets(line, sizeof line, maps) && sscanf(line, "%lx-%lx %4s", &start, &end, access) == 3) {
        if ((uintptr_t)imp < start || (uintptr_t)imp >= end) continue;
        CHECK_MSG(access[1] == '-' && strstr(line, backing), "%s", line);
        found++;
    }
    fclose(maps);
    CHECK_EQ(found, 1);
}

static void check_landing_pad(IMP imp) {
#ifdef __x86_64__
    CHECK(!memcmp((void *)imp, "\xf3\x0f\x1e\xfa", 4));
#else
    CHECK_EQ(*(uint32_t *)imp, 0xd503245f);
#endif
}

TEST(mappings) {
    enum { SET_MDWE = 65, REFUSE_EXEC_GAIN = 1 };
    if (getenv("MDWE") && prctl(SET_MDWE, (long)REFUSE_EXEC_GAIN, 0L, 0L, 0L)) puts("this kernel has no PR_SET_MDWE");
    if (getenv("PAGE_SIZE")) CHECK_EQ(sysconf(_SC_PAGESIZE), setting("PAGE_SIZE", 0));
    if (getenv("DELETE")) CHECK(!unlink(getenv("DELETE")));
    if (getenv("REPLACEMENT")) CHECK(!rename(getenv("REPLACEMENT"), getenv("REPLACE")));

    int lowest_free_descriptor = dup(0);
    close(lowest_free_descriptor);
    for (long i = 0; i < 6000; i++) {
        IMP imp = imp_implementationWithBlock((id)^(id self) { return i; });
        CHECK_EQ(((long (*)(id, SEL))imp)(nil, NULL), i);
        check_landing_pad(imp);
        if (i % 2000 == 0) check_mapping(imp, getenv("BACKING"));
    }
    CHECK_EQ(dup(0), lowest_free_descriptor);
}
