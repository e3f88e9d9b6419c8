//! Slices and exported tests. `scripts/compare-reproducers` gives them to MLIR and to FileCheck.

use expect_test::{Expect, expect};
use irscope::analysis::verify;
use irscope::dialect::Dialects;
use irscope::ir::OpId;
use irscope::rewrite::{Patterns, Timeline};
use irscope::syntax::{self, Parsed};
use irscope::workspace::reproducer::{TestMaker, beside_test, slice, within_reach};

/// The first op on the line that ends with `// here`.
fn marked(Parsed { text, ir, .. }: &Parsed) -> OpId {
    let end = text.find("// here").unwrap();
    let line = text[..end].rfind('\n').unwrap_or(0)..end;
    ir.all_ops().find(|&op| ir[op].name_span().is_some_and(|span| line.contains(&(span.start as usize)))).unwrap()
}

fn sliced(text: &str, back: u32, forward: u32) -> Result<String, String> {
    let dialects = Dialects::bundled_for(&[text]);
    let parsed = syntax::parse(text.into(), &dialects);
    let slice = slice(text, &parsed.ir, &dialects, &within_reach(&parsed.ir, &[marked(&parsed)], back, forward))?;
    let again = syntax::parse(slice.clone(), &dialects);
    assert!(again.diagnostics.is_empty() && verify(&again.ir, &dialects).is_empty(), "{slice}{:?}", again.diagnostics);
    Ok(slice)
}

#[track_caller]
fn check(text: &str, back: u32, forward: u32, expected: Expect) {
    expected.assert_eq(&sliced(text, back, forward).unwrap());
}

#[test]
fn a_slice_has_the_symbols_aliases_and_resources_that_it_needs() {
    let text = r#"!t = tensor<2xi32>
#map = affine_map<(d0)
  -> (d0)>
#unused = 1
module @m attributes {t.level = 2} {
  sdy.mesh @mesh = <["x"=2]>
  sdy.mesh @other = <["y"=2]>
  func.func private @leaf(!t) -> !t
  func.func private @unrelated()
  func.func @main(%x: !t) -> !t {
    %0 = call @leaf(%x) {t.map = #map} : (!t) -> !t
    return %0 : !t
  }
  func.func @f(%x: !t) -> !t {
    %w = arith.constant dense_resource<w> : !t
    %0:2 = "t.two"(%x) : (!t) -> (!t, !t)
    %1 = arith.addi %0#1, %w {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : !t // here
    %2 = call @main(%1) : (!t) -> !t
    return %2 : !t
  }
}
{-# dialect_resources: { builtin: { v: "0x0400000001", w: "0x040000000100000002000000" } } #-}"#;
    check(
        text,
        0,
        1,
        expect![[r#"
        !t = tensor<2xi32>
        #map = affine_map<(d0)
          -> (d0)>
        module @m attributes {t.level = 2 : i64} {
          sdy.mesh @mesh = <["x"=2]>
          func.func private @leaf(!t) -> !t
          func.func @main(%x: !t) -> !t {
            %0 = call @leaf(%x) {t.map = #map} : (!t) -> !t
            return %0 : !t
          }
          func.func @main_1(%arg0: tensor<2xi32>) -> tensor<2xi32> {
            %w = arith.constant dense_resource<w> : !t
            %1 = arith.addi %arg0, %w {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : !t
            %2 = func.call @main(%1) : (!t) -> !t
            func.return %2 : tensor<2xi32>
          }
        }

        {-#
          dialect_resources: {
            builtin: {
              w: "0x040000000100000002000000"
            }
          }
        #-}
    "#]],
    );
}

#[test]
fn ops_from_several_regions_and_blocks_get_an_order_and_names_that_hold() {
    let text = "func.func @f(%n: index, %x: i8) -> i8 {
  cf.br ^late
^early:
  %r = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> i8 {
    %v = arith.addi %sum, %first : i8 // here
    scf.yield %v : i8
  }
  return %r : i8
^late:
  %first = scf.execute_region -> i8 {
    %v = arith.muli %x, %x : i8
    %sum = arith.muli %v, %v : i8
    scf.yield %sum : i8
  }
  cf.br ^early
}";
    check(
        text,
        1,
        1,
        expect![[r#"
        func.func @main(%x: i8, %arg0: i8) -> i8 {
          %first = scf.execute_region -> i8 {
            %v = arith.muli %x, %x : i8
            %sum = arith.muli %v, %v : i8
            scf.yield %sum : i8
          }
          %v1 = arith.addi %arg0, %first : i8
          func.return %v1 : i8
        }
    "#]],
    );
}

#[test]
fn an_op_that_needs_its_parent_gets_it() {
    let graph = r#"func.func @f(%x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %a, %ca = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> // here
    %b, %cb = tf_executor.island(%ca) wraps "tf.Abs"(%a) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %b : tensor<f32>
  }
  return %r : tensor<f32>
}"#;
    check(
        graph,
        0,
        0,
        expect![[r#"
        func.func @main(%x: tensor<f32>) -> tensor<f32> {
          %result:1 = "tf_executor.graph"() ({
            %a, %ca = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
            "tf_executor.fetch"(%a, %ca) : (tensor<f32>, !tf_executor.control) -> ()
          }) : () -> (tensor<f32>)
          func.return %result#0 : tensor<f32>
        }
    "#]],
    );
    let index = "func.func @f(%m: memref<4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [\"parallel\"]} outs(%m : memref<4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index // here
    linalg.yield %i : index
  }
  return
}";
    assert!(sliced(index, 0, 0).unwrap().starts_with("func.func @main(%m: memref<4xindex>) {\n  linalg.generic"));
}

#[test]
fn a_terminator_stands_for_its_operands_and_a_dialect_keeps_its_functions() {
    let text = "tt.func @k(%x: i32) -> i32 {\n  %0 = arith.muli %x, %x : i32\n  tt.return %0 : i32 // here\n}";
    check(
        text,
        0,
        0,
        expect![[r#"
        tt.func @main(%x: i32) -> i32 {
          %0 = arith.muli %x, %x : i32
          tt.return %0 : i32
        }
    "#]],
    );
}

#[test]
fn a_module_of_unknown_syntax_is_left_or_taken_whole() {
    let text = |line: &str| {
        format!(
            "\"my.unit\"() ({{\n  func.func private @g()\n  func.func @f(%x: i8) {{\n    {line} // here\n    return\n  }}\n}}) {{sym_name = \"u\"}} : () -> ()"
        )
    };
    assert!(sliced(&text("%0 = arith.muli %x, %x : i8"), 0, 0).unwrap().starts_with("func.func @main(%x: i8) {"));
    let calling = text("func.call @g() : () -> ()");
    assert_eq!(sliced(&calling, 0, 0).unwrap(), calling + "\n");
}

#[test]
fn a_type_that_is_not_known_is_not_made_up() {
    let error = sliced("%a = my.make\n%b = my.use %a // here\nmy.end", 0, 0).unwrap_err();
    assert!(error.starts_with("the type of %a is not known"), "{error}");
}

const DIVISIONS: &str = "func.func @f(%a: i32, %b: i32) -> (i32, i32) {
  %c4 = arith.constant 4 : i32
  %c6 = arith.constant 6 : i32
  %gap = arith.subi %a, %b : i32
  %signed = arith.divsi %gap, %c4 : i32 loc(\"a.py\":1:2)
  %sixth = arith.divsi %b, %c6 : i32 // here
  return %signed, %sixth : i32, i32
}";

/// The test of the first step, or with a `name` of that pattern at the marked op. The run must stay where it was.
fn exported(text: &str, patterns: &str, name: Option<&str>) -> String {
    let dialects = Dialects::bundled_for(&[text, patterns]);
    let mut parsed = syntax::parse(text.into(), &dialects);
    let op = name.map(|_| marked(&parsed));
    let patterns = Patterns::compile(patterns, &dialects).into();
    let mut timeline = Timeline::new(&mut parsed.ir, &dialects, patterns, Default::default());
    while timeline.step(&mut parsed.ir) {}
    let first = timeline.steps().iter().position(|step| step.kind.pattern().is_some()).unwrap();
    let before = syntax::print(text, &parsed.ir, &dialects).text;
    let arguments = vec![format!("--patterns {}", beside_test("a/it's 100%.pdll"))];
    let maker = TestMaker { source: text, ir: &mut parsed.ir, dialects: &dialects, timeline: &mut timeline, arguments };
    let test = match name.zip(op) {
        Some((name, op)) => maker.at_op(name, op),
        None => maker.of_step(first + 1),
    };
    assert_eq!(syntax::print(text, &parsed.ir, &dialects).text, before);
    test.unwrap()
}

#[test]
fn the_test_of_a_step_that_changes_the_result_and_of_a_miss() {
    let patterns = include_str!("../../static/examples/wrong-division.pdll");
    expect![[r#"
        // RUN: irscope rewrite %s --patterns %S/'it'\''s 100%%.pdll' | FileCheck %s
        // RUN: not irscope rewrite %s --patterns %S/'it'\''s 100%%.pdll' --check-each
        // END.
        // `DivideToShift` differs: %signed is 0 before and -1 after, with %gap = -1.
        // The checks show what happens now. Once that is mended, take out `not` and renew them.

        // CHECK-LABEL: func.func @DivideToShift(
        // CHECK-SAME: %[[GAP:[^ ,:]+]]: i32) -> i32 {
        // CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 2 : i32
        // CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.shrsi %[[GAP]], %[[V0]] : i32
        // CHECK-NEXT: func.return %[[V1]] : i32
        // CHECK-NEXT: }
        func.func @DivideToShift(%gap: i32) -> i32 {
          %c4 = arith.constant 4 : i32
          %signed = arith.divsi %gap, %c4 : i32
          func.return %signed : i32
        }
    "#]]
    .assert_eq(&exported(DIVISIONS, patterns, None));
    expect![[r#"
        // RUN: irscope rewrite %s --patterns %S/'it'\''s 100%%.pdll' | FileCheck %s
        // END.
        // `DivideToShift` does not match: `ExactLog2` fails: 6 : i32 is not a positive power of two.

        // CHECK-LABEL: func.func @DivideToShift(
        // CHECK-SAME: %[[B:[^ ,:]+]]: i32) -> i32 {
        // CHECK-NEXT: %[[C6:[^ ,:]+]] = arith.constant 6 : i32
        // CHECK-NEXT: %[[SIXTH:[^ ,:]+]] = arith.divsi %[[B]], %[[C6]] : i32
        // CHECK-NEXT: func.return %[[SIXTH]] : i32
        // CHECK-NEXT: }
        func.func @DivideToShift(%b: i32) -> i32 {
          %c6 = arith.constant 6 : i32
          %sixth = arith.divsi %b, %c6 : i32
          func.return %sixth : i32
        }
    "#]]
    .assert_eq(&exported(DIVISIONS, patterns, Some("DivideToShift")));
}

#[test]
fn a_pattern_that_would_do_the_same_is_switched_off_and_brackets_are_escaped() {
    let text = "func.func @f(%x: i8) -> i8 {\n  %0 = \"t.a\"(%x) : (i8) -> i8\n  return %0 : i8\n}";
    let rule = "=> replace op<t.a>(x: Value) -> (t: Type) with op<t.b>(x) {k = attr<\"[[1]]\">} -> (t);";
    let patterns = format!("Pattern First with benefit(2) {rule}\nPattern Second {rule}");
    expect![[r#"
        // RUN: irscope rewrite %s --patterns %S/'it'\''s 100%%.pdll' --disable Second | FileCheck %s --implicit-check-not=t.a
        // END.

        // CHECK-LABEL: func.func @First(
        // CHECK-SAME: %[[X:[^ ,:]+]]: i8) -> i8 {
        // CHECK-NEXT: %[[V1:[^ ,:]+]] = "t.b"(%[[X]]) {k = {{\[\[}}1]]} : (i8) -> i8
        // CHECK-NEXT: func.return %[[V1]] : i8
        // CHECK-NEXT: }
        func.func @First(%x: i8) -> i8 {
          %0 = "t.a"(%x) : (i8) -> i8
          func.return %0 : i8
        }
    "#]].assert_eq(&exported(text, &patterns, None));
}
