/* Type encodings: the strings that @encode gives and that methods carry.

   Each function reads the first type in its string. A malformed encoding is a
   fatal error that names the fault. One that does not give a size, such as an
   opaque struct's, has size 0 and alignment 1. NULL gives NULL or 0. */
#ifndef OBJC_ENCODING_H
#define OBJC_ENCODING_H

#include "objc-types.h"

#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_BOOL 'B'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_BFLD 'b'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_PTR '^'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_UNION_B '('
#define _C_UNION_E ')'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_VECTOR '!'
#define _C_COMPLEX 'j'
#define _C_ATOMIC 'A'

/* Qualifiers, which come before a type. */
#define _C_CONST 'r'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'
#define _C_GCINVISIBLE '|'
#define _C_GNUREGISTER '+'

/* The flags that objc_get_type_qualifiers gives for them. */
#define _F_CONST 0x01
#define _F_IN 0x01
#define _F_OUT 0x02
#define _F_INOUT 0x03
#define _F_BYCOPY 0x04
#define _F_BYREF 0x08
#define _F_ONEWAY 0x10
#define _F_GCINVISIBLE 0x20

/** The type's sizeof; for a bit-field, the bytes that it touches. Encodings do not
    record packing or added alignment. */
OBJC_EXPORT size_t objc_sizeof_type(const char *type);

/** The type's alignment. */
OBJC_EXPORT size_t objc_alignof_type(const char *type);

/** The type's size, rounded up to its alignment. */
OBJC_EXPORT size_t objc_aligned_size(const char *type);

/** The type's size, rounded up to a whole number of pointers. */
OBJC_EXPORT size_t objc_promoted_size(const char *type);

/** The _F_ flags of the qualifiers that the string starts with. */
OBJC_EXPORT unsigned int objc_get_type_qualifiers(const char *type);

/** What follows the qualifiers that the string starts with. */
OBJC_EXPORT const char *objc_skip_type_qualifiers(const char *type);

/** What follows the first type. */
OBJC_EXPORT const char *objc_skip_typespec(const char *type);

/** What follows the frame offset that the string starts with. */
OBJC_EXPORT const char *objc_skip_offset(const char *type);

/** What follows the first type and its frame offset. */
OBJC_EXPORT const char *objc_skip_argspec(const char *type);

/** How many arguments the method takes, counting self and _cmd. */
OBJC_EXPORT unsigned int method_getNumberOfArguments(Method method);

/** The same as method_getNumberOfArguments. */
OBJC_EXPORT unsigned int method_get_number_of_arguments(Method method);

/** The type of the method's result, which the caller frees. */
OBJC_EXPORT char *method_copyReturnType(Method method);

/** The type of an argument, which the caller frees; NULL if there is no such
    argument. self is at index 0. */
OBJC_EXPORT char *method_copyArgumentType(Method method, unsigned int index);

/** Copies the type of the method's result into buffer, as strncpy would. */
OBJC_EXPORT void method_getReturnType(Method method, char *buffer, size_t length);

/** Copies the type of an argument into buffer, as strncpy would; "" if there is
    no such argument. */
OBJC_EXPORT void method_getArgumentType(Method method, unsigned int index, char *buffer,
    size_t length);

/* A walk over the members of a struct or union. The fields are the runtime's. */
struct objc_struct_layout {
    const char *original_type;
    const char *type;
    const char *prev_type;
    unsigned int record_size;
    unsigned int record_align;
};

/** Starts a walk, just before the first member. type must outlive it. */
OBJC_EXPORT void objc_layout_structure(const char *type, struct objc_struct_layout *layout);

/** Moves to the next member. Returns NO after the last. */
OBJC_EXPORT BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout);

/** Stores the current member's offset and alignment, and where its type starts in
    the string. Any of the three pointers may be NULL. */
OBJC_EXPORT void objc_layout_structure_get_info(struct objc_struct_layout *layout,
    unsigned int *offset, unsigned int *align, const char **type);

/** Stores the size and alignment of the whole. Either pointer may be NULL. */
OBJC_EXPORT void objc_layout_finish_structure(struct objc_struct_layout *layout,
    unsigned int *size, unsigned int *align);

#endif
