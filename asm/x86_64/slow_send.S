/* Misses and forwarding: save every argument register, ask Rust for an IMP, restore, jump. */
#include "common.h"

/* The frame: 8 vectors, of which mostly the low 16 bytes are kept, and then the words. */
#define VECTOR(n) 64*n(%rsp)
#define WORDS 512
#define CLASS (WORDS+56)
#define FRAME (WORDS+64)

/* The widest vector registers, in bytes; zero until first needed. */
VARIABLE vector_width, 1

.macro EACH_VECTOR move, register, is_load
.irp n,0,1,2,3,4,5,6,7
.if \is_load
    \move VECTOR(\n), %\register\n
.else
    \move %\register\n, VECTOR(\n)
.endif
.endr
.endm

/* Leaves in register 8 the union of the bits of registers 0 to 7. */
.macro MERGE_VECTORS or, register
    \or %\register\()0, %\register\()1, %\register\()8
.irp n,2,3,4,5,6,7
    \or %\register\n, %\register\()8, %\register\()8
.endr
.endm

.macro SAVE_WORDS
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    sub $FRAME, %rsp
    and $-64, %rsp
    mov %rdi, WORDS(%rsp)
    mov %rsi, WORDS+8(%rsp)
    mov %rdx, WORDS+16(%rsp)
    mov %rcx, WORDS+24(%rsp)
    mov %r8, WORDS+32(%rsp)
    mov %r9, WORDS+40(%rsp)
    mov %rax, WORDS+48(%rsp)
    mov %r10, CLASS(%rsp)
.endm

.macro RESTORE_WORDS_AND_JUMP
    mov %rax, %r11
    mov WORDS(%rsp), %rdi
    mov WORDS+8(%rsp), %rsi
    mov WORDS+16(%rsp), %rdx
    mov WORDS+24(%rsp), %rcx
    mov WORDS+32(%rsp), %r8
    mov WORDS+40(%rsp), %r9
    mov WORDS+48(%rsp), %rax
    .cfi_remember_state
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    jmp *%r11
    .cfi_restore_state
.endm

/* Calls \handler(&receiver, selector, class or whether the result is in memory). */
.macro CALL_HANDLER handler, stret, third
    lea WORDS+8*\stret(%rsp), %rdi
    mov WORDS+8*\stret+8(%rsp), %rsi
    mov \third, %rdx
    call \handler
.endm

/* Upper parts that are all zero are cleared again rather than saved and loaded, which is quicker,
 * and spares the method's SSE code a penalty on many processors. */
.macro SLOW_PATH call:vararg
    SAVE_WORDS
    EACH_VECTOR movaps, xmm, 0
1:  cmpb $32, rt_vector_width(%rip)
    jb 6f
    ja 5f
    MERGE_VECTORS vorps, ymm
2:  vextractf128 $1, %ymm8, %xmm8
    vptest %xmm8, %xmm8
    jnz 4f
    vzeroupper
    CALL_HANDLER \call
    EACH_VECTOR vmovaps, xmm, 1 /* this form clears the upper parts */
    RESTORE_WORDS_AND_JUMP

4:  EACH_VECTOR vmovaps, ymm, 0
    vzeroupper
    CALL_HANDLER \call
    EACH_VECTOR vmovaps, ymm, 1
    RESTORE_WORDS_AND_JUMP

5:  MERGE_VECTORS vpord, zmm
    vextractf64x4 $1, %zmm8, %ymm9
    vptest %ymm9, %ymm9
    jz 2b
    EACH_VECTOR vmovaps, zmm, 0
    vzeroupper
    CALL_HANDLER \call
    EACH_VECTOR vmovaps, zmm, 1
    RESTORE_WORDS_AND_JUMP

6:  cmpb $0, rt_vector_width(%rip)
    je 7f
    CALL_HANDLER \call
    EACH_VECTOR movaps, xmm, 1
    RESTORE_WORDS_AND_JUMP
    /* Baseline code, which leaves the upper parts alone. */
7:  call rt_find_vector_width
    mov %al, rt_vector_width(%rip)
    EACH_VECTOR movaps, xmm, 1
    jmp 1b
.endm

/* The class to search is in r10. */
INTERNAL miss
    SLOW_PATH rt_handle_miss, 0, CLASS(%rsp)
END miss

INTERNAL miss_stret
    SLOW_PATH rt_handle_miss, 1, CLASS(%rsp)
END miss_stret

/* One IMP serves both kinds of call. Its second argument is the selector, whose first word has the
 * top bit set; or, behind a result address, the receiver: nil, tagged, or starting with a class. */
EXPORT _objc_msgForward
    test $TAG_MASK, %sil
    jnz rt__objc_msgForward_stret
    test %rsi, %rsi
    jz rt__objc_msgForward_stret
    cmpq $0, (%rsi)
    jns rt__objc_msgForward_stret
    SLOW_PATH rt_handle_forward, 0, $0
END _objc_msgForward

EXPORT _objc_msgForward_stret
    SLOW_PATH rt_handle_forward, 1, $1
END _objc_msgForward_stret
