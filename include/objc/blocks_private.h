/* The layout of blocks, and the calls that compiled blocks make. */
#ifndef OBJC_BLOCKS_PRIVATE_H
#define OBJC_BLOCKS_PRIVATE_H

#include "blocks_runtime.h"

/* Bits of Block_layout's flags. */
enum {
    BLOCK_HAS_COPY_DISPOSE = 1 << 25,
    BLOCK_HAS_CTOR = 1 << 26,
    BLOCK_IS_GLOBAL = 1 << 28,
    BLOCK_USE_STRET = 1 << 29,
    BLOCK_HAS_SIGNATURE = 1 << 30
};

/* What a captured field is, for _Block_object_assign and _Block_object_dispose. */
enum {
    BLOCK_FIELD_IS_OBJECT = 3,
    BLOCK_FIELD_IS_BLOCK = 7,
    BLOCK_FIELD_IS_BYREF = 8,
    BLOCK_FIELD_IS_WEAK = 16,
    BLOCK_BYREF_CALLER = 128
};

/* Without BLOCK_HAS_COPY_DISPOSE the helpers are absent, and encoding moves up.
   Without BLOCK_HAS_SIGNATURE encoding is absent. */
struct Block_descriptor {
    unsigned long reserved;
    unsigned long size;
    void (*copy_helper)(void *destination, void *source);
    void (*dispose_helper)(void *block);
    const char *encoding;
};

/* The start of every block. Its captures follow. */
struct Block_layout {
    void *isa;
    int flags;
    int reserved;
    void (*invoke)(void *, ...);
    struct Block_descriptor *descriptor;
};

/* An early layout, which libdispatch's sources still name. */
struct Block_basic {
    void *isa;
    int Block_flags;
    int Block_size;
    void (*Block_invoke)(void *);
    void (*Block_copy)(void *destination, void *source);
    void (*Block_dispose)(void *);
};

/** The class of blocks on the stack. */
OBJC_EXPORT void *_NSConcreteStackBlock[];

/** The class of blocks that capture nothing. */
OBJC_EXPORT void *_NSConcreteGlobalBlock[];

/** The class of blocks on the heap. */
OBJC_EXPORT void *_NSConcreteMallocBlock[];

/** Retains a block and returns true, unless it has had its last release. */
OBJC_EXPORT bool _Block_tryRetain(const void *block);

/** Whether the block has had its last release. */
OBJC_EXPORT bool _Block_isDeallocating(const void *block);

/** Copies one captured field, of the kind that flags gives, into a heap block. */
OBJC_EXPORT void _Block_object_assign(void *destination, const void *object, int flags);

/** Gives up a field that _Block_object_assign copied. */
OBJC_EXPORT void _Block_object_dispose(const void *object, int flags);

#endif
