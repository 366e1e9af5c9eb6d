/* Misses and forwarding: save every argument register, ask Rust for an IMP, restore, jump. */
#include "common.h"

#define WORDS 16
#define VECTORS 96
#define FRAME 224

/* Calls \handler(&receiver, selector, \third). */
.macro SLOW_PATH handler, third
    stp x29, x30, [sp, #-FRAME]!
    .cfi_def_cfa_offset FRAME
    .cfi_offset x29, -FRAME
    .cfi_offset x30, -FRAME+8
    mov x29, sp
    stp x0, x1, [sp, #WORDS]
    stp x2, x3, [sp, #WORDS+16]
    stp x4, x5, [sp, #WORDS+32]
    stp x6, x7, [sp, #WORDS+48]
    str x8, [sp, #WORDS+64]
    stp q0, q1, [sp, #VECTORS]
    stp q2, q3, [sp, #VECTORS+32]
    stp q4, q5, [sp, #VECTORS+64]
    stp q6, q7, [sp, #VECTORS+96]
    add x0, sp, #WORDS
    mov x2, \third
    bl \handler
    mov x17, x0
    ldp x0, x1, [sp, #WORDS]
    ldp x2, x3, [sp, #WORDS+16]
    ldp x4, x5, [sp, #WORDS+32]
    ldp x6, x7, [sp, #WORDS+48]
    ldr x8, [sp, #WORDS+64]
    ldp q0, q1, [sp, #VECTORS]
    ldp q2, q3, [sp, #VECTORS+32]
    ldp q4, q5, [sp, #VECTORS+64]
    ldp q6, q7, [sp, #VECTORS+96]
    ldp x29, x30, [sp], #FRAME
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    br x17
.endm

/* The class to search is in x15. */
INTERNAL miss
    SLOW_PATH rt_handle_miss, x15
END miss

EXPORT _objc_msgForward
    SLOW_PATH rt_handle_forward, #0
END _objc_msgForward

EXPORT _objc_msgForward_stret
    SLOW_PATH rt_handle_forward, #1
END _objc_msgForward_stret
