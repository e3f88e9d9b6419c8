//! Rewriting keeps what the program does, and its text says what the IR is.

use expect_test::expect;

use super::*;

const DROP_IDENTITY: &str = "Pattern => replace op<t.id>(x: Value) with x;";

fn names(run: &Run) -> Vec<&str> {
    run.ir.all_ops().map(|op| run.ir.op_name(op)).collect()
}

#[test]
fn an_unused_op_stays_if_its_body_has_effects_or_is_left_out() {
    let generic = |body: &str| {
        let source = format!(
            "func.func @f(%t: tensor<f32>, %m: memref<f32>, %c: i1) {{
               %r = linalg.generic {{indexing_maps = [affine_map<() -> ()>], iterator_types = []}} outs(%t : tensor<f32>) {{
               ^bb0(%x: f32):
                 {body}
                 linalg.yield %x : f32
               }} -> tensor<f32>
               return
             }}"
        );
        names(&Run::new(&source, "").finished()).contains(&"linalg.generic")
    };
    assert!(generic("memref.store %x, %m[] : memref<f32>"));
    assert!(generic("cf.assert %c, \"no\""));
    assert!(generic("..."));
    assert!(!generic("%y = memref.load %m[] : memref<f32>"));
}

#[test]
fn ops_whose_ods_declares_no_effects_are_neither_erased_nor_merged() {
    let source = r#"
        "tf_device.launch"() <{device = "CPU:0"}> ({ tf_device.return }) : () -> ()
        %a = torch.prim.DictConstruct keys() values() -> !torch.dict<str, tensor>
        %b = torch.prim.DictConstruct keys() values() -> !torch.dict<str, tensor>
        "t.use"(%a, %b) : (!torch.dict<str, tensor>, !torch.dict<str, tensor>) -> ()"#;
    assert_eq!(Run::with(source, "", |options| options.cse = true).finished().timeline.steps().len(), 0);
}

#[test]
fn a_value_is_renamed_where_an_inner_one_would_hide_it() {
    let source = r#"func.func @f() {
  cf.br ^b2
^b1:
  "t.region"() ({
    %v = "t.inner"() : () -> i32
    "t.use"(%w, %v) : (i32, i32) -> ()
  }) : () -> ()
  return
^b2:
  %v = "t.outer"() : () -> i32
  %w = "t.id"(%v) : (i32) -> i32
  cf.br ^b1
}"#;
    let run = Run::new(source, DROP_IDENTITY).finished();
    assert!(run.text().contains(r#""t.use"(%0, %v)"#), "{}", run.text());
    assert_eq!(structure(&read(&run.text(), &run.dialects)), structure(&run.ir));
}

#[test]
fn an_operand_of_another_type_is_written_with_that_type() {
    let source = r#"func.func @f(%a: tensor<2x2xf32>) -> (tensor<2x2xf32>, index) {
  %0 = "t.id"(%a) : (tensor<2x2xf32>) -> tensor<?x2xf32>
  %1 = linalg.matmul ins(%0, %a : tensor<?x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = my.rows %0 : tensor<?x2xf32> -> index
  return %1, %2 : tensor<2x2xf32>, index
}"#;
    expect![[r#"
        func.func @f(%a: tensor<2x2xf32>) -> (tensor<2x2xf32>, index) {
          %1 = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
          %2 = my.rows %a : tensor<2x2xf32> -> index
          return %1, %2 : tensor<2x2xf32>, index
        }"#]].assert_eq(&Run::new(source, DROP_IDENTITY).finished().text());
}

#[test]
fn a_change_that_cannot_be_written_is_an_error() {
    let source = "%a = \"t.make\"() : () -> i8\n%b = \"t.id\"(%a) : (i8) -> i16\nmy.pair %b, %b : i16";
    let run = Run::new(source, DROP_IDENTITY).finished();
    let problems = syntax::print(source, &run.ir, &run.dialects).diagnostics;
    assert!(problems[0].is_error() && problems[0].message.starts_with("my.pair has changed"), "{problems:?}");
}

#[test]
fn an_argument_that_is_named_by_an_operand_follows_it() {
    let source = r#"func.func @f(%a: i32) -> i32 {
  %w = "t.id"(%a) : (i32) -> i32
  %r = emitc.expression %w : (i32) -> i32 {
    %m = mul %w, %w : (i32, i32) -> i32
    yield %m : i32
  }
  return %r : i32
}"#;
    assert!(Run::new(source, DROP_IDENTITY).finished().text().contains("%a : (i32) -> i32 {\n    %m = mul %a, %a"));
}

#[test]
fn a_tie_is_told_where_mlirs_choice_is_open() {
    let pattern = |name: &str, root: &str| format!("Pattern {name} => erase op<{root}> {{{name}}};");
    let source = r#""t.a"() {x, y} : () -> ()"#;
    let ties =
        |patterns: &[String]| Run::new(source, &patterns.concat()).finished().timeline.steps()[0].tied_with.to_vec();
    let patterns = [pattern("x", "t.a"), pattern("y", "t.a"), pattern("z", "t.a")];
    assert!(ties(&patterns[..2]).is_empty());
    assert_eq!(ties(&patterns), [1]);

    let mut run = Run::new(source, &patterns.concat());
    let op = run.op_at(1);
    let sentences: Vec<_> = run.timeline.why(&mut run.ir, op, &|_, _| None).into_iter().map(|it| it.sentence).collect();
    expect![[r#"
        matches, and is applied here, but ties with `y`, and MLIR may choose otherwise; give them different benefits
        matches, and ties with `x`: irscope applies that one, and MLIR may apply either
        t.a has no attribute `z`"#]]
    .assert_eq(&sentences.join("\n"));
}

#[test]
fn a_constant_matches_however_large_and_however_it_is_spelled() {
    let patterns = r#"#include "prelude.pdll"
        Pattern { let c = op<t.const> {value = v: Attr}; IsEqual(v, attr<"1.0">); erase c; }"#;
    let ones = "0000803F".repeat(5000);
    let source = format!(
        r#""t.const"() {{value = dense<[{}]> : tensor<5000xf32>}} : () -> ()
        "t.const"() {{value = dense<"0x{ones}"> : tensor<5000xf32>}} : () -> ()
        "t.const"() {{value = dense_resource<ones> : tensor<5000xf32>}} : () -> ()
        "t.const"() {{value = dense<"0x{ones}00000000"> : tensor<5001xf32>}} : () -> ()
        "t.const"() {{value = dense_resource<__elided__> : tensor<5000xf32>}} : () -> ()
        {{-# dialect_resources: {{ builtin: {{ ones: "0x04000000{ones}" }} }} #-}}"#,
        ["1.0"; 5000].join(", ")
    );
    let run = Run::new(&source, patterns).finished();
    let lines: Vec<_> = run.ir.all_ops().filter_map(|op| line_of(&source, &run.ir, op)).collect();
    assert_eq!(lines, [4, 5]);
}

#[test]
fn lit_directives_are_left_out() {
    let text = "// RUN: tool | FileCheck %s --check-prefixes=A,FAST\n// FAST-NEXT: x\n// Note: kept\n\
                t.a \"// CHECK: text\" // CHECK-SAME{LITERAL}: y\r\n// A: z";
    assert_eq!(syntax::without_lit_directives(text), "// Note: kept\nt.a \"// CHECK: text\"\r\n");
}
