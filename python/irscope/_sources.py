"""Turns what a caller has into bytes or a path. It imports neither JAX nor MLIR, and goes by what an object can do."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

Patterns: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_FILE_NAME = re.compile(r"[^\n%={}();\"]*\.(mlir|mlirbc|log|txt|gz|td|pdll|cpp|cc|h)")


def _text_or_path(given: str | os.PathLike[str]) -> bytes | Path:
    # A mistyped file name must be an error, and not a graph of one op.
    if isinstance(given, os.PathLike) or _FILE_NAME.fullmatch(given) or ("\n" not in given and os.path.exists(given)):
        return Path(given).expanduser()
    return given.encode()


def source_of(ir: Any) -> bytes | Path:
    if isinstance(ir, str | os.PathLike):
        return _text_or_path(ir)
    if isinstance(ir, bytes | bytearray | memoryview):
        return bytes(ir)
    return _text_of(ir).encode()


def _text_of(ir: Any) -> str:
    if hasattr(ir, "mlir_module_serialized"):  # jax.export.Exported
        return str(ir.mlir_module())
    if hasattr(ir, "compiler_ir") and hasattr(ir, "compile"):  # jax.stages.Lowered
        return _text_of(ir.compiler_ir())
    if hasattr(ir, "operation"):  # MLIR's own bindings, as JAX, IREE and torch-mlir ship them
        return str(ir.operation.get_asm(enable_debug_info=True))
    kind = type(ir).__name__
    if hasattr(ir, "lower"):
        raise TypeError(f"irscope cannot show a {kind} before it is lowered: pass what its .lower(...) returns")
    if "module" in kind.lower() and not str(ir).startswith("<"):  # Other bindings, such as Triton's
        return str(ir)
    raise TypeError(
        f"irscope shows MLIR text, bytecode, a path, a JAX Lowered or Exported, or an MLIR module, not {kind}"
    )


def name_of(ir: object, source: bytes | Path) -> str:
    if isinstance(source, Path):
        return source.name
    module = re.search(rb"^module @([\w.$-]+)", source, re.MULTILINE)
    return module[1].decode() if module else str(getattr(ir, "fun_name", "Untitled"))


def files_of(given: Patterns | None, stem: Path) -> list[Path]:
    """A text is written to a file whose name has no ending, so that its content tells its language."""
    all_given = [] if given is None else [given] if isinstance(given, str | os.PathLike) else given
    paths = []
    for number, source in enumerate(map(_text_or_path, all_given), 1):
        path = source if isinstance(source, Path) else stem.with_name(f"{stem.name}{number}")
        if isinstance(source, bytes):
            path.write_bytes(source)
        paths.append(path)
    return paths
