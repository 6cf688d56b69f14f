"""Writes measured tables into the manual."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first column is a name, and the others are figures."""
    rule = ["---", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, rule, *rows])


def megabytes(count: float) -> str:
    return f"{count / 1e6:.1f}"


def replace_section(page: Path, name: str, paragraphs: Iterable[str]) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->`."""
    section = "\n\n".join([f"<!-- {name} -->", *paragraphs, f"<!-- /{name} -->"])
    text, count = re.subn(f"<!-- {name} -->.*<!-- /{name} -->", lambda _: section, page.read_text(), flags=re.S)
    if count != 1:
        raise SystemExit(f"{page} has no section marked '{name}'")
    page.write_text(text)
