//! Dialect tables: the bundled ones, those that users write, and the importer.

use crate::check_with;
use expect_test::expect;
use irscope::dialect::{self, Dialects, Importer, Trait};
use irscope::source::LineIndex;

fn problems(table: &str) -> Vec<String> {
    let lines = LineIndex::new(table);
    let diagnostics = Dialects::default().add(table);
    diagnostics
        .iter()
        .map(|problem| format!("{}: {}", lines.position(problem.span.start).line, problem.message))
        .collect()
}

#[test]
fn the_bundled_tables_have_no_errors() {
    for name in dialect::bundled_names() {
        assert_eq!(problems(Dialects::bundled_table(name).unwrap()), [""; 0], "{name}");
    }
}

#[test]
fn a_row_that_is_read_late_is_the_same() {
    for name in ["tf_executor", "stream", "linalg"] {
        let [mut early, mut late] = [Dialects::default(), Dialects::default()];
        early.add(Dialects::bundled_table(name).unwrap());
        late.add_bundled(Dialects::bundled_table(name).unwrap());
        assert_eq!(early.op_names().count(), late.op_names().count());
        early.op_names().for_each(|op| assert_eq!(format!("{:?}", early.op(op)), format!("{:?}", late.op(op))));
    }
}

#[test]
fn a_scan_names_the_tables_that_a_text_needs() {
    let has_mhlo = |text| dialect::needed(&[text]).contains(&"mhlo");
    assert!(!has_mhlo("module attributes {mhlo.num_replicas = 1}") && has_mhlo("t {mhlo.a = 1} mhlo.return"));
    let needed = dialect::needed(&["%0 = myarith.addi \"tf.Neg\" 1.0 \\nscf.for", "op<cf.br>"]);
    assert_eq!(needed, ["builtin", "cf", "func", "scf", "std", "tf"]);
}

/// This is format 1 as users have it, and must keep loading as it is.
#[test]
fn a_table_written_by_hand() {
    let mut dialects = Dialects::default();
    assert_eq!(dialects.add(include_str!("../fixtures/dsp-v1.dialect")), []);
    assert!(dialects.op_has("dsp.mul", Trait::Commutative) && !dialects.op_has("dsp.fir", Trait::Commutative));
    check_with(
        &dialects,
        r#"
%w = dsp.window hamming, size = 4 : tensor<4xf32>
%m = dsp.mul %w, %w : tensor<4xf32>
%f = dsp.fir %m with %w skip [1, 2] gain %m : tensor<4xf32>
%g = dsp.gt %f, %m : tensor<4xf32>
%l = dsp.repeat 3 (%x = %f) : tensor<4xf32> {
  dsp.log.debug %x, %g
}"#,
        expect![[r#"
            dsp.window() kind=1 : i32 size=4 : i64 -> %w: tensor<4xf32>
            dsp.mul(%w@1, %w@1) -> %m: tensor<4xf32>
            dsp.fir(%m@2, %m@2, %w@1) mode="causal" skip=array<i64: 1, 2> -> %f: tensor<4xf32>
            dsp.gt(%f@3, %m@2) -> %g: tensor<4xi1>
            dsp.repeat(%f@3) times=3 : i64 -> %l: tensor<4xf32>
             ^(%x: tensor<4xf32>)
              dsp.log.debug(%x@5, %g@4)
              +dsp.end()
        "#]],
    );
}

#[test]
fn the_manual_shows_that_table() {
    assert!(include_str!("../../docs/dialects.md").contains(include_str!("../fixtures/dsp-v1.dialect")));
}

#[test]
fn mistakes_are_named_by_line_and_cost_only_their_row() {
    let table = "irscope-dialect 1\ndialect d\nop a\n  operands x\n  format $y\nop b\n  attrs k:colour\nop c\n  derive x\n\
        custom Loop() custom<Loop>()\nop e\n  format custom<Loop>()\nops f\nop g\n  traits Pure";
    expect![[r#"
        5: the op has nothing called `y`
        7: `colour` is no attribute kind or enum
        9: expected `derive TARGET = TRANSFORM SOURCE`
        12: custom<Loop> expands without end
        13: unknown keyword `ops`; expected one such as dialect, op, enum or custom"#]]
    .assert_eq(&problems(table).join("\n"));
    let mut dialects = Dialects::default();
    dialects.add(table);
    assert_eq!(dialects.op_names().collect::<Vec<_>>(), ["d.g"]);
    assert_eq!(problems("irscope-dialect 2"), ["1: this table is in format 2, which needs a newer irscope"]);
    assert_eq!(problems("dialect d"), ["1: a dialect table begins with `irscope-dialect 1`"]);
}

/// The dump is `llvm-tblgen --dump-json` of fixtures/toy.td, without the records and fields that nothing reads.
#[test]
fn a_table_imported_from_ods() {
    let mut importer = Importer::default();
    importer.add(include_str!("../fixtures/toy.json")).unwrap();
    expect![[r#"
        irscope-dialect 1

        dialect toy
        include toy.td
        enum Rounding i32 down up=4
        class RoundingAttr i32 Rounding
        class toy::BufferType !toy.buf ordered element:Type
        dialect-class toy::ToyDialect
        dialect-record Toy_Dialect
        enum-class Rounding Down:down Up:up=4
        enum-record Toy_Rounding Rounding i32
        constraint Toy_Buffer = toy::BufferType
        records toy add=Toy_add buffer=Toy_BufferOp mul=Toy_mul size=Toy_SizeOp

        op add mul
          operands lhs rhs
          results result
          traits Pure Commutative CompatibleTypes
          same lhs rhs result
          implements ConditionallySpeculatable MemoryEffectOpInterface OpTrait::AlwaysSpeculatableImplTrait OpTrait::IsCommutative OpTrait::SameOperandsAndResultType
          format $lhs `,` $rhs attr-dict `:` type($result)

        op buffer
          results buffer:!toy.buf<>
          attrs length:i64
          traits ReadOnly
          arguments length:IntegerAttr/uint64_t/i64
          implements MemoryEffectOpInterface
          requires buffer = toy::BufferType
          requires length = whole-number typed i64
          format $length attr-dict `:` type($buffer)

        op size
          operands buffer:!toy.buf<>
          results size:index
          attr rounding:Rounding = 0 : i32
          traits Pure
          arguments buffer rounding=:RoundingAttr/Rounding
          implements ConditionallySpeculatable MemoryEffectOpInterface OpTrait::AlwaysSpeculatableImplTrait
          requires buffer = toy::BufferType
          requires size = index
          format $buffer (`rounded` $rounding^)? attr-dict `:` type($buffer)
    "#]]
    .assert_eq(&importer.table());
    let mut dialects = Dialects::default();
    assert_eq!(dialects.add(&importer.table()), []);
    check_with(
        &dialects,
        "%b = toy.buffer 4 : <f32>\n%n = toy.size %b rounded up : <f32>\n%s = toy.add %n, %n : index",
        expect![[r#"
            toy.buffer() length=4 : i64 -> %b: !toy.buf<f32>
            toy.size(%b@1) rounding=4 : i32 -> %n: index
            toy.add(%n@2, %n@2) -> %s: index
        "#]],
    );
    assert!(importer.add("{}").unwrap_err().contains("llvm-tblgen"));
}
