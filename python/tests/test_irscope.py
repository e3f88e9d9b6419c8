"""These run against the installed wheel; see scripts/test-python."""

import base64
import gzip
import html
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import jax
import jax.numpy as jnp
import nbclient
import nbformat
import pytest

import irscope

ADD = "func.func @f(%x: i8) -> i8 {\n  %0 = arith.andi %x, %x : i8\n  return %0 : i8\n}\n"
PDLL = "Pattern Same => replace op<arith.andi>(x: Value, x) with x;"
DRR = 'include "mlir/Dialect/Arith/IR/ArithOps.td"\ndef Same : Pat<(Arith_AndIOp $x, $x), (replaceWithValue $x)>;'


def files(page):
    found = re.findall(r'data-path="([^"]+)">([^<]*)<', page)
    return {path: gzip.decompress(base64.b64decode(packed)) for path, packed in found}


def document(page):
    return json.loads(files(page)["document.irscope"])


@pytest.fixture
def saved(tmp_path):
    return lambda ir, *rest, **options: irscope.save(ir, tmp_path / "a.html", *rest, **options).read_text()


def layer(x):
    return jnp.tanh(x @ x)


def lowered():
    return jax.jit(layer).lower(jnp.ones((2, 2)))


def exported():
    return jax.export.export(jax.jit(layer))(jnp.ones((2, 2)))


@pytest.mark.parametrize(
    "make",
    [
        lowered,
        exported,
        lambda: lowered().compiler_ir(),
        lambda: exported().mlir_module_serialized,
    ],
)
def test_what_jax_makes_comes_with_its_locations(saved, make):
    ir = document(saved(make()))["ir"]
    assert re.search(r"(stablehlo|vhlo)\.tanh", ir)
    assert "test_irscope.py" in ir


def test_a_file_holds_only_what_it_needs(saved):
    paths = files(saved(lowered()))
    assert {"dialects/stablehlo.dialect", "worker-full_bg.wasm"} <= paths.keys()
    assert not {"dialects/tf.dialect", "worker_bg.wasm"} & paths.keys()


@pytest.mark.parametrize("patterns", [PDLL, DRR, [DRR, PDLL]])
def test_patterns_take_the_steps(saved, patterns):
    assert document(saved(ADD, patterns, step=1))["history"]["step"]["patterns"] == 1


def test_a_path_may_be_a_string(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("-a b.mlir").write_text(ADD)
    Path("p.pdll").write_text(PDLL)
    for path in ["-a b.mlir", Path("-a b.mlir")]:
        state = document(saved(path, "p.pdll"))
        assert (state["name"], state["ir"], state["patterns"]) == (
            "-a b.mlir",
            ADD,
            PDLL,
        )


def test_wrong_input_names_its_cause(saved):
    with pytest.raises(irscope.Error, match=r"cannot read .*missing\.mlir"):
        saved("missing.mlir")
    with pytest.raises(TypeError, match="lower"):
        saved(jax.jit(layer))
    with pytest.raises(TypeError, match="not int"):
        saved(3)


def test_text_stays_text(saved):
    nasty = '"t.a"() {s = "</script><script>alert(1)</script>"} : () -> ()'
    page = saved(nasty, name="</title><b>")
    assert "alert(1)" not in page and "<b>" not in page
    assert document(page)["ir"] == nasty


def test_a_script_opens_a_browser(tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\nmv "$1" {tmp_path}/opened.html\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    irscope.show(ADD)
    opened = tmp_path / "opened.html"
    for _ in range(300):
        if opened.exists():
            break
        time.sleep(0.1)
    assert document(opened.read_text())["ir"] == ADD
    assert opened.stat().st_mode & 0o077 == 0


def test_the_command_needs_no_other_program():
    command = [Path(sys.executable).parent / "irscope", "html", "-"]
    done = subprocess.run(command, input=ADD, env={"PATH": ""}, capture_output=True, text=True, check=True)
    assert document(done.stdout)["ir"] == ADD


def test_a_notebook_draws_a_jax_function():
    cell = "import irscope, jax, jax.numpy as jnp\nirscope.show(jax.jit(lambda x: jnp.tanh(x @ x)).lower(jnp.ones((2, 2))))"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
    nbclient.NotebookClient(notebook, timeout=300).execute()
    (frame,) = [output.data["text/html"] for output in notebook.cells[0].outputs if "data" in output]
    assert "stablehlo.tanh" in document(html.unescape(frame))["ir"]
    # tests/notebook opens it in a browser.
    if "IRSCOPE_NOTEBOOK_OUTPUT" in os.environ:
        Path(os.environ["IRSCOPE_NOTEBOOK_OUTPUT"]).write_text(frame)
