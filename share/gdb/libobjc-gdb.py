"""Teaches gdb about libobjc-rs: `source` this file.

Values of type id, Class and SEL print by name, `objc-print` names any address, and
`objc-break -[Class selector]` stops at a method. Printing only reads memory, so it
works on core files too.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import gdb

WORD = 8
LAYOUT_VERSION = 1


class Layout(NamedTuple):
    """The words of `objc_debug_layout_np`, which src/capi/debugger.rs defines."""

    version: int
    tag_mask: int
    tagged_classes: int
    class_name: int
    class_flags: int
    class_seal: int
    seal: int
    meta_flag: int
    zombie_flag: int
    known_names: int
    known_name_count: int
    name_size: int
    name_text: int
    name_pages: int
    names_in_page: int


def read_number(address: int, size: int = WORD) -> int:
    return int.from_bytes(gdb.selected_inferior().read_memory(address, size), "little")


def read_text(address: int) -> str:
    text = gdb.Value(address).cast(gdb.lookup_type("char").pointer())
    return repr(text.string(errors="replace"))[1:-1]


def evaluate_c(expression: str) -> int:
    """Evaluates in C, since the selected frame may be the runtime's Rust."""
    with gdb.with_parameter("language", "c"):
        return int(gdb.parse_and_eval(f"(unsigned long) ({expression})"))


class Runtime:
    """Reads the runtime's records. Each method gives None for another kind of thing."""

    def __init__(self) -> None:
        start = evaluate_c("&objc_debug_layout_np")
        words = (read_number(start + i * WORD) for i in range(len(Layout._fields)))
        self.layout = Layout(*words)
        if self.layout.version != LAYOUT_VERSION:
            raise gdb.GdbError("this script is for another version of libobjc-rs")

    def class_name(self, address: int) -> str | None:
        layout = self.layout
        if read_number(address + layout.class_seal) != address ^ layout.seal:
            return None
        return read_text(read_number(address + layout.class_name))

    def has_flag(self, cls: int, flag: int) -> bool:
        return bool(read_number(cls + self.layout.class_flags, 4) & flag)

    def describe_object(self, address: int) -> str | None:
        layout = self.layout
        tag = address & layout.tag_mask
        isa = read_number(layout.tagged_classes + tag * WORD if tag else address)
        name = self.class_name(isa)
        if name is None:
            return None
        if self.has_flag(isa, layout.meta_flag):
            kind = "metaclass" if self.has_flag(address, layout.meta_flag) else "class"
            return f"<{kind} {self.class_name(address)}: {address:#x}>"
        freed = "deallocated " if self.has_flag(isa, layout.zombie_flag) else ""
        return f"<{freed}{name}: {address:#x}>"

    def describe_selector(self, address: int) -> str | None:
        layout = self.layout
        is_registered, number = divmod(read_number(address) >> 32, 1 << 31)
        if not is_registered:
            return None
        if number < layout.known_name_count:
            name = layout.known_names + number * layout.name_size
        else:
            page, index = divmod(number, layout.names_in_page)
            name = read_number(read_number(layout.name_pages + page * WORD) + index * WORD)
        return f"@selector({read_text(read_number(name + layout.name_text))})"


Describer = Callable[[Runtime, int], str | None]


def describe(address: int, *describers: Describer) -> str | None:
    """The first description that fits, if the runtime is loaded and the memory is there."""
    for describer in describers:
        try:
            if description := describer(Runtime(), address):
                return description
        except (gdb.error, OverflowError):
            continue
    return None


def is_object_type(struct: gdb.Type) -> bool:
    """Whether this is id's or Class's struct, or one that starts with `Class isa`."""
    if struct.code != gdb.TYPE_CODE_STRUCT:
        return False
    if struct.tag in ("objc_object", "objc_class"):
        return True
    for first in struct.fields()[:1]:
        if first.type is not None:
            inner = first.type.strip_typedefs()
            is_pointer = inner.code == gdb.TYPE_CODE_PTR
            if is_pointer:
                return inner.target().strip_typedefs().tag == "objc_class"
            return is_object_type(inner)
    return False


class Printer:
    def __init__(self, text: str) -> None:
        self._text = text

    def to_string(self) -> str:
        return self._text


def find_printer(value: gdb.Value) -> Printer | None:
    pointer = value.type.strip_typedefs()
    if pointer.code != gdb.TYPE_CODE_PTR or value.is_optimized_out:
        return None
    target = pointer.target().strip_typedefs()
    if target.tag == "objc_selector":
        text = describe(int(value), Runtime.describe_selector)
    elif is_object_type(target):
        text = describe(int(value), Runtime.describe_object) if value else "nil"
    else:
        return None
    return Printer(text) if text else None


class PrintCommand(gdb.Command):
    """Name the object, class or selector at an address.

    Usage: objc-print EXPRESSION
    It needs no debug information, so `objc-print $rdi` works in any frame."""

    def __init__(self) -> None:
        super().__init__("objc-print", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        address = evaluate_c(argument)
        describers = (Runtime.describe_object, Runtime.describe_selector)
        text = describe(address, *describers) if address else "nil"
        if text is None:
            raise gdb.GdbError(f"{address:#x} is no object, class or selector")
        gdb.write(text + "\n")


class MethodName(NamedTuple):
    sign: str
    cls: str
    category: str | None
    selector: str

    @classmethod
    def parse(cls, text: str) -> "MethodName":
        pattern = r"([-+])\[\s*(\w+)\s*(?:\((\w+)\))?\s*(?<=[\s)])([\w:]+)\s*\]"
        match = re.fullmatch(pattern, text.strip())
        if match is None:
            raise gdb.GdbError("usage: objc-break -[Class selector:] or +[Class selector:]")
        return cls(*match.groups())

    def symbol(self, category: str) -> str:
        """The name that both compilers give the method's function."""
        kind = "i" if self.sign == "-" else "c"
        return f"_{kind}_{self.cls}_{category}_{self.selector.replace(':', '_')}"

    def loaded_symbols(self) -> list[str]:
        """The method's functions in the class and its categories."""
        pattern = self.symbol(self.category or "[A-Za-z0-9]*")
        listing = gdb.execute("maintenance print msymbols", to_string=True)
        return sorted(set(re.findall(rf" [tT] 0x\w+ ({pattern}) ", listing)))

    def current_imp(self) -> int:
        """Asks a running program, for a method that is inherited, added or stripped."""

        def call(function: str, argument: str) -> str:
            return f"((void *(*)()) {function})({argument})"

        lookup = "objc_lookUpClass" if self.sign == "-" else "objc_getMetaClass"
        cls = call(lookup, f'"{self.cls}"')
        selector = call("sel_registerName", f'"{self.selector}"')
        method = call("class_findMethod_np", f"{cls}, {selector}")
        try:
            return evaluate_c(call("method_getImplementation", method))
        except gdb.error:
            return 0


class BreakCommand(gdb.Command):
    """Set a breakpoint at an Objective-C method.

    Usage: objc-break -[Class selector:]  or  +[Class(Category) selector:]
    A method that is not loaded yet gets a pending breakpoint."""

    def __init__(self) -> None:
        super().__init__("objc-break", gdb.COMMAND_BREAKPOINTS)

    def invoke(self, argument: str, from_tty: bool) -> None:
        method = MethodName.parse(argument)
        locations = method.loaded_symbols()
        if not locations and (imp := method.current_imp()):
            locations = [f"*{imp:#x}"]
        for location in locations or [method.symbol(method.category or "")]:
            gdb.Breakpoint(location)


gdb.pretty_printers.append(find_printer)
PrintCommand()
BreakCommand()
