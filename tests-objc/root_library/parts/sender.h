#include <objc/NSObject.h>

// Sends -twice: from another image, whose selector record is not the receiver's.
int send_twice(id receiver, int value);
