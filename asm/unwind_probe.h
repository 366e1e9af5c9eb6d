/* The probe "libgcc:unwind", in SystemTap's format. By it gdb's `next` and `finish` learn where an exception
 * lands. Its second argument is the landing pad. */
.macro UNWIND_PROBE arguments, no_relocation
.Lprobe:
    nop
    /* Keeps the base from the linker's garbage collection. */
    .reloc .Lprobe, \no_relocation, _.stapsdt.base
    .pushsection .note.stapsdt, "", %note
    .p2align 2
    .long 8, .Lprobe_end - .Lprobe_start, 3
    .asciz "stapsdt"
.Lprobe_start:
    .quad .Lprobe, _.stapsdt.base, 0
    .asciz "libgcc", "unwind", "\arguments"
.Lprobe_end:
    .p2align 2
    .popsection
    .pushsection .stapsdt.base, "aG", %progbits, .stapsdt.base, comdat
    .weak _.stapsdt.base
    .hidden _.stapsdt.base
_.stapsdt.base:
    .zero 1
    .popsection
.endm
