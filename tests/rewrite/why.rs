//! "Why not?"

use expect_test::{Expect, expect};
use irscope::rewrite::Outcome;

use super::*;

const SOURCE: &str = r#"func.func @main(%x: tensor<?x4xf32>, %y: tensor<4xi32>) -> tensor<?x4xf32> {
  %c = arith.constant 6 : i32
  %0 = "tf.Neg"(%x) {fast, stride = 2} : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %1 = "tf.Add"(%0, %y, %c) : (tensor<?x4xf32>, tensor<4xi32>, i32) -> tensor<?x4xf32>
  %2 = "tf.Mul"(%1, %0) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %3 = arith.addi %c, %c : i32
  return %2 : tensor<?x4xf32>
}"#;

fn check(line: u32, patterns: &str, expected: Expect) {
    let patterns = format!("#include \"prelude.pdll\"\n{patterns}");
    let mut run = Run::with(SOURCE, &patterns, |options| options.disabled = vec!["Off".to_owned()]);
    let op = run.op_at(line);
    let mut said = String::new();
    for verdict in run.timeline.why(&mut run.ir, op, &|ir, op| line_of(SOURCE, ir, op)) {
        writeln!(said, "{}: {}", run.timeline.patterns()[verdict.pattern].name, verdict.sentence).unwrap();
        if let Outcome::Fails(miss) = verdict.outcome {
            let call = miss.call.map_or(String::new(), |call| format!(" from `{}`", call.of(&patterns)));
            writeln!(
                said,
                "  at `{}`{call}, culprit on line {:?}",
                miss.clause.of(&patterns),
                miss.culprit.and_then(|op| line_of(SOURCE, &run.ir, op))
            )
            .unwrap();
        }
    }
    expected.assert_eq(&said);
}

#[test]
fn natives_tell_the_facts() {
    let patterns = r#"
        Constraint Static(t: Type) => HasStaticShape(t);
        Pattern Users { let n = op<tf.Neg>; AllUsersAre(n.0, attr<"\"tf.Add\"">); erase op<tf.Add>(n.0, _: ValueRange); }
        Pattern OneUse { let n = op<tf.Neg>; HasOneUse(n.0); erase op<tf.Add>(n.0, _: ValueRange); }
        Pattern Shape => erase op<tf.Add> -> (t: Static);
        Pattern Negated { let a = op<tf.Add>(_: Value, y: Value, _: Value); not IsBlockArgument(y); erase a; }
        Pattern Power { let a = op<tf.Add>(_: Value, _: Value, op<arith.constant> {value = c: Attr}); ExactLog2(c); erase a; }
        Pattern Dim { let a = op<tf.Add> -> (t: Type); DimOf(t, attr<"0">); erase a; }"#;
    check(
        4,
        patterns,
        expect![[r#"
        Power: `ExactLog2` fails: 6 : i32 is not a positive power of two
          at `ExactLog2(c)`, culprit on line Some(2)
        Users: `AllUsersAre` fails: %0 is also used by tf.Mul, line 5, operand 1
          at `AllUsersAre(n.0, attr<"\"tf.Add\"">)`, culprit on line Some(5)
        OneUse: `HasOneUse` fails: %0 is also used by tf.Mul, line 5, operand 1
          at `HasOneUse(n.0)`, culprit on line Some(5)
        Shape: `HasStaticShape` fails: tensor<?x4xf32> has a dynamic dimension
          at `HasStaticShape(t)` from `Static`, culprit on line Some(4)
        Negated: `not IsBlockArgument` fails: %y is a block argument
          at `not IsBlockArgument(y)`, culprit on line Some(4)
        Dim: `DimOf` fails: dimension 0 of tensor<?x4xf32> is dynamic
          at `DimOf(t, attr<"0">)`, culprit on line Some(4)
    "#]],
    );
}

#[test]
fn structure_tells_the_facts_nearest_miss_first() {
    let patterns = r#"
        Pattern Count => erase op<tf.Mul>(_: Value);
        Pattern Producer => erase op<tf.Mul>(op<tf.Sub>.0, _: Value);
        Pattern Argument => erase op<tf.Mul>(_: Value, op<tf.Neg>(op<tf.Neg>));
        Pattern Same => erase op<tf.Mul>(x: Value, x);
        Pattern Types => erase op<tf.Mul>(_: Value<type<"f32">>, _: Value);
        Pattern Attribute => erase op<tf.Mul>(_: Value, op<tf.Neg> {strides = _: Attr});
        Pattern Literal => erase op<tf.Mul>(_: Value, op<tf.Neg> {fast, stride = attr<"2 : i32">});
        Pattern Range => erase op<tf.Mul>(op<tf.Add>, _: Value);
        Pattern User { let m = op<tf.Mul>; let u = op<tf.Abs>(m.0); rewrite m with { erase u; }; }
        Pattern Slip => erase op<tf.Mull>;
        Pattern Elsewhere => erase op<tf.Neg>;"#;
    check(
        5,
        patterns,
        expect![[r#"
            Literal: `stride` of tf.Neg (line 3) is 2 : i64, not 2 : i32
              at `stride = attr<"2 : i32">`, culprit on line Some(3)
            Attribute: tf.Neg (line 3) has no attribute `strides`; did you mean `stride`?
              at `strides = _: Attr`, culprit on line Some(3)
            Range: the range from operand 0 on of tf.Mul is (%1, %0), but the range of all results of tf.Add (line 4) is (%1); write `.0` after the op to mean one result
              at `op<tf.Add>`, culprit on line Some(4)
            Producer: operand 0 of tf.Mul, %1, comes from tf.Add, line 4, not from tf.Sub
              at `op<tf.Sub>`, culprit on line Some(4)
            Same: operand 1 of tf.Mul is %0, but `x` is %1
              at `x`, culprit on line Some(5)
            Types: the type of operand 0 of tf.Mul is tensor<?x4xf32>, not f32
              at `_: Value<type<"f32">>`, culprit on line Some(5)
            Argument: operand 0 of tf.Neg (line 3) is %x, which is a block argument, not the result of an op
              at `op<tf.Neg>`, culprit on line Some(3)
            Count: tf.Mul has 2 operands, and the pattern wants 1
              at `(_: Value)`, culprit on line Some(5)
            User: no user of %2 is tf.Abs; it is used by func.return, line 7
              at `op<tf.Abs>`, culprit on line Some(7)
            Slip: this is tf.Mul, not tf.Mull
              at `op<tf.Mull>`, culprit on line Some(5)
        "#]],
    );
}

#[test]
fn a_match_that_loses_says_to_what() {
    let patterns = "
        Pattern Low with benefit(1) => erase op<tf.Mul>;
        Pattern High with benefit(5) => erase op<tf.Mul>;
        Pattern Tied with benefit(5) => erase op<tf.Mul>(_: Value, _: Value);
        Pattern Off with benefit(9) => erase op<tf.Mul>;";
    check(
        5,
        patterns,
        expect![[r#"
            High: matches, but is rolled back, since it erases tf.Mul while %2 is still operand 0 of func.return
            Low: matches, but loses to `High`, which has a higher benefit (5 against 1)
            Tied: matches, and ties with `High`: irscope applies that one, and MLIR may apply either
            Off: matches, but is switched off
        "#]],
    );
    check(
        6,
        "Pattern Twice => replace op<arith.addi>(x: Value, x) with x;",
        expect![[r#"
        Twice: matches, but the op is unused, and so erased before any pattern sees it
    "#]],
    );
}
