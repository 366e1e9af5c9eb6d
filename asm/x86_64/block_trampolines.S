/* The template of a table of block IMPs. It is never run where it lies: src/blocks/imp/table.rs maps
   copies of it, each followed by one word for each slot, which points to the slot's block.

   A stub turns a method's arguments (self, _cmd, ...) into a block's (block, self, ...) and jumps to the
   block's code. It leaves the stack alone, so it is in no backtrace. */
#include "common.h"

    .section .text.block_trampolines, "ax", %progbits
    .balign TRAMPOLINE_TABLE_SIZE
    .globl rt_block_trampolines
    .hidden rt_block_trampolines
rt_block_trampolines:
.Ltable:
.set slot, 0
.rept TRAMPOLINE_TABLE_SIZE / TRAMPOLINE_SLOT_SIZE
    .org .Ltable + slot * TRAMPOLINE_SLOT_SIZE, 0xcc
    LANDING_PAD
    mov %rdi, %rsi
    mov .Ltable + TRAMPOLINE_TABLE_SIZE + slot * 8(%rip), %rdi
    jmp *BLOCK_INVOKE(%rdi)

    /* For a result in memory, whose address comes first. */
    .org .Ltable + slot * TRAMPOLINE_SLOT_SIZE + TRAMPOLINE_STRET_OFFSET, 0xcc
    LANDING_PAD
    mov %rsi, %rdx
    mov .Ltable + TRAMPOLINE_TABLE_SIZE + slot * 8(%rip), %rsi
    jmp *BLOCK_INVOKE(%rsi)
    .set slot, slot + 1
.endr
    .org .Ltable + TRAMPOLINE_TABLE_SIZE, 0xcc
