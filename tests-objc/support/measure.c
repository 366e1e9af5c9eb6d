// Sizes and memory readings for the scale tests.
#include "harness.h"

long setting(const char *name, long fallback) {
    const char *value = getenv(name);
    return value ? atol(value) : fallback;
}

long scaled(long size) { return size * setting("TEST_SCALE", 1); }

long resident_kb(void) {
    long pages;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*s %ld", &pages) == 1);
    fclose(file);
    return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

void check_memory_is_flat(long count, void (*cycle)(long index)) {
    long index = 0;
    while (index < count / 20) cycle(index++);
    resident_kb(); // its own first run takes memory
    long before = resident_kb();
    while (index < count) cycle(index++);
    long grown = resident_kb() - before;
    CHECK_MSG(grown < 1024, "grew by %ld KB over %ld cycles", grown, count);
}
