"""Reads what compare.py saved."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cases import Size
from compare import FORMAT_VERSION, Result, Setup


@dataclass(frozen=True)
class Row:
    name: str
    input: Size
    results: dict[Setup, Result]


@dataclass(frozen=True)
class Comparison:
    machine: str
    limit: float
    rows: list[Row]


def read_result(saved: dict[str, Any]) -> Result:
    return Result(saved["fault"], saved["size"] and Size(**saved["size"]), saved["runs"], saved["seconds"],
                  saved["peak_bytes"])


def read_comparison(path: Path) -> Comparison:
    saved = json.loads(path.read_text())
    if saved["version"] != FORMAT_VERSION:
        raise SystemExit(f"{path}: format version {saved['version']} is not {FORMAT_VERSION}")
    return Comparison(saved["machine"], saved["limit"], [
        Row(row["name"], Size(**row["input"]), {setup: read_result(row[setup.value]) for setup in Setup})
        for row in saved["cases"]])
