//! DRR: why a pattern does not match, what cannot run, and mistakes. `conformance` has the results.

use expect_test::expect;

use super::*;

const INCLUDES: &str = "include \"mlir/IR/PatternBase.td\"\ninclude \"mlir/Dialect/Arith/IR/ArithOps.td\"\n";

const SOURCE: &str =
    "func.func @f(%x: tensor<2x3x4xi32>, %y: tensor<2x3x4xi32>) -> (tensor<2x3x4xi32>, tensor<2x3x4xi32>) {
  %0 = arith.xori %x, %y : tensor<2x3x4xi32>
  %1 = arith.andi %0, %y : tensor<2x3x4xi32>
  return %1, %0 : tensor<2x3x4xi32>, tensor<2x3x4xi32>
}";

fn with_helpers(patterns: &str, helpers: &str) -> Run {
    let mut sources = Sources::new(vec![Source::new("a.td", INCLUDES.to_owned() + patterns)]);
    sources.helpers.push(Source::new("helpers.cc", helpers));
    Run::from_sources(SOURCE, &sources, |_| {})
}

#[test]
fn why_not_points_at_the_node_the_constraint_or_the_expression() {
    let patterns = r#"
        class Holds<string test> : Constraint<CPred<test>>;
        def Node : Pat<(Arith_AndIOp (Arith_OrIOp $a, $b), $c), (replaceWithValue $a)>;
        def Argument : Pat<(Arith_AndIOp $a, (Arith_OrIOp $b, $c)), (replaceWithValue $a)>;
        def Repeated : Pat<(Arith_AndIOp (Arith_XOrIOp $a, $b), $a), (replaceWithValue $a)>;
        def Typed : Pat<(Arith_AndIOp F32Tensor:$a, $b), (replaceWithValue $a)>;
        def Rank : Pat<(Arith_AndIOp $a, $b), (replaceWithValue $a),
          [(Holds<"isa<ShapedType>($0.getType()) && cast<ShapedType>($0.getType()).getRank() == 4"> $a)]>;
        def Helper : Pat<(Arith_AndIOp $a, $b), (replaceWithValue $a), [(Holds<"isPrivate($0)"> $a)]>;"#;
    let helpers = "bool isPrivate(Value value) { return value.getDefiningOp() && value.hasOneUse(); }";
    expect![[r#"
        Repeated: `$a` is %x in one place and %y in another
          at `$a`
        Node: operand 0 of arith.andi is made by arith.xori (line 2), wanted arith.ori
          at `(Arith_OrIOp $a, $b)`
        Argument: operand 1 of arith.andi is the argument %y, wanted arith.ori
          at `(Arith_OrIOp $b, $c)`
        Typed: %0 has the type tensor<2x3x4xi32>, which fails `F32Tensor` (tensor of f32)
          at `F32Tensor:$a`
        Rank: the constraint does not hold: `cast<ShapedType>($a.getType()).getRank()` is 3, wanted 4
          at `cast<ShapedType>($0.getType()).getRank() == 4`
        Helper: the constraint does not hold: `value.hasOneUse()` is false
          at `value.hasOneUse()`
    "#]]
    .assert_eq(&with_helpers(patterns, helpers).why(3));
}

#[test]
fn a_missing_helper_is_named_and_the_others_run() {
    let patterns = r#"
        def Needy : Pat<(Arith_XOrIOp $a, $b), (replaceWithValue $a), [(Constraint<CPred<"isMask($0)">> $b)]>;
        def Plain : Pat<(Arith_AndIOp $a, $b), (Arith_OrIOp $a, $b)>;"#;
    let without = with_helpers(patterns, "").finished();
    expect![[r#"
        Needy: it needs `isMask`, which is not defined
          at `isMask`
    "#]]
    .assert_eq(&without.missing());
    assert_eq!(without.trace(), "Plain arith.andi\n");
    let with =
        with_helpers(patterns, "static bool isMask(Value value) { return isa<BlockArgument>(value); }").finished();
    assert_eq!(with.trace(), "Needy arith.xori\nPlain arith.andi\n");
}

#[test]
fn a_helper_that_a_helper_needs_is_named_too() {
    let patterns =
        r#"def P : Pat<(Arith_XOrIOp $a, $b), (replaceWithValue $a), [(Constraint<CPred<"outer($0)">> $b)]>;"#;
    expect![[r#"
        P: it needs `inner`, which is not defined
          at `inner`
    "#]]
    .assert_eq(&with_helpers(patterns, "bool outer(Value value) { return !inner(value); }").missing());
}

#[test]
fn mistakes_are_errors_in_their_place() {
    let mut said = String::new();
    for pattern in [
        "def P : Pat<(Arith_AndIOp $a), (replaceWithValue $a)>;",
        "def P : Pat<(Arith_AndIOp $a, $b), (replaceWithValue $c)>;",
        "def P : Pat<(Arith_AndIOp $a, $b), (Arith_OrIOp $a)>;",
        "def P : Pat<(Arith_AndOp $a, $b), (replaceWithValue $a)>;",
    ] {
        let text = INCLUDES.to_owned() + pattern;
        let patterns = Patterns::compile(&text, &Dialects::bundled_for(&[&text]));
        let error = patterns.diagnostics().iter().find(|it| it.is_error()).expect(pattern);
        writeln!(said, "{}\n  at `{}`", error.message, patterns.files().text(error.span)).unwrap();
    }
    expect![[r#"
        `P` gives 1 argument to AndIOp, which has 2: $lhs, $rhs
          at `(Arith_AndIOp $a)`
        `P` uses `$c`, which is not bound
          at `$c`
        `P` gives 1 argument to OrIOp, which has 2: $lhs, $rhs
          at `(Arith_OrIOp $a)`
        `Arith_AndOp` is not defined; did you mean `Arith_AndIOp`?
          at `Arith_AndOp`
    "#]]
    .assert_eq(&said);
}

#[test]
fn languages_mix_in_one_run() {
    let sources = Sources::new(vec![
        Source::new("a.td", INCLUDES.to_owned() + "def First : Pat<(Arith_AndIOp $a, $b), (Arith_OrIOp $a, $b)>;"),
        Source::new(
            "b.pdll",
            "Pattern Second => replace op<arith.ori>(a: Value, b: Value) with op<arith.maxsi>(a, b);",
        ),
        Source::new(
            "c.cpp",
            "struct Third : OpRewritePattern<arith::MaxSIOp> {
               using OpRewritePattern::OpRewritePattern;
               LogicalResult matchAndRewrite(arith::MaxSIOp op, PatternRewriter &rewriter) const override {
                 rewriter.replaceOp(op, op.getRhs());
                 return success();
               }
             };",
        ),
    ]);
    let run = Run::from_sources(SOURCE, &sources, |_| {}).finished();
    assert_eq!(run.trace(), "First arith.andi\nSecond arith.ori\nThird arith.maxsi\n");
    assert!(run.text().contains("return %y, %0"));
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let text = format!(
        "\u{feff}{INCLUDES}def P : Pat<(Arith_AndIOp $a, $b),\n (replaceWithValue $a), [(Constraint<CPred<[{{\n $0 != $1 // differ\n }}]>> $a, $b)]>;\n"
    );
    let (text, _) = irscope::source::decode(text.replace('\n', "\r\n").into_bytes());
    assert_eq!(Run::new(SOURCE, &text).finished().trace(), "P arith.andi\n");
}

#[test]
fn a_condition_on_an_attribute_runs_again_if_it_looks_at_the_ir() {
    let source = "func.func @f(%x: i32, %y: i32) -> (i32, i32, i32) {
      %0 = arith.addi %x, %x : i32
      %1 = arith.addi %x, %y : i32
      %2 = arith.addi %y, %y : i32
      return %0, %1, %2 : i32, i32, i32
    }";
    for root in ["op0", "$_builder.getInsertionPoint()"] {
        let patterns = format!(
            r#"def Twice : Constraint<CPred<"$0 && {root}->getOperand(0) == {root}->getOperand(1)">>;
               def : Pat<(Arith_AddIOp $a, $b, $flags), (replaceWithValue $a), [(Twice $flags)]>;"#
        );
        let run = Run::new(source, &(INCLUDES.to_owned() + &patterns)).finished();
        assert!(run.text().contains("return %x, %1, %y"), "{root}: {}{}", run.text(), run.missing());
    }
}

#[test]
fn the_limit_says_when_folding_would_have_come_first() {
    let source = "func.func @f(%x: i32) -> i32 {
      %c = arith.constant 3 : i32
      %0 = arith.subi %x, %c : i32
      return %0 : i32
    }";
    // Each turn makes an op on constants that matches again.
    let patterns = INCLUDES.to_owned()
        + "def Again : Pat<(Arith_SubIOp $x, (Arith_ConstantOp:$c $_), $flags), (Arith_XOrIOp $x, (Arith_SubIOp $c, $c, $flags))>;";
    let run = Run::with(source, &patterns, |options| options.limit = 20).finished();
    expect!["stopped at the limit of 20 steps, with `Again` still firing at an op that could be folded; MLIR folds first, so switch folding on (`--fold`)"].assert_eq(&run.timeline.end().unwrap().message);
    let run = Run::with(source, &patterns, |options| options.fold = true).finished();
    assert_eq!(run.timeline.end().unwrap().kind, irscope::rewrite::EndKind::Done);
}

#[test]
fn folding_leaves_an_op_that_its_dialect_does_not_fold() {
    let source = r#"func.func @f(%a: tensor<3xf32>) -> tensor<3xf32> {
      %z = "tfl.zeros_like"(%a) : (tensor<3xf32>) -> tensor<3xf32>
      %0 = "tfl.maximum"(%a, %z) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
      return %0 : tensor<3xf32>
    }"#;
    let patterns = "def Relu : Pat<(TFL_MaximumOp $x, (TFL_ZerosLikeOp $_)), (TFL_ReluOp $x)>;";
    assert_eq!(Run::with(source, patterns, |options| options.fold = true).finished().trace(), "Relu tfl.maximum\n");
}
