"""Usage: python3 scripts/time-jax.py FILE.mlir IRSCOPE

Compiles the StableHLO in FILE with JAX's XLA and prints the median time of a run in milliseconds, on one core. First it
makes sure that `IRSCOPE run` gives the same result on the same inputs.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import jax
import numpy as np
from jax.extend.backend import get_backend


def draw(random: np.random.Generator, shape: list[int]) -> np.ndarray:
    """Weights that keep the activations near 1, and positive vectors, since some are variances."""
    if len(shape) == 1:
        return random.uniform(0.5, 1, shape).astype(np.float32)
    return (random.normal(size=shape) / np.sqrt(np.prod(shape[:-1]))).astype(np.float32)


def main() -> int:
    # Before the backend starts its threads.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    file, binary = sys.argv[1:]
    text = Path(file).read_text()
    signature = re.findall(r"@main\((.*?)\) ->", text)[0]
    random = np.random.default_rng(0)
    inputs = [draw(random, [int(size) for size in dims.split("x")]) for dims in re.findall(r"tensor<([\dx]+)xf32>", signature)]
    backend = get_backend("cpu")
    program = backend.compile_and_load(text, backend.devices()[:1])
    buffers = [jax.device_put(array) for array in inputs]

    def run() -> float:
        start = time.perf_counter()
        program.execute(buffers)[0].block_until_ready()
        return 1000 * (time.perf_counter() - start)

    with tempfile.TemporaryDirectory() as scratch:
        for index, array in enumerate(inputs):
            Path(scratch, str(index)).write_text(json.dumps(array.ravel().tolist()))
        args = [f"--arg=@{scratch}/{index}" for index in range(len(inputs))]
        printed = subprocess.run([binary, "run", file, "--full", *args], capture_output=True, text=True, check=True).stdout
    ours = np.array(json.loads(printed.rpartition("result 0 = ")[2]))
    theirs = np.asarray(program.execute(buffers)[0])
    np.testing.assert_allclose(ours, theirs, atol=1e-4 * np.abs(theirs).max(), equal_nan=False)
    print(statistics.median(run() for _ in range(11)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
