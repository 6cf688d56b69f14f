"""Generates valid x86-64 MIR of any size, in the three shapes that strain a reducer differently."""

from collections.abc import Callable, Iterator

FLAGS = "implicit-def dead $eflags"
# Each input has this opcode once, which gives a reduction something to keep.
NEEDLE = "POPCNT32rr"


def arithmetic(first: int, count: int, needle: int) -> Iterator[str]:
    """A chain that defines %first and the registers after it, each from the one before."""
    for register in range(first, first + count):
        operation = f"{NEEDLE} %{register - 1}" if register == needle else f"ADD32rr %{register - 1}, %0"
        yield f"    %{register}:gr32 = {operation}, {FLAGS}"


def function(name: str, middle: list[str], result: int) -> Iterator[str]:
    """Adds three instructions to `middle`."""
    yield from ["---", f"name: {name}", "tracksRegLiveness: true", "body: |", "  bb.0:",
                "    liveins: $edi", "    %0:gr32 = COPY $edi", *middle,
                f"    $eax = COPY %{result}", "    RET 0, $eax", "..."]


def many_functions(instructions: int) -> Iterator[str]:
    """Functions of 50 instructions."""
    count = instructions // 50
    for index in range(count):
        yield from function(f"f{index}", list(arithmetic(1, 47, 20 if index == count // 3 else 0)), 47)


def one_block(instructions: int) -> Iterator[str]:
    return function("f", list(arithmetic(1, instructions - 3, instructions // 3)), instructions - 3)


def many_blocks(instructions: int) -> Iterator[str]:
    """Blocks of five instructions; every fourth closes a loop, and the others may leave early."""
    last = instructions // 5 - 1
    middle = ["    %1:gr32 = MOV32ri 1", "    JMP_1 %bb.1"]
    for block in range(1, last):
        first = 3 * block - 1
        target = block - 3 if block % 4 == 0 else block if block + 1 == last else last
        middle += [f"  bb.{block}:", f"    successors: %bb.{target}, %bb.{block + 1}",
                   *arithmetic(first, 3, last),
                   f"    TEST32rr %{first + 2}, %0, implicit-def $eflags",
                   f"    JCC_1 %bb.{target}, 4, implicit $eflags"]
    middle += [f"  bb.{last}:", *["    NOOP"] * 5]
    return function("f", middle, 1)


SHAPES: dict[str, Callable[[int], Iterator[str]]] = {
    "many functions": many_functions,
    "one block": one_block,
    "many blocks": many_blocks,
}
