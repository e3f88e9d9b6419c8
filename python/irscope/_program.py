"""Runs the command line tool that the wheel holds."""

import os
import subprocess
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

from irscope._sources import Patterns, files_of, name_of, source_of

PROGRAM = Path(__file__).parent / "bundled/bin" / ("irscope.exe" if os.name == "nt" else "irscope")


class Error(Exception):
    """irscope could not make a page. IR with errors is no such case: the page shows them."""


def run(
    command: list[str],
    ir: object,
    patterns: Patterns | None,
    step: int | None,
    name: str | None,
    helpers: Patterns | None,
    dialects: Sequence[str | os.PathLike[str]],
) -> str:
    source = source_of(ir)
    arguments = [
        f"--name={name or name_of(ir, source)}",
        *(f"--dialect={os.fspath(path)}" for path in dialects),
    ]
    if step is not None:
        arguments.append(f"--step={step}")
    with tempfile.TemporaryDirectory() as folder:
        arguments += [f"--patterns={path}" for path in files_of(patterns, Path(folder, "patterns"))]
        arguments += [f"--helpers={path}" for path in files_of(helpers, Path(folder, "helpers"))]
        file, given = (source.absolute(), b"") if isinstance(source, Path) else ("-", source)
        # A browser that the tool starts would hold a pipe open for as long as it runs.
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            done = subprocess.run(
                [PROGRAM, *command, *arguments, file],
                input=given,
                stdout=out,
                stderr=err,
                check=False,
            )
            out.seek(0)
            err.seek(0)
            output = out.read().decode(errors="replace")
            messages = err.read().decode(errors="replace").strip()
    if done.returncode != 0:
        raise Error(messages.removeprefix("irscope: error: "))
    if messages:
        warnings.warn(messages, stacklevel=3)
    return output
