/* What every assembly file shares. The offsets come from src/abi/layout.rs, through build.rs. */

.macro FUNCTION name, alignment
    .text
    .p2align \alignment
    .globl rt_\name
    .type rt_\name, %function
rt_\name:
    .cfi_startproc
    LANDING_PAD
.endm

/* Starts rt_NAME, which only the library sees. */
.macro INTERNAL name, alignment=4
    FUNCTION \name, \alignment
    .hidden rt_\name
.endm

/* Starts rt_NAME, and build.rs exports it as NAME. It must start its line. It is not marked hidden,
 * because GNU ld would hide NAME too; rustc's export list keeps rt_NAME itself out. */
.macro EXPORT name
    FUNCTION \name, 6
.endm

.macro END name
    .cfi_endproc
    .size rt_\name, . - rt_\name
.endm

/* Zeroed data that only the library sees. */
.macro VARIABLE name, size, section=.bss, type=%object
    .section \section
    .p2align 6
    .globl rt_\name
    .hidden rt_\name
    .type rt_\name, \type
    .size rt_\name, \size
rt_\name:
    .zero \size
.endm

#if defined(__x86_64__)
#define FEATURE_PROPERTY 0xc0000002
#define FEATURES 3 /* indirect branch tracking, shadow stack */
.macro LANDING_PAD
    endbr64
.endm
#else
#define FEATURE_PROPERTY 0xc0000000
#define FEATURES 1 /* branch target identification */
.macro LANDING_PAD
    hint #34 /* bti c */
.endm
#endif

.section .note.GNU-stack, "", %progbits
.section .note.gnu.property, "a"
    .p2align 3
    .long 4, 16, 5
    .asciz "GNU"
    .long FEATURE_PROPERTY, 4, FEATURES, 0
.text
