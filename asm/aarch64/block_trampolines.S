/* The template of a table of block IMPs. It is never run where it lies: src/blocks/imp/table.rs maps
   copies of it, each followed by one word for each slot, which points to the slot's block.

   A stub turns a method's arguments (self, _cmd, ...) into a block's (block, self, ...) and jumps to the
   block's code. It leaves the stack alone, so it is in no backtrace. A result's address is in x8, so one
   stub serves every return type.

   Ordering: the word is stored before the IMP is published, with a release. A send that races with that
   loads the IMP and branches here, and a branch does not order later loads, so without the barrier the
   stub could read the word as it was before. The load from the block depends on the word's. */
#include "common.h"

    .section .text.block_trampolines, "ax", %progbits
    .balign TRAMPOLINE_TABLE_SIZE
    .globl rt_block_trampolines
    .hidden rt_block_trampolines
rt_block_trampolines:
.Ltable:
.set slot, 0
.rept TRAMPOLINE_TABLE_SIZE / TRAMPOLINE_SLOT_SIZE
    .org .Ltable + slot * TRAMPOLINE_SLOT_SIZE
    LANDING_PAD
    dmb ishld
    mov x1, x0
    ldr x0, .Ltable + TRAMPOLINE_TABLE_SIZE + slot * 8
    ldr x16, [x0, #BLOCK_INVOKE]
    br x16
    .set slot, slot + 1
.endr
    .org .Ltable + TRAMPOLINE_TABLE_SIZE
