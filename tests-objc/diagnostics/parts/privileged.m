#include "test.h"

#include <sys/auxv.h>

int main(void) {
    [Root make];
    printf("secure=%lu\n", getauxval(AT_SECURE));
    return 0;
}
