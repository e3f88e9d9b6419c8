"""Inputs and geometry for the graph suites of scripts/bench."""

import itertools
import subprocess

Line = list[tuple[float, float]]


def op(name: str, result: object, *operands: object) -> str:
    uses, types = ", ".join(f"%v{operand}" for operand in operands), ", ".join("i32" for _ in operands)
    return f'%v{result} = "t.{name}"({uses}) : ({types}) -> i32\n'


def blocks(count: int) -> str:
    body = "".join(f"^b{i}:\n cf.cond_br %c, ^b{i + 1}, ^b{max(i - 3, 0) if i % 5 == 4 else min(i + 2, count)}\n" for i in range(count))
    return f"func.func @f(%c: i1) {{\n cf.br ^b0\n{body}^b{count}:\n return\n}}\n"


def functions(count: int) -> str:
    return "".join(f"func.func @f{i}(%x: i32) -> i32 {{\n %y = arith.addi %x, %x : i32\n return %y : i32\n}}\n" for i in range(count))


# Each with its larger size.
SHAPES = {
    "One chain of 100,000 ops": (100_000, lambda n: op("a", 0) + "".join(op("b", i + 1, i) for i in range(n))),
    "One value with 100,000 users": (100_000, lambda n: op("a", 0) + "".join(op("b", i + 1, 0) for i in range(n))),
    "50,000 independent ops": (50_000, lambda n: "".join(op("a", i) for i in range(n))),
    "10,000 blocks": (10_000, blocks),
    "10,000 functions": (10_000, functions),
    "A cyclic graph of 50,000 ops": (50_000, lambda n: "".join(op("a", i, (i + 1) % n, (i * 7 + 3) % n) for i in range(n))),
    "A constant of 4 MB": (2_000_000, lambda n: f'%c = arith.constant dense<"0x{"A7" * n}"> : tensor<{n}xi8>\n'),
}


def meet(first: Line, second: Line) -> bool:
    def side(a, b, c) -> float:
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    if any(max(p[axis] for p in a) < min(p[axis] for p in b) for axis in (0, 1) for a, b in ((first, second), (second, first))):
        return False
    # Two curves that mirror each other meet exactly at a sample, where no segment would cross another.
    second = [(x + 0.013, y + 0.007) for x, y in second]
    pairs = itertools.product(itertools.pairwise(first), itertools.pairwise(second))
    return any(side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0 for (a, b), (c, d) in pairs)


def crossings(edges: list[dict]) -> int:
    """The pairs of edges that cross, of those that leave different boxes."""
    return sum(a["from"] != b["from"] and meet(a["line"], b["line"]) for a, b in itertools.combinations(edges, 2))


def by_dot(picture: dict) -> list[dict]:
    """The edges of `picture` as dot routes them. They must enter each box in the same order."""
    entering: dict[int, list[dict]] = {}
    for edge in sorted(picture["edges"], key=lambda edge: edge["line"][-1][0]):
        entering.setdefault(edge["to"], []).append(edge)
    text = "digraph { node [shape=record]; edge [dir=none];"
    for node in sorted({edge[end] for edge in picture["edges"] for end in ("from", "to")}):
        (width, height), edges = picture["sizes"][node], entering.get(node, [])
        label = "|".join(f"<p{index}>" for index in range(len(edges)))
        text += f'{node} [width={width / 72}, height={height / 72}, label="{label}"];'
        text += "".join(f"{edge['from']} -> {node}:p{index}:n;" for index, edge in enumerate(edges))
    plain = subprocess.run(["dot", "-Tplain"], input=text + "}", capture_output=True, text=True, check=True).stdout
    routed = []
    for words in (line.split() for line in plain.replace("\\\n", "").splitlines() if line.startswith("edge")):
        points = [72 * complex(float(words[4 + 2 * i]), float(words[5 + 2 * i])) for i in range(int(words[3]))]
        curves = (points[i : i + 4] for i in range(0, len(points) - 1, 3))
        steps = [(step / 8, 1 - step / 8) for step in range(9)]
        line = (s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d for a, b, c, d in curves for t, s in steps)
        routed.append({"from": words[1], "line": [(point.real, point.imag) for point in line]})
    return routed
