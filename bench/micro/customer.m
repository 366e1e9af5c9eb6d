#include "customer.h"

#define SYNTHESIZE_OBJECT(name) @synthesize name;
#define SYNTHESIZE_SCALAR(type, name) @synthesize name;

@implementation Customer
CUSTOMER_FIELDS(SYNTHESIZE_OBJECT, SYNTHESIZE_SCALAR)
@end

#define OBJECT_NAME(name) strdup(#name),
#define SCALAR_NAME(type, name) strdup(#name),

const char **new_field_names(void) {
    const char *names[FIELDS] = {CUSTOMER_FIELDS(OBJECT_NAME, SCALAR_NAME)};
    return memcpy(malloc(sizeof names), names, sizeof names);
}
