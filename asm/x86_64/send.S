/* The messengers. A hit uses only r10 and r11, takes no lock and writes nothing.
 *
 * Ordering: x86 keeps loads in order, which is all that src/cache.rs asks of a reader: the mask,
 * then the table, then the entry. */
#include "common.h"

/* Jumps to the method for \sel in the class in r10, or to \other if it is not in its home slot. */
.macro PROBE sel, other
    mov (\sel), %r11d
    and CLASS_CACHE_MASK(%r10), %r11d
    mov CLASS_CACHE_TABLE(%r10), %r10
    test %r10, %r10
    jz \other
    mov (%r10,%r11), %r10
    mov (\sel), %r11
    cmp ENTRY_KEY(%r10), %r11
    jne \other
    jmp *ENTRY_IMP(%r10)
.endm

/* Tries the second slot of the class in r10, and goes on with the class in r10 if that fails too.
 * \class reloads it, because no third register is free. */
.macro PROBE_SECOND sel, class:vararg
    imul $SECOND_SLOT_FACTOR, (\sel), %r11
    shr $32, %r11
    and CLASS_CACHE_MASK(%r10), %r11d
    mov CLASS_CACHE_TABLE(%r10), %r10
    test %r10, %r10
    jz 9f
    mov (%r10,%r11), %r10
    mov (\sel), %r11
    cmp ENTRY_KEY(%r10), %r11
    jne 9f
    jmp *ENTRY_IMP(%r10)
9:  \class
.endm

.macro PLAIN_CLASS self
    mov (\self), %r10
.endm

.macro TAGGED_CLASS self
    mov \self, %r11
    and $TAG_MASK, %r11d
    lea rt_tagged_classes(%rip), %r10
    mov (%r10,%r11,8), %r10
.endm

/* rdi is the nil receiver, or else the address of the result, which rax must give back. */
.macro RETURN_NIL x87_values
.rept \x87_values
    fldz
.endr
    mov %rdi, %rax
    xor %edx, %edx
    xorps %xmm0, %xmm0
    xorps %xmm1, %xmm1
    ret
.endm

.macro SEND self, self_low, sel, x87_values, miss
    test $TAG_MASK, \self_low
    jnz 2f
    test \self, \self
    jz 4f
    PLAIN_CLASS \self
    PROBE \sel, 1f
1:  PLAIN_CLASS \self
    PROBE_SECOND \sel, PLAIN_CLASS \self
    jmp \miss
4:  RETURN_NIL \x87_values
    .p2align 6
2:  TAGGED_CLASS \self
    test %r10, %r10
    jz \miss
    PROBE \sel, 3f
3:  TAGGED_CLASS \self
    PROBE_SECOND \sel, TAGGED_CLASS \self
    jmp \miss
.endm

/* The record's address is overwritten by the receiver, so the class waits in a vector register
 * that carries no argument. */
.macro SAVED_CLASS
    movq %xmm15, %r10
.endm

.macro SEND_SUPER self, sel, skip_class, miss
    mov SUPER_CLASS(\self), %r10
    mov SUPER_RECEIVER(\self), \self
    test \self, \self
    jz rt_return_nil
.if \skip_class
    test %r10, %r10
    jz \miss
    mov CLASS_SUPERCLASS(%r10), %r10
.endif
    test %r10, %r10
    jz \miss
    movq %r10, %xmm15
    PROBE \sel, 1f
1:  SAVED_CLASS
    PROBE_SECOND \sel, SAVED_CLASS
    jmp \miss
.endm

EXPORT objc_msgSend
    SEND %rdi, %dil, %rsi, 0, rt_miss
END objc_msgSend

EXPORT objc_msgSend_stret
    SEND %rsi, %sil, %rdx, 0, rt_miss_stret
END objc_msgSend_stret

EXPORT objc_msgSend_fpret
    SEND %rdi, %dil, %rsi, 1, rt_miss
END objc_msgSend_fpret

EXPORT objc_msgSend_fp2ret
    SEND %rdi, %dil, %rsi, 2, rt_miss
END objc_msgSend_fp2ret

EXPORT objc_msgSendSuper
    SEND_SUPER %rdi, %rsi, 0, rt_miss
END objc_msgSendSuper

EXPORT objc_msgSendSuper_stret
    SEND_SUPER %rsi, %rdx, 0, rt_miss_stret
END objc_msgSendSuper_stret

EXPORT objc_msgSendSuper2
    SEND_SUPER %rdi, %rsi, 1, rt_miss
END objc_msgSendSuper2

EXPORT objc_msgSendSuper2_stret
    SEND_SUPER %rsi, %rdx, 1, rt_miss_stret
END objc_msgSendSuper2_stret

/* A method's key and types are a selector record. */
.macro INVOKE self, method
    test \self, \self
    jz rt_return_nil
    test \method, \method
    jz rt_return_nil
    mov ENTRY_IMP(\method), %r11
    add $ENTRY_KEY, \method
    jmp *%r11
.endm

EXPORT method_invoke
    INVOKE %rdi, %rsi
END method_invoke

EXPORT method_invoke_stret
    INVOKE %rsi, %rdx
END method_invoke_stret

INTERNAL return_nil
    RETURN_NIL 0
END return_nil

INTERNAL return_nil_long_double
    RETURN_NIL 1
END return_nil_long_double

INTERNAL return_nil_long_double_pair
    RETURN_NIL 2
END return_nil_long_double_pair
