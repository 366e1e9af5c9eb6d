// Classes to throw, and frames that throw them or pass them through. errors.m is plain Objective-C.
#include "test.h"

#include <objc/objc-exception.h>

@interface Error : Root
@end
@interface FileError : Error
@end
@interface Unrelated : Root
@end

#ifdef __cplusplus
extern "C" {
#endif

void throw_object(id object);
// Throws a FileError that lives until the process exits.
void throw_error(void);

// Each runs body inside one kind of Objective-C frame, and marks the trail with what the frame saw.
void in_finally(void (*body)(void));     // "finally"
void in_catch_error(void (*body)(void)); // "error"
void in_catch_all(void (*body)(void));   // "all"
void in_rethrow_all(void (*body)(void)); // "rethrow"
// Runs `handler` inside a catch-all around `body`.
void while_handling(void (*body)(void), void (*handler)(void));

#ifdef __cplusplus
}
#endif
