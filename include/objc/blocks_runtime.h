/* Keeping a block beyond the scope that made it. */
#ifndef OBJC_BLOCKS_RUNTIME_H
#define OBJC_BLOCKS_RUNTIME_H

#include <stdbool.h>

#include "Availability.h"

#define BLOCKS_EXPORT OBJC_EXTERN

/** Copies a stack block to the heap, or retains a heap block. The caller owns the
    result. A global block, or NULL, is returned as it is. */
OBJC_EXPORT void *_Block_copy(const void *block);

/** Undoes one _Block_copy. The last frees the block and releases what it captured. */
OBJC_EXPORT void _Block_release(const void *block);

/** Whether the compiler recorded the block's types. */
OBJC_EXPORT bool _Block_has_signature(void *block);

/** The encoding of the block's result and arguments, or NULL. The first argument
    is the block itself. */
OBJC_EXPORT const char *_Block_signature(void *block);

/** The same as _Block_signature. */
OBJC_EXPORT const char *block_getType_np(const void *block) OBJC_NONPORTABLE;

/* Typed forms. They are variadic because a block literal can hold commas. */
#ifndef Block_copy
#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#endif
#ifndef Block_release
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))
#endif

#endif
