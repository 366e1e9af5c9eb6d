/* Reading a frame's registers, and jumping to a landing pad. src/exception/registers.rs gives their order. */
#include "common.h"
#include "unwind_probe.h"

/* bool (Registers *): the caller's. False if the thread has a shadow stack. */
INTERNAL capture_registers
    mov %rbx, 0(%rdi)
    mov %rbp, 8(%rdi)
    mov %r12, 16(%rdi)
    mov %r13, 24(%rdi)
    mov %r14, 32(%rdi)
    mov %r15, 40(%rdi)
    lea 8(%rsp), %rax
    mov %rax, 48(%rdi)
    mov (%rsp), %rax
    mov %rax, 56(%rdi)
    xor %eax, %eax
    rdsspq %rax /* Does nothing without a shadow stack. */
    test %rax, %rax
    sete %al
    ret
END capture_registers

/* (value, selector, const Registers *, pad) */
INTERNAL land
    UNWIND_PROBE "8@48(%rdx) 8@%rcx", R_X86_64_NONE
    .cfi_undefined %rip
    mov 0(%rdx), %rbx
    mov 8(%rdx), %rbp
    mov 16(%rdx), %r12
    mov 24(%rdx), %r13
    mov 32(%rdx), %r14
    mov 40(%rdx), %r15
    /* Last, since a signal may then overwrite the registers' place. */
    mov 48(%rdx), %rsp
    mov %rdi, %rax
    mov %rsi, %rdx
    jmp *%rcx
END land
