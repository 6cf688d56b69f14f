"""Measures the reduction of a large IR module with debug info, in which one function fails."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from manual import megabytes, table
from measure import BUILD, measure

FUNCTIONS = [500, 5_000]
LIMIT_SECONDS = 1200


def source(functions: int) -> Iterator[str]:
    """The last function fails in the x87 stackifier, so llc compiles all the others first."""
    yield "struct row { int *cells; int count; long total; }; extern int weigh(int, int);"
    for n in range(functions):
        yield (f"long sum{n}(struct row *rows, int height) {{ long total = {n};\n"
               "  for (int y = 0; y < height; y++) for (int x = 0; x < rows[y].count; x++) {\n"
               f"    int cell = rows[y].cells[x]; if (cell > {n % 97}) total += weigh(cell, x); else total ^= cell;\n"
               "  } return rows->total = total; }")
    yield 'void compare(long double y) { __asm__ volatile("fcom %0" : : "u"(y)); }'


def large_module_table(folder: Path) -> str:
    rows = []
    for functions in FUNCTIONS:
        subprocess.run(["clang-22", "--target=x86_64-linux-gnu", "-O1", "-g", "-S", "-emit-llvm", "-xc", "-", "-o",
                        folder / "module.ll"], input="\n".join(source(functions)), text=True, check=True)
        command = ["llc-22", "-O2", "-o", "/dev/null"]
        compiling = measure([*command, "module.ll"], folder, LIMIT_SECONDS)
        reducing = measure([str(BUILD / "mir-reduce"), "module.ll", "-j2", "--", *command], folder, LIMIT_SECONDS)
        if reducing.status != 0:
            raise SystemExit(f"the module of {functions} functions ended with status {reducing.status}")
        rows.append([f"{functions:,}", megabytes((folder / "module.ll").stat().st_size), f"{compiling.seconds:.1f}",
                     f"{reducing.seconds:.1f}", megabytes(reducing.own_peak_bytes)])
        print(*rows[-1], sep="\t", flush=True)
    return table(["functions", "file MB", "one run of llc s", "reduction s", "peak MB"], rows)
