/* Misses and forwarding: save every argument register, ask Rust for an IMP, restore, jump. */
#include "common.h"

/* The frame: the low 16 bytes of 8 vectors, their next 16, their upper 32, and 8 words. */
#define XMM 0
#define YMM_UPPER 128
#define ZMM_UPPER 256
#define WORDS 512
#define CLASS (WORDS+56)
#define FRAME (WORDS+64)

/* The widest vector registers, in bytes; zero until first needed. */
VARIABLE vector_width, 1

.macro SAVE_ARGUMENTS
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
.irp n,0,1,2,3,4,5,6,7
    movaps %xmm\n, XMM+16*\n(%rsp)
.endr
    cmpb $0, rt_vector_width(%rip)
    jne 1f
    call rt_find_vector_width /* baseline code, which leaves the upper parts alone */
    mov %al, rt_vector_width(%rip)
1:  cmpb $32, rt_vector_width(%rip)
    jb 3f
    je 2f
.irp n,0,1,2,3,4,5,6,7
    vextractf64x4 $1, %zmm\n, ZMM_UPPER+32*\n(%rsp)
.endr
2:
.irp n,0,1,2,3,4,5,6,7
    vextractf128 $1, %ymm\n, YMM_UPPER+16*\n(%rsp)
.endr
    vzeroupper
3:
.endm

/* Upper parts that were all zero are not loaded, because loading them would slow the method's SSE
 * code on many processors. */
.macro RESTORE_ARGUMENTS_AND_JUMP
    mov %rax, %r11
    cmpb $32, rt_vector_width(%rip)
    jb 5f
    vzeroupper
    movaps YMM_UPPER(%rsp), %xmm8
    je 4f
.irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
    orps ZMM_UPPER+16*\n(%rsp), %xmm8
.endr
4:
.irp n,1,2,3,4,5,6,7
    orps YMM_UPPER+16*\n(%rsp), %xmm8
.endr
    ptest %xmm8, %xmm8
    jnz 7f
5:
.irp n,0,1,2,3,4,5,6,7
    movaps XMM+16*\n(%rsp), %xmm\n
.endr
6:  mov WORDS(%rsp), %rdi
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
7:
.irp n,0,1,2,3,4,5,6,7
    vmovaps XMM+16*\n(%rsp), %xmm\n
    vinsertf128 $1, YMM_UPPER+16*\n(%rsp), %ymm\n, %ymm\n
.endr
    cmpb $32, rt_vector_width(%rip)
    je 6b
.irp n,0,1,2,3,4,5,6,7
    vinsertf64x4 $1, ZMM_UPPER+32*\n(%rsp), %zmm\n, %zmm\n
.endr
    jmp 6b
.endm

/* Calls \handler(&receiver, selector, class or whether the result is in memory). */
.macro SLOW_PATH handler, stret, third
    SAVE_ARGUMENTS
    lea WORDS+8*\stret(%rsp), %rdi
    mov WORDS+8*\stret+8(%rsp), %rsi
    mov \third, %rdx
    call \handler
    RESTORE_ARGUMENTS_AND_JUMP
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
