//! ODS without MLIR at hand: the base definitions, the files that tables stand in for, and what `check` makes of both.

use crate::messages;
use expect_test::{Expect, expect};
use irscope::dialect::{self, Dialects, Importer, Trait, ods};
use irscope::source::{LineIndex, Source};
use irscope::tablegen::Records;
use irscope::workspace::batch;

const PRELUDE: &str = r#"include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def My : Dialect { let name = "my"; let cppNamespace = "::my"; }
"#;

fn read(text: &str) -> Records {
    ods::read(&mut Default::default(), &Source::new("My.td", text), &|_, _| None, &Dialects::default())
}

fn table(text: &str) -> String {
    let mut importer = Importer::default();
    importer.add_records(&read(text));
    importer.table()
}

fn check(ods: &str, ir: &str, expected: Expect) {
    let mut dialects = Dialects::bundled_for(&[ir]);
    assert_eq!(dialects.add(&table(&format!("{PRELUDE}{ods}"))), []);
    let mut parsed = batch::read(ir.into(), Vec::new(), &dialects);
    batch::check(&mut parsed, &dialects);
    let lines = LineIndex::new(ir);
    let found = parsed.diagnostics.iter();
    let found = found.map(|it| format!("{}: {}: {}\n", lines.position(it.span.start).line, it.severity, it.message));
    expected.assert_eq(&found.collect::<String>());
}

/// The dump is that of llvm-tblgen with MLIR's own includes, without the fields that hold prose or C++ for MLIR's backends.
#[test]
fn a_td_file_gives_the_table_that_its_dump_gives() {
    let main = Source::new("toy.td", include_str!("../fixtures/toy.td"));
    let records = ods::read(&mut Default::default(), &main, &|_, _| None, &Dialects::default());
    assert_eq!(messages(&records), "");
    let [mut from_text, mut from_dump] = [Importer::default(), Importer::default()];
    assert_eq!(from_text.add_records(&records), 4);
    from_dump.add(include_str!("../fixtures/toy.json")).unwrap();
    assert_eq!(from_text.table(), from_dump.table());
}

#[test]
fn each_base_file_reads_by_itself() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/dialect/ods/base")).unwrap();
    let text: String = folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    let paths: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("//// ")?.split(' ').next()).collect();
    assert!(paths.contains(&"mlir/IR/PatternBase.td"));
    for path in paths {
        assert_eq!(messages(&read(&format!("include \"{path}\""))), "", "{path}");
    }
}

#[test]
fn each_table_stands_in_for_its_ods_with_all_its_ops() {
    for name in dialect::bundled_names().iter().filter(|name| !["std", "check"].contains(name)) {
        let table = Dialects::bundled_table(name).unwrap();
        let words = |key| table.lines().filter_map(move |line| line.strip_prefix(key)).flat_map(|rest| rest.split(' '));
        let records = read(&format!("include \"{name}/{}\"", words("include ").next().unwrap()));
        assert_eq!(messages(&records), "", "{name}");
        let ops: Vec<_> = words("records ").filter_map(|word| word.split_once('=')).collect();
        for &(op, record) in &ops {
            // Extensions of one dialect may use a record's name twice, and then the first counts.
            let is_unique = ops.iter().filter(|other| other.1 == record).count() == 1;
            assert!(records.named(record).is_some_and(|it| it.text("opName") == op || !is_unique), "{name}.{op}");
        }
    }
}

#[test]
fn a_table_gives_arguments_enums_and_constraints_their_records() {
    let records = read(
        r#"include "mlir/Dialect/Arith/IR/ArithOps.td"
        include "tflite/converter/ir/tfl_ops.td"
        include "tensorflow/compiler/mlir/tensorflow/ir/tf_ops.td"
        def Less : ConstantEnumCase<Arith_CmpIPredicateAttr, "slt">;
        def Flags : ConstantEnumCase<Arith_IntegerOverflowAttr, "nsw|nuw">;"#,
    );
    assert_eq!(messages(&records), "");
    let mut found = String::new();
    for arg in ["Arith_CmpIOp", "Arith_AddIOp", "TF_Conv2DOp"]
        .iter()
        .flat_map(|op| records.named(op).unwrap().args("arguments"))
    {
        let it = records.of(&arg.value).unwrap();
        let mark = if it.int("isOptional") != 0 { "?" } else { "" };
        let line =
            format!("{}{mark} {} {}", arg.name.as_ref().unwrap(), it.text("storageType"), it.text("defaultValue"));
        found += &format!("{}\n", line.trim_end());
    }
    for name in ["Less", "Flags", "TFL_AF_Relu"] {
        found += &format!("{}\n", records.named(name).unwrap().record("predicate").unwrap().text("predExpr"));
    }
    expect![[r#"
        predicate ::mlir::arith::CmpIPredicateAttr
        lhs
        rhs
        lhs
        rhs
        overflowFlags ::mlir::arith::IntegerOverflowFlagsAttr ::mlir::arith::IntegerOverflowFlags::none
        input
        filter
        strides ::mlir::ArrayAttr
        use_cudnn_on_gpu? ::mlir::BoolAttr true
        padding ::mlir::StringAttr
        explicit_paddings? ::mlir::ArrayAttr {}
        data_format? ::mlir::StringAttr "NHWC"
        dilations? ::mlir::ArrayAttr {1, 1, 1, 1}
        ($_self == ::mlir::arith::CmpIPredicateAttr::get($_builder.getContext(), ::mlir::arith::CmpIPredicate::slt))
        ($_self == ::mlir::arith::IntegerOverflowFlagsAttr::get($_builder.getContext(), ::mlir::arith::IntegerOverflowFlags::nsw|::mlir::arith::IntegerOverflowFlags::nuw))
        ($_self == $_builder.getStringAttr("RELU"))
    "#]].assert_eq(&found);
    assert!(records.named("TF_FloatTensor").unwrap().is("TypeConstraint"));
}

#[test]
fn a_missing_include_is_named_and_costs_only_what_it_hides() {
    let text = format!(
        r#"{PRELUDE}include "My/Interfaces.td"
def A : Op<My, "a", [Pure, Tiling]> {{ let arguments = (ins I32:$x); }}
def B : Op<My, "b", [Pure]> {{ let arguments = (ins Tile:$x); }}
def C : Op<My, "c", [MemoryEffects<[Launch]>]>;"#
    );
    assert!(messages(&read(&text)).starts_with("My.td:4:9: error: cannot find the included file `My/Interfaces.td`"));
    let mut dialects = Dialects::default();
    assert_eq!(dialects.add(&table(&text)), []);
    assert!(dialects.op_has("my.a", Trait::Pure) && dialects.op("my.b").is_none());
    assert!(dialects.op("my.c").is_some_and(|op| !op.has(Trait::Pure)));
}

#[test]
fn what_a_table_lacks_of_its_ods_is_explained() {
    expect![[r#"
        My.td:2:9: error: the class `Arith_Op` is not defined
        My.td:2:9: note: a dialect table stands in for `mlir/Dialect/Arith/IR/ArithOps.td`, and lacks the classes and the C++ of the real file; give that file too
    "#]]
        .assert_eq(&messages(&read("include \"mlir/Dialect/Arith/IR/ArithOps.td\"\ndef A : Arith_Op<\"a\">;")));
}

#[test]
fn a_dialects_own_none_type_is_not_the_builtin_one() {
    let ods = r#"def None : TypeDef<My, "None"> { let mnemonic = "none"; }
        def A : Op<My, "a"> { let results = (outs None:$x, NoneType:$y); }"#;
    assert!(table(&format!("{PRELUDE}{ods}")).contains("results x:!my.none y:none"));
}

#[test]
fn check_warns_of_what_ods_forbids() {
    check(
        r#"def Small : AnyTypeOf<[I8, F16]>;
        def Token : TypeDef<My, "Token"> { let mnemonic = "token"; }
        def Handle : TypeDef<My, "Handle"> { let mnemonic = "handle"; }
        def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Fast", 1>]> { let cppNamespace = "::my"; }
        def A : Op<My, "a"> {
          let arguments = (ins 2DTensorOf<[Small]>:$x, Optional<Token>:$t, ConfinedAttr<I64Attr, [IntMinValue<1>]>:$n,
                               OptionalAttr<I32ArrayAttr>:$list, OptionalAttr<Mode>:$mode);
          let results = (outs Type<Or<[F32.predicate, CPred<"isOdd($_self)">]>>:$y);
        }"#,
        r#"func.func @f(%x: tensor<2x2xi8>, %wide: tensor<2x2xf32>, %flat: tensor<4xi8>, %t: !my.token, %h: !my.handle) {
  %0 = "my.a"(%x, %t) {n = 1, list = [1 : i32], mode = 1 : i32} : (tensor<2x2xi8>, !my.token) -> index
  %1 = "my.a"(%wide) {n = 1} : (tensor<2x2xf32>) -> f32
  %2 = "my.a"(%flat) {n = 1} : (tensor<4xi8>) -> f32
  %3 = "my.a"(%x, %h) {n = 1} : (tensor<2x2xi8>, !my.handle) -> f32
  %4 = "my.a"(%x) {n = 0} : (tensor<2x2xi8>) -> f32
  %5 = "my.a"(%x) {n = 1, list = [1]} : (tensor<2x2xi8>) -> f32
  %6 = "my.a"(%x) {n = 1, mode = 2 : i32} : (tensor<2x2xi8>) -> f32
  %7 = "my.a"(%x) : (tensor<2x2xi8>) -> f32
  %8 = "my.a"() {n = 1} : () -> f32
  %9 = "tf.Sqrt"(%flat) : (tensor<4xi8>) -> tensor<4xi8>
  %10 = arith.addf %flat, %flat : tensor<4xi8>
  return
}"#,
        expect![[r#"
            3: warning: operand 0 of my.a (%wide) is tensor<2x2xf32>, but must be ranked-tensor rank=2 of (i8 or f16)
            4: warning: operand 0 of my.a (%flat) is tensor<4xi8>, but must be ranked-tensor rank=2 of (i8 or f16)
            5: warning: operand 1 of my.a (%h) is !my.handle, but must be my::TokenType
            6: warning: `n` of my.a is 0 : i64, but must be whole-number typed i64 value>=1
            7: warning: `list` of my.a is [1], but must be list each (whole-number typed i32)
            8: warning: `mode` of my.a is 2 : i32, but must be my::ModeAttr
            9: warning: my.a needs the attribute `n`
            10: warning: my.a has 0 operands, but takes 1 to 2
            11: warning: operand 0 of tf.Sqrt (%flat) is tensor<4xi8>, but must be TF_FpOrComplexTensor: tensor of (f16 or TF::HalfRefType or f32 or TF::FloatRefType or f64 or TF::DoubleRefType or bf16 or …
            12: error: operand 0 of arith.addf (%flat) is tensor<4xi8>, but must be float or container of float
        "#]],
    );
}

#[test]
fn importing_a_built_in_dialect_again_keeps_what_was_written_by_hand() {
    let ods = |operands: &str| {
        format!(
            r#"include "mlir/IR/OpBase.td"
            def HLO : Dialect {{ let name = "stablehlo"; }}
            def HLO_AddOp : Op<HLO, "add"> {{
              let arguments = (ins {operands}); let results = (outs AnyType:$result); let hasCustomAssemblyFormat = 1;
            }}"#
        )
    };
    let is_exact = |operands: &str| {
        let ir = "%c = stablehlo.add %a, %a : tensor<f32>";
        let mut dialects = Dialects::bundled_for(&[ir]);
        assert_eq!(dialects.add(&table(&ods(operands))), []);
        assert!(!dialects.op_has("stablehlo.add", Trait::Pure));
        let ir = irscope::syntax::parse(ir.into(), &dialects).ir;
        ir.all_ops().all(|op| !ir[op].is_inferred())
    };
    assert!(is_exact("AnyType:$lhs, AnyType:$rhs"));
    assert!(!is_exact("AnyType:$rhs, AnyType:$lhs"));
}
