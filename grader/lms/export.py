"""What every platform's module returns, and the files that they share."""

import io
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import InputError
from grader.files import write_whole

Files = dict[str, bytes]
"""Contents by path, with forward slashes."""

_SCRIPT, _DATA = 0o100755, 0o100644
_UNIX = 3


@dataclass
class Export:
    content: bytes | Files  # one file, or a folder
    notes: list[str]  # for the teacher: what to do next, and what the platform marks differently
    suffix: str = ".zip"
    defaults: Files = field(default_factory=dict)  # files of a folder that the teacher edits: never replaced


def save(export: Export, out: Path, stem: str) -> tuple[Path, list[str]]:
    """Where the export went, and the defaults that were there already."""
    if isinstance(export.content, bytes):
        path = out / f"{stem}{export.suffix}" if out.is_dir() else out
        if path.exists() and path.suffix.lower() not in (export.suffix, ""):
            raise InputError(
                f"This file was left alone: an export replaces only a {export.suffix} file.", path
            )
        write_whole(path, export.content)
        return path, []
    if out.is_file():
        raise InputError("This export is a folder, but there is a file of that name.", out)
    kept = [name for name in export.defaults if (out / name).exists()]
    for name, content in (export.content | export.defaults).items():
        if name not in kept:
            write_whole(out / name, content)
    return out, kept


def asset(name: str, **values: str) -> bytes:
    """A file of `assets/` with each `@NAME@` filled in, and Unix line ends even on Windows."""
    text = (Path(__file__).with_name("assets") / name).read_text("utf-8")
    for placeholder, value in values.items():
        text = text.replace(f"@{placeholder.upper()}@", value)
    return text.encode()


def zipped(files: Files, large: Path | None = None) -> bytes:
    """Scripts are executable, whichever system writes them. The `large` file is never held in memory whole."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            entry.external_attr = (_SCRIPT if content.startswith(b"#!") else _DATA) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        if large:
            archive.write(large, large.name, zipfile.ZIP_DEFLATED, compresslevel=4)
    return buffer.getvalue()


def listed(ids: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(ids))
