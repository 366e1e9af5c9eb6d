// `pass` calls a function that throws. From one FRAME_SIZE to another, the call stays at the same address.
#define TEXT(x) #x
#define STRING(x) TEXT(x)
#define SIZE STRING(FRAME_SIZE)

__asm__(".text\n .globl pass\n .type pass, %function\n pass:\n .cfi_startproc\n"
#ifdef __x86_64__
        "sub $" SIZE "+8, %rsp\n .cfi_def_cfa_offset " SIZE "+16\n"
        // Makes the rule of the smaller frame seem to work for the larger.
        "mov " SIZE "+8(%rsp), %rax\n mov %rax, 40(%rsp)\n call *%rdi\n"
#else
        "stp x29, x30, [sp, #-" SIZE "]!\n .cfi_def_cfa_offset " SIZE "\n"
        ".cfi_offset x29, -" SIZE "\n .cfi_offset x30, -" SIZE "+8\n blr x0\n"
#endif
        ".long 0\n .cfi_endproc\n");
