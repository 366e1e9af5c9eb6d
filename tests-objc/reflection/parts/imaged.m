#include "test.h"

@interface Imaged : Root @end
@implementation Imaged @end
