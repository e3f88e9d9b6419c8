//! Errors, warnings and editor help for PDLL.

use expect_test::{Expect, expect};
use irscope::patterns::pdll::{complete, describe, sketch};

use super::*;

const PRELUDE: &str = "#include \"prelude.pdll\"\n";
const ARITH: &str = "#include \"mlir/Dialect/Arith/IR/ArithOps.td\"\n";

fn compile(text: &str) -> Patterns {
    Patterns::compile(text, &Dialects::bundled_for(&[text]))
}

/// Compiles each text after `head`, and lists the place and the words of what is said about it.
fn check(head: &str, texts: &[&str], expected: Expect) {
    let mut said = String::new();
    for text in texts {
        let text = format!("{head}{text}");
        let patterns = compile(&text);
        assert!(!patterns.diagnostics().is_empty(), "nothing is said about {text}");
        for diagnostic in patterns.diagnostics() {
            writeln!(said, "{} at `{}`: {}", diagnostic.severity, diagnostic.span.of(&text), diagnostic.message)
                .unwrap();
        }
    }
    expected.assert_eq(&said);
}

#[test]
fn slips_get_a_suggestion() {
    let texts = [
        "Pattern { let a = op<t.a>(x: Value); hasOneUse(x); erase a; }",
        "Pattern { let inner = op<t.a>; erase op<t.b>(iner); }",
        "Pattern => erase op<t.a>(x: value);",
        "Patern => erase op<t.a>;",
        "Pattern with benifit(1) => erase op<t.a>;",
        "Pattern { let a = op<t.a>; replce a with a; }",
        "Pattern { let a = op<arith.addui_extended>; HasNoUses(a.overflow); erase a; }",
        "Pattern { let a = op<t.a>(_: Value<t: Type>); IsOp(a, ShapeOf(t).shap); erase a; }",
        "Pattern => erase op<t.a>(Value);",
        "Pattern => erase op<t.a> {name = \"x\"};",
        "Pattern => erase op<t.a> {n = attr<\"1 : i\">};",
        "Pattern => erase op<t.a> -> t;",
        "Pattern => erase op<arith.cnstant>;",
        "Constraint Loop(x: Value) => Loop(x);",
    ];
    check(
        PRELUDE,
        &texts,
        expect![[r#"
            error at `hasOneUse`: `hasOneUse` is not defined; did you mean `HasOneUse`?
            error at `iner`: `iner` is not defined; did you mean `inner`?
            error at `value`: `value` is not defined; did you mean `Value`?
            error at `Patern`: expected `Pattern`, `Constraint`, `Rewrite` or `#include`, found `Patern`; did you mean `Pattern`?
            error at `benifit`: expected `benefit(N)` or `recursion`, found `benifit`; did you mean `benefit`?
            error at `a`: expected `;` after the statement, found `a`; did you mean `replace`?
            error at `a.overflow`: `.overflow` is not known: the results of arith.addui_extended have names only if its `.td` file is included; did you mean `.1`?
            error at `shap`: this tuple has no `.shap`; did you mean `shape`?
            error at `Value`: expected an expression, found `Value`; write `_: Value`, or `name: Value` to use it again
            error at `"x"`: expected an expression, found a string; write a string attribute as `attr<"\"x\"">`
            error at `attr<"1 : i">`: this is not an attribute in MLIR's syntax: expected a type, found `i`
            error at `t`: expected `(`, found `t`; result types go in parentheses, as in `-> (t)`
            warning at `arith.cnstant`: no table has an op `arith.cnstant`; did you mean `arith.constant`?
            error at `Loop`: `Loop` is not defined
        "#]],
    );
    check(
        "",
        &["Pattern => erase op<t.a>(x: HasOneUse);", "#include \"prelud.pdll\""],
        expect![[r#"
        error at `HasOneUse`: `HasOneUse` is not defined; add `#include "prelude.pdll"` above
        error at `"prelud.pdll"`: cannot find `prelud.pdll`; did you mean `prelude.pdll`?
    "#]],
    );
}

#[test]
fn what_mlir_pdll_refuses_is_refused() {
    let texts = [
        "Pattern => erase op<arith.addi>(a: Value, a, a);",
        "Pattern => replace op<t.a> with op<arith.addi>;",
        "Pattern => erase op<t.a>(x: IsOp);",
        "Pattern => erase op<t.a>(x: [Value, Type]);",
        "Pattern { let a = op<t.a>; let user = op<t.b>(a.0); erase a; }",
        "Pattern { let a = op<t.a>; let far = op<t.b>; HasOneUse(far.0); erase a; }",
        "Pattern => replace op<t.a> with op<>;",
        "Pattern => replace op<t.a> with y: Value;",
        "Constraint Drop(a: Op) { erase a; }",
        "Constraint Pair(x: Value) -> (Value, Value) => x;",
        "Pattern A => erase op<t.a>; Pattern A => erase op<t.b>;",
    ];
    check(
        &format!("{PRELUDE}{ARITH}"),
        &texts,
        expect![[r#"
            error at `op<arith.addi>`: `arith.addi` has 2 operands (lhs, rhs), not 3
            error at `op<arith.addi>`: `arith.addi` has 2 operands (lhs, rhs), not 0
            error at `IsOp`: this takes 2 arguments; after `:` it must take one
            error at `Type`: this constrains a `Type`, but the variable is a `Value`
            error at `op<t.b>`: MLIR requires a matched user to be passed to a constraint or used in the rewrite, and `user` is not; to ask only whether there is one, call `AnyUserIs`
            error at `op<t.b>`: `far` is not connected to the root, so nothing can bind it; it must feed a matched op, or use a matched value
            error at `op<>`: a new op needs a name
            error at `y`: nothing is matched in a rewrite, so `y` needs a value
            error at `erase a`: a Constraint cannot change the IR
            error at `x`: expected a tuple of 2 results, found `Value`
            error at `A`: `A` is already defined
        "#]],
    );
}

#[test]
fn traps_are_warned_of_with_the_fix() {
    let texts = [
        "Pattern => replace op<a.b>(op<a.c>, y: Value) with y;",
        "Pattern => replace op<a.b>(front: ValueRange, y: Value) with y;",
        "Pattern => erase op<a.b> {flags = attr<\"#arith.overflow<nsw>\">};",
        "Pattern => erase op<a.b>(_: Value<type<\"!quant.uniform<i8:f32, 0.5>\">>);",
        "Pattern => erase op<a.b>(_: ValueRange<types: TypeRange>) -> (types);",
        "Pattern { let x = op<a.c>.0; erase op<a.b>(x, x); }",
        "Constraint C() -> Value { let c = op<a.c>; return c; }",
        "Rewrite R(t: Type) -> (a: Value, b: Value) => (op<a.a> -> (t), op<a.b> -> (t));",
        "Pattern { let m = op<arith.mulsi_extended>; HasNoUses(m.low); erase m; }",
        "Pattern A { let a = op<a.a>(_: Value<t: Type>); IsEqual(RankOf(t), attr<\"1\">); erase a; }\n\
         Pattern B { let b = op<a.b>(_: Value<t: Type>); IsEqual(RankOf(t), attr<\"2\">); erase b; }",
        "Pattern => replace op<a.b>(c: Value) with op<scf.if>(c);",
        "Pattern => replace op<a.b>(x: Value) with op<a.c>(op<a.d>(x));",
        "Pattern => replace op<a.b>(x: Value) with op<arith.cmpi>(x, x);",
        "Pattern => replace op<a.b>(x: Value) {p = p: Attr} with op<stablehlo.transpose>(x) {dims = p};",
    ];
    check(
        &format!("{PRELUDE}{ARITH}"),
        &texts,
        expect![[r##"
            warning at `op<a.c>`: an op in this place is the range of its results, and a range stands for all operands from its position on, so this does not match as it reads; write `.0` after the op
            warning at `front: ValueRange`: a range stands for all operands from its position on, those after it included; put it last
            warning at `attr<"#arith.overflow<nsw>">`: this works here, but `mlir-pdll` 22 reads only builtin types and attributes, and crashes on this or lets it match anything; bind it from a matched op, or test it with a native constraint
            warning at `type<"!quant.uniform<i8:f32, 0.5>">`: this works here, but `mlir-pdll` 22 reads only builtin types and attributes, and crashes on this or lets it match anything; bind it from a matched op, or test it with a native constraint
            warning at `types`: this second use must be equal to the first here, but MLIR 22 does not test it; compare single types instead
            warning at `x`: this second use must be equal to the first here, but MLIR 22 does not test it; name the op and write `op.0` at each place
            warning at `c`: MLIR 22 evaluates `c` again for this `return`, so it is made or matched twice; write its definition in the `return` itself, or make it a parameter
            warning at `(op<a.a> -> (t), op<a.b> -> (t))`: MLIR 22 evaluates this tuple once for each element to convert it, so its ops are made or matched more than once; in a `return`, give each element its declared name and type, and for a range, bind the ops with `let` first
            warning at `m.low`: with its `.td` file included, MLIR 22 finds only the last result of `arith.mulsi_extended`; to use this one in a compiler, drop the `#include` and write its number
            warning at `RankOf(t)`: `A` calls `RankOf` on the same places, and MLIR 22 can compile the two to an invalid matcher; in a compiler, keep them in separate files or reach the argument another way
            warning at `op<scf.if>`: `scf.if` needs a region, and PDLL cannot create one, so the new op will be invalid
            warning at `op<a.d>`: this `a.d` gets no results, as its types cannot be inferred; add `-> (t)` with a type
            warning at `op<arith.cmpi>`: `arith.cmpi` needs `predicate`, which a new op does not inherit; add `{predicate = ...}`
            warning at `op<stablehlo.transpose>`: `stablehlo.transpose` needs `permutation`, which a new op does not inherit; add `{permutation = ...}`
        "##]],
    );
}

#[test]
fn other_pattern_languages_are_named() {
    let texts = ["module {\n  pdl.pattern : benefit(1) {\n    %0 = operand\n  }\n}"];
    check(
        "",
        &texts,
        expect![[r#"
            error at `pdl`: this is the `pdl` dialect, which PDLL compiles to; patterns are written in DRR, C++ or PDLL
        "#]],
    );
}

#[test]
fn a_native_that_we_lack_disables_only_its_pattern() {
    let patterns = "Constraint IsFast(target: Op) [{ return success(isFast(target)); }];\n\
                    Constraint HasNoUses(value: Value);\n\
                    Pattern Fast => erase _: [Op<t.a>, IsFast];\n\
                    Pattern Unused { let b = op<t.b>; HasNoUses(b.0); erase b; }";
    check(
        "",
        &[patterns],
        expect![[r#"
        warning at `IsFast`: `IsFast` is C++ that irscope does not have, so this pattern is disabled; the others run
    "#]],
    );
    let run = Run::new("\"t.a\"() : () -> ()\n%0 = \"t.b\"() : () -> i32", patterns).finished();
    assert_eq!(run.trace(), "Unused t.b\n");
}

#[test]
fn an_error_loses_only_its_declaration() {
    let text = "Constraint Bad(x: Value { }\nPattern A => erase op<t.a>(x: Bad);\n\
                Pattern B { erase op<t.b>\nPattern C => erase op<t.c>;";
    let patterns = compile(text);
    assert_eq!(patterns.all().iter().map(|pattern| &pattern.name).collect::<Vec<_>>(), ["C"]);
    assert_eq!(patterns.diagnostics().len(), 2);
}

#[test]
fn runaway_patterns_are_refused_quickly() {
    let deep = format!("Pattern => erase {}op<t.a>{};", "op<t.a>(".repeat(10_000), ")".repeat(10_000));
    let chained = format!("Pattern => erase op<t.a>{};", ".0".repeat(10_000));
    let level = |n: usize, calls: usize| {
        format!("Constraint C{}(x: Value) {{ {} }}\n", n + 1, format!("C{n}(x);").repeat(calls))
    };
    let calls =
        |levels, calls| (0..levels).fold("Constraint C0(x: Value) {}\n".to_owned(), |text, n| text + &level(n, calls));
    for text in [deep, chained, calls(60, 2), calls(500, 1)] {
        assert!(compile(&text).has_errors());
    }
}

#[test]
fn completion_and_hover() {
    let source = "%0 = \"toy.mine\"() : () -> i32";
    let dialects = Dialects::bundled_for(&["arith.addi"]);
    let ir = read(source, &dialects);
    let labels = |text: &str| {
        let completions = complete(text, text.len() as u32, &ir, &dialects);
        (
            text[completions.from as usize..].to_owned(),
            completions.items.into_iter().map(|item| item.label).collect::<Vec<_>>(),
        )
    };
    let (typed, ops) = labels("Pattern => erase op<toy.m");
    assert_eq!((typed.as_str(), &ops[..2]), ("toy.m", &["builtin.module".to_owned(), "toy.mine".to_owned()][..]));
    assert!(ops.contains(&"arith.addi".to_owned()));
    let (typed, names) = labels("Pattern A { let gone: Value; }\nPattern B { let here = op<t.a>(x: Value); Has");
    assert_eq!((typed.as_str(), &names[..3]), ("Has", &["here", "x", "HasOneUse"].map(str::to_owned)[..]));
    assert_eq!(labels("// Has").1, [""; 0]);

    let hint = |text: &str, offset| {
        describe(text, offset, &ir, &dialects).map(|hint| format!("{}\n{}", hint.signature, hint.doc))
    };
    expect![[r#"
        HasOneUse(value: Value)
        Exactly one operand anywhere is `value` (`x * x` is two uses)."#]]
    .assert_eq(&hint("HasOneUse(x)", 3).unwrap());
    expect![[r#"
        arith.cmpi(lhs, rhs) {predicate} -> (result)
        0 ops in this IR. Erased when unused."#]]
    .assert_eq(&hint("op<arith.cmpi>", 5).unwrap());
    assert_eq!(hint("HasOneUse(x)", 10), None);
}

#[test]
fn a_pattern_made_from_a_selection_matches_it() {
    let source = "func.func @f(%a: i32, %b: i32) -> (i32, i1, i32) {\n  %0 = arith.muli %a, %a : i32\n  \
                  %1 = \"toy.return\"(%0) {\"a.b\" = \"x\"} : (i32) -> i32\n  %2 = arith.cmpi slt, %0, %b : i32\n  \
                  %3 = arith.muli %b, %b : i32\n  return %1, %2, %3 : i32, i1, i32\n}";
    let run = Run::new(source, "");
    let made = |lines: &[u32]| {
        sketch(&run.ir, &run.dialects, &lines.iter().map(|&line| run.op_at(line)).collect::<Vec<_>>(), "")
    };
    let pattern = made(&[4, 2, 3]).unwrap();
    expect![[r#"
        Pattern CmpiOfMuli {
          let muli = op<arith.muli>(lhs: Value, lhs);
          let theReturn = op<toy.return>(muli.0) {"a.b" = attr<"\"x\"">};
          let cmpi = op<arith.cmpi>(muli.0, rhs: Value) {predicate = attr<"2 : i64">} -> (t: Type);
          IsOp(theReturn, attr<"\"toy.return\"">);
          // Put your rewrite in place of this mark, such as `replace cmpi with ...;`
          not HasAttr(cmpi, attr<"\"matched\"">);
          rewrite cmpi with {
            SetAttr(cmpi, attr<"\"matched\"">, attr<"unit">);
          };
        }
    "#]]
    .assert_eq(&pattern);
    let text = format!("{PRELUDE}{pattern}");
    assert_eq!(compile(&text).diagnostics(), []);
    assert_eq!(Run::new(source, &text).finished().trace(), "CmpiOfMuli arith.cmpi\n");
    assert_eq!(
        made(&[2, 5]).unwrap_err(),
        "A pattern must hang together, but no value links arith.muli to arith.muli."
    );
}
