"""Prints the start-up program: 1,500 classes with 30,000 methods, each class used once."""

import random

CLASSES = 1500
METHODS_EACH = 20
SELECTORS = 15000

PROLOGUE = """
#include <objc/runtime.h>
#include <stdio.h>
__attribute__((objc_root_class))
@interface Root { Class isa; }
@end
@implementation Root
+ (id)new { return class_createInstance(self, 0); }
@end
"""

# The kernel's ru_maxrss would include the process that started this one.
EPILOGUE = """
    char line[256];
    long peak;
    for (FILE *status = fopen("/proc/self/status", "r"); fgets(line, sizeof line, status);)
        if (sscanf(line, "VmHWM: %ld", &peak) == 1) printf("%ld\\n", peak);
"""


def main() -> None:
    chance = random.Random(1)
    print(PROLOGUE)
    uses = []
    for index in range(CLASSES):
        # A third of the classes are direct subclasses of the root; the rest extend any earlier class.
        parent = f"Class{chance.randrange(index)}" if index % 3 else "Root"
        names = [f"performAction{number}" for number in chance.sample(range(SELECTORS), METHODS_EACH)]
        print(f"@interface Class{index} : {parent} {{ long field{index}; }}\n@end\n@implementation Class{index}")
        for name in names:
            print(f"- (long){name} {{ return {index}; }}")
        print("@end")
        uses.append(f"    wrong += [[Class{index} new] {chance.choice(names)}] != {index};")
    print("int main(void) {\n    int wrong = 0;", *uses, EPILOGUE, "    return wrong != 0;\n}", sep="\n")


if __name__ == "__main__":
    main()
