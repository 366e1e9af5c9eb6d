// A compiled model class with 60 ivars, each behind an atomic property, as a database mapper would have.
#ifndef BENCH_CUSTOMER_H
#define BENCH_CUSTOMER_H

#include "fixtures.h"

#define ADDRESS_FIELDS(OBJECT, SCALAR, kind)                                                              \
    OBJECT(kind##Name) OBJECT(kind##Street) SCALAR(int, kind##Floor) OBJECT(kind##City)                   \
    OBJECT(kind##PostalCode) OBJECT(kind##Country) SCALAR(double, kind##Latitude)                         \
    SCALAR(double, kind##Longitude) SCALAR(long, kind##Visits) OBJECT(kind##DeliveryInstructions)         \
    SCALAR(long, kind##LastVerifiedTimestamp) SCALAR(BOOL, kind##Active)
// Applies OBJECT(name) or SCALAR(type, name) to each field.
#define CUSTOMER_FIELDS(OBJECT, SCALAR)                                                                   \
    ADDRESS_FIELDS(OBJECT, SCALAR, home) ADDRESS_FIELDS(OBJECT, SCALAR, work)                             \
    ADDRESS_FIELDS(OBJECT, SCALAR, billing) ADDRESS_FIELDS(OBJECT, SCALAR, shipping)                      \
    ADDRESS_FIELDS(OBJECT, SCALAR, previousCorrespondence)
#define SKIP_FIELD(...)

enum { FIELDS = 60 };

#define OBJECT_IVAR(name) id name;
#define SCALAR_IVAR(type, name) type name;
#define OBJECT_PROPERTY(name) @property(retain) id name;
#define SCALAR_PROPERTY(type, name) @property type name;

@interface Customer : Root {
  @public
    CUSTOMER_FIELDS(OBJECT_IVAR, SCALAR_IVAR)
}
CUSTOMER_FIELDS(OBJECT_PROPERTY, SCALAR_PROPERTY)
@end

// The fields' names in order, on the heap, as if read from a file.
const char **new_field_names(void);

#endif
