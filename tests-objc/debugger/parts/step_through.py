"""Steps through the runtime's assembly, and checks the backtrace at each instruction."""

import gdb


def callers() -> list[str | None]:
    names = []
    frame: gdb.Frame | None = gdb.newest_frame()
    while frame is not None:
        names.append(frame.name())
        frame = frame.older()
    return names


def place() -> str:
    """The symbol that the program counter is in, or "block_imp" for code with none."""
    answer = gdb.execute("info symbol $pc", to_string=True)
    return "block_imp" if answer.startswith("No symbol") else answer.split()[0]


def is_stepped(symbol: str) -> bool:
    """Compiled code has the compiler's unwind tables, so it is run, not stepped."""
    prefixes = ("rt_", "objc_msgSend", "_objc_msgForward", "method_invoke")
    return symbol.startswith(prefixes) or symbol in ("block_imp", "send_everything")


gdb.execute("break send_everything")
gdb.execute("run")
visited = set()
while (symbol := place()) != "main":
    if callers()[-2:] != ["send_everything", "main"]:
        raise gdb.GdbError(f"lost in {symbol}: {callers()}")
    visited.add(symbol.removeprefix("rt_"))
    is_on_the_way = is_stepped(symbol) or "@" in symbol
    gdb.execute("stepi" if is_on_the_way else "finish", to_string=True)
print("visited", *sorted(visited), "and returned")
