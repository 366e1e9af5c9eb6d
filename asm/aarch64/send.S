/* The messengers. A hit uses only x9-x11 and x15-x17, takes no lock and writes nothing. A result's
 * address travels in x8, so one body serves every kind of result.
 *
 * Ordering. The mask is loaded with acquire. It is published after the table, which src/cache.rs
 * needs, and first after +initialize, whose writes the method must see. The slot's address comes
 * from the table and the entry's from the slot, and arm64 keeps such loads in order; the writer
 * stores with release. An IMP that is new code was made executable by a system call, which reaches
 * all cores. */
#include "common.h"

/* Jumps to the method for the key in x11, if it is in the slot that \offset picks in the class in
 * x15. */
.macro PROBE offset, other
    add x9, x15, #CLASS_CACHE_MASK
    ldar x10, [x9]
    cbz x10, \other
    ldr x9, [x15, #CLASS_CACHE_TABLE]
    and x10, x10, \offset
    ldr x9, [x9, x10]
    ldp x17, x16, [x9, #ENTRY_IMP]
    cmp x16, x11
    b.ne \other
    br x17
.endm

.macro SEND_TO_CLASS
    ldr x11, [x1]
    PROBE x11, rt_second_slot
.endm

.macro SEND
    tst x0, #TAG_MASK
    b.ne rt_send_tagged
    cbz x0, rt_return_nil
    ldr x15, [x0]
    SEND_TO_CLASS
.endm

.macro SEND_SUPER skip_class
    ldr x15, [x0, #SUPER_CLASS]
    ldr x0, [x0, #SUPER_RECEIVER]
    cbz x0, rt_return_nil
.if \skip_class
    cbz x15, .Lmiss
    ldr x15, [x15, #CLASS_SUPERCLASS]
.endif
    cbz x15, .Lmiss
    SEND_TO_CLASS
.endm

/* A method's key and types are a selector record. */
.macro INVOKE
    cbz x0, rt_return_nil
    cbz x1, rt_return_nil
    ldr x17, [x1], #ENTRY_KEY
    br x17
.endm

EXPORT objc_msgSend
    SEND
END objc_msgSend

EXPORT objc_msgSend_stret
    SEND
END objc_msgSend_stret

EXPORT objc_msgSend_fpret
    SEND
END objc_msgSend_fpret

EXPORT objc_msgSend_fp2ret
    SEND
END objc_msgSend_fp2ret

EXPORT objc_msgSendSuper
    SEND_SUPER 0
END objc_msgSendSuper

EXPORT objc_msgSendSuper_stret
    SEND_SUPER 0
END objc_msgSendSuper_stret

EXPORT objc_msgSendSuper2
    SEND_SUPER 1
END objc_msgSendSuper2

EXPORT objc_msgSendSuper2_stret
    SEND_SUPER 1
END objc_msgSendSuper2_stret

EXPORT method_invoke
    INVOKE
END method_invoke

EXPORT method_invoke_stret
    INVOKE
END method_invoke_stret

INTERNAL send_tagged
    adrp x9, rt_tagged_classes
    add x9, x9, :lo12:rt_tagged_classes
    and x10, x0, #TAG_MASK
    ldr x15, [x9, x10, lsl #3]
    cbz x15, .Lmiss
    SEND_TO_CLASS
END send_tagged

INTERNAL second_slot
    mov w16, #(SECOND_SLOT_FACTOR & 0xffff)
    movk w16, #(SECOND_SLOT_FACTOR >> 16), lsl #16
    mul x16, x11, x16
    lsr x16, x16, #32
    PROBE x16, .Lmiss
.Lmiss:
    b rt_miss
END second_slot

INTERNAL return_nil
    mov x1, #0
.irp n,0,1,2,3
    movi v\n\().2d, #0
.endr
    ret
END return_nil
