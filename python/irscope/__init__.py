"""See MLIR as a use-def graph, and step through rewrite patterns. Nothing leaves your machine.

>>> irscope.show(jax.jit(f).lower(x))
"""

import html
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from irscope._program import Error, run
from irscope._sources import Patterns

__all__ = ["Error", "Patterns", "save", "show"]


def show(
    ir: object,
    patterns: Patterns | None = None,
    *,
    step: int | None = None,
    name: str | None = None,
    helpers: Patterns | None = None,
    dialects: Sequence[str | os.PathLike[str]] = (),
    height: int = 640,
) -> None:
    """Draws `ir` under the cell in a notebook, and otherwise opens it in a browser.

    Args:
        ir: MLIR text or bytecode, the path of a file, a JAX `Lowered` or `Exported`, or an MLIR module or op.
        patterns: DRR, C++ or PDLL, as a text or a path, or a list of those.
        step: How many steps of the patterns to take first. For a pass log, the pass to show.
        name: What to call the document.
        helpers: C++ whose functions the patterns may call.
        dialects: Paths of ODS `.td` files or tables, for dialects of your own.
        height: Of the frame in a notebook, in pixels.
    """
    in_notebook = _is_notebook()
    page = run(["html" if in_notebook else "open"], ir, patterns, step, name, helpers, dialects)
    if in_notebook:
        # The sandbox keeps the page from the notebook and its kernel.
        frame = (
            f'<iframe title="irscope" sandbox="allow-scripts allow-downloads" allow="clipboard-write *" '
            f'style="box-sizing:border-box;width:100%;height:{int(height)}px;border:1px solid #8885;border-radius:8px" '
            f'srcdoc="{html.escape(page)}"></iframe>'
        )
        bundle = {
            "text/html": frame,
            "text/plain": "<an irscope graph: trust this notebook to see it>",
        }
        sys.modules["IPython"].display.display(bundle, raw=True)


def save(
    ir: object,
    path: str | os.PathLike[str],
    patterns: Patterns | None = None,
    *,
    step: int | None = None,
    name: str | None = None,
    helpers: Patterns | None = None,
    dialects: Sequence[str | os.PathLike[str]] = (),
) -> Path:
    """Writes what `show` shows to one HTML file, which opens from disk and offline. Returns its path."""
    run(
        ["html", f"--output={os.fspath(path)}"],
        ir,
        patterns,
        step,
        name,
        helpers,
        dialects,
    )
    return Path(path)


def _is_notebook() -> bool:
    """IPython in a terminal has no kernel, and cannot draw."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
