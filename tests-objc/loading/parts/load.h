#include "test.h"

@interface Upper : Root @end
@interface Middle : Upper @end
@interface Lower : Middle @end
