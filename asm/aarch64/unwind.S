/* Reading a frame's registers, and jumping to a landing pad. src/exception/registers.rs gives their order. */
#include "common.h"
#include "unwind_probe.h"

.macro CALLEE_SAVED pair, single, base
    \pair x19, x20, [\base, #0]
    \pair x21, x22, [\base, #16]
    \pair x23, x24, [\base, #32]
    \pair x25, x26, [\base, #48]
    \pair x27, x28, [\base, #64]
    \single x29, [\base, #80]
    \pair d8, d9, [\base, #88]
    \pair d10, d11, [\base, #104]
    \pair d12, d13, [\base, #120]
    \pair d14, d15, [\base, #136]
.endm
#define STACK 152

/* bool (Registers *): the caller's. False if the thread has a guarded control stack. */
INTERNAL capture_registers
    CALLEE_SAVED stp, str, x0
    mov x1, sp
    stp x1, x30, [x0, #STACK]
    mov x16, #1
    hint #40 /* chkfeat x16, which clears the bit if there is one */
    mov x0, x16
    ret
END capture_registers

/* (value, selector, const Registers *, pad) */
INTERNAL land
    ldr x4, [x2, #STACK]
    UNWIND_PROBE "8@x4 8@x3", R_AARCH64_NONE
    .cfi_undefined x30
    CALLEE_SAVED ldp, ldr, x2
    /* Last, since a signal may then overwrite the registers' place. */
    mov sp, x4
    /* Unlike `br`, this needs no `bti` at the pad. */
    ret x3
END land
