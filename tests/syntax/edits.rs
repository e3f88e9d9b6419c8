//! Printing after edits: only what changed differs, and undoing brings the text back.

use crate::read;
use expect_test::{Expect, expect};
use irscope::dialect::Dialects;
use irscope::ir::{Changes, Ir, NamedAttr, NewOp, OpId, ValueId};
use irscope::syntax::{self, parse_attribute, parse_type};

fn find(ir: &Ir, name: &str) -> OpId {
    ir.all_ops().find(|&op| ir.op_name(op) == name).unwrap()
}

fn result(ir: &Ir, name: &str) -> ValueId {
    ir[find(ir, name)].results()[0]
}

fn attr(ir: &mut Ir, name: &str, text: &str) -> NamedAttr {
    NamedAttr { name: ir.context.name(name), value: parse_attribute(ir, text).unwrap() }
}

/// Makes an op before `next`, and gives its result.
fn create(ir: &mut Ir, next: OpId, name: &str, operands: &[ValueId], attrs: &[NamedAttr], ty: &str) -> ValueId {
    let mut new = NewOp::new(ir.context.name(name));
    new.operands = operands.to_vec();
    new.result_types = vec![parse_type(ir, ty).ok()];
    syntax::set_new_attributes(ir, Dialects::bundled_for(&[name]).op(name), &mut new, attrs);
    let op = ir.create_op(new, ir[next].block().unwrap(), Some(next));
    ir[op].results()[0]
}

fn replace(ir: &mut Ir, op: OpId, value: ValueId) {
    for at in ir.uses(ir[op].results()[0]).collect::<Vec<_>>() {
        ir.set_operand(at, value);
    }
    ir.erase_op(op);
}

#[track_caller]
fn check(text: &str, edit: impl FnOnce(&mut Ir), expected: Expect) {
    let (mut parsed, dialects) = read(text);
    let ir = &mut parsed.ir;
    edit(ir);
    let printed = syntax::print(text, ir, &dialects);
    let warnings: String =
        printed.diagnostics.iter().map(|warning| format!("{}: {}\n", warning.severity, warning.message)).collect();
    expected.assert_eq(&format!("{}{warnings}", printed.text));
    for (at, span) in &printed.uses {
        let name = ir.value_name(ir[at.op].operand(at.index as usize).unwrap());
        assert!(name.is_none_or(|name| name == span.of(&printed.text)));
    }
    for (op, spans) in &printed.ops {
        assert!(ir.op_name(op).ends_with(spans.name.of(&printed.text).trim_matches('"')));
    }
    let mut edits = ir.take_edits();
    ir.undo(&mut edits);
    assert_eq!(syntax::print(text, ir, &dialects).text, text);
    ir.redo(&mut edits);
    assert_eq!(syntax::print(text, ir, &dialects).text, printed.text);
}

const FUNCTION: &str = "\
func.func @f(%x: i32) -> i32 {
  // two
  %7   = arith.constant 0x2 : i32
  %twice = arith.muli %x, %7 : i32 // slow
  %y = my.use   %twice  by 3 : i32

  return %twice : i32
}
";

#[test]
fn a_new_op_takes_the_place_of_the_old_in_custom_form() {
    let edit = |ir: &mut Ir| {
        let (old, one) = (find(ir, "arith.muli"), attr(ir, "value", "1 : i32"));
        let operands = [ir[old].operand(0).unwrap(), create(ir, old, "arith.constant", &[], &[one], "i32")];
        let flags = attr(ir, "overflowFlags", "#arith.overflow<nsw>");
        let shift = create(ir, old, "arith.shli", &operands, &[flags], "i32");
        replace(ir, old, shift);
        ir.erase_op(find(ir, "arith.constant"));
    };
    check(
        FUNCTION,
        edit,
        expect![[r#"
        func.func @f(%x: i32) -> i32 {
          // two
          %8 = arith.constant 1 : i32
          %9 = arith.shli %x, %8 overflow<nsw> : i32 // slow
          %y = my.use   %9  by 3 : i32

          return %9 : i32
        }
    "#]],
    );
}

#[test]
fn a_changed_type_respells_exact_users_and_is_reported_for_inferred_ones() {
    let edit = |ir: &mut Ir| {
        let (old, mode) = (find(ir, "arith.muli"), attr(ir, "mode", "\"fast\""));
        let narrow = create(ir, old, "my.narrow", &[result(ir, "arith.constant")], &[mode], "i8");
        replace(ir, old, narrow);
    };
    check(
        FUNCTION,
        edit,
        expect![[r#"
            func.func @f(%x: i32) -> i32 {
              // two
              %7   = arith.constant 0x2 : i32
              %8 = "my.narrow"(%7) {mode = "fast"} : (i32) -> i8 // slow
              %y = my.use   %8  by 3 : i32

              return %8 : i8
            }
            error: my.use has changed in a way that cannot be written, since its syntax is not fully known; give its dialect's table, or the IR in generic form
        "#]],
    );
}

#[test]
fn a_dialect_that_the_text_writes_in_generic_form_stays_so() {
    let edit = |ir: &mut Ir| {
        let (user, x) = (find(ir, "t.use"), result(ir, "arith.constant"));
        let sum = create(ir, user, "arith.addi", &[x, x], &[], "i32");
        ir.set_operand(irscope::ir::Use { op: user, index: 0 }, sum);
        let (stride, seen) = (attr(ir, "stride", "2"), attr(ir, "seen", "unit"));
        ir.set_attr(user, stride, false);
        ir.set_attr(user, seen, false);
    };
    check(
        "%a = \"arith.constant\"() <{value = 1 : i32}> : () -> i32\n\"t.use\"(%a) <{stride = 1}> : (i32) -> ()\n",
        edit,
        expect![[r#"
            %a = "arith.constant"() <{value = 1 : i32}> : () -> i32
            %0 = "arith.addi"(%a, %a) {overflowFlags = #arith.overflow<none>} : (i32, i32) -> i32
            "t.use"(%0) <{stride = 2 : i64}> {seen} : (i32) -> ()
        "#]],
    );
}

#[test]
fn short_forms_stay_as_long_as_they_can() {
    let text = "\
func.func @f(%x: tensor<f32>) {
  tf_executor.graph {
    %a, %c = tf_executor.island wraps \"tf.Neg\"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %d = tf_executor.island wraps \"tf.Abs\"(%a) : (tensor<f32>) -> tensor<f32>
  }
  return
}
";
    let edit = |ir: &mut Ir| {
        let (neg, abs) = (find(ir, "tf.Neg"), find(ir, "tf.Abs"));
        let sin = create(ir, neg, "tf.Sin", &[ir[neg].operand(0).unwrap()], &[], "tensor<f32>");
        replace(ir, neg, sin);
        replace(ir, abs, ir[abs].operand(0).unwrap());
    };
    check(
        text,
        edit,
        expect![[r#"
        func.func @f(%x: tensor<f32>) {
          tf_executor.graph {
            %a, %c = tf_executor.island wraps "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
            %b, %d = "tf_executor.island"() ({
              tf_executor.yield %a : tensor<f32>
            }) : () -> (tensor<f32>, !tf_executor.control)
          }
          return
        }
    "#]],
    );
}

#[test]
fn moving_erasing_blocks_and_filling_empty_ones() {
    let text = "\
func.func @f(%c: i1, %m: memref<4x4xf32>, %n: index) {
  scf.if %c {
    %0 = t.hoist : index
  }
  %i = t.index : index
  %0 = affine.load %m[%i, %i] : memref<4x4xf32>
  return
^dead(%d: i1):
  // never
  return
}
";
    let edit = |ir: &mut Ir| {
        let (function, branch, hoist) = (find(ir, "func.func"), find(ir, "scf.if"), find(ir, "t.hoist"));
        ir.move_op(hoist, ir[branch].block().unwrap(), Some(branch));
        create(ir, find(ir, "scf.yield"), "t.note", &[], &[], "i1");
        replace(ir, find(ir, "t.index"), result(ir, "t.hoist"));
        ir.erase_block(ir.blocks_of(function).last().unwrap());
    };
    check(
        text,
        edit,
        expect![[r#"
            func.func @f(%c: i1, %m: memref<4x4xf32>, %n: index) {
              %1 = t.hoist : index
              scf.if %c {
                %2 = "t.note"() : () -> i1
              }
              %0 = affine.load %m[%1, %1] : memref<4x4xf32>
              return
            }
        "#]],
    );
}

#[test]
fn changes_are_the_net_effect_and_undo_restores_the_order_of_uses() {
    let mut ir = read(FUNCTION).0.ir;
    let (old, two) = (find(&ir, "arith.muli"), result(&ir, "arith.constant"));
    let all_uses = |ir: &Ir| [two, ir[old].results()[0]].map(|value| ir.uses(value).collect::<Vec<_>>());
    let before = all_uses(&ir);
    let passing = create(&mut ir, old, "t.passing", &[two], &[], "i32");
    let kept = create(&mut ir, old, "t.kept", &[two, two], &[], "i32");
    replace(&mut ir, old, kept);
    ir.erase_op(ir[passing].defining_op().unwrap());
    let mut edits = ir.take_edits();
    let changes = Changes::of(&ir, &edits);
    assert_eq!((changes.added, changes.removed), (vec![ir[kept].defining_op().unwrap()], vec![old]));
    assert_eq!(changes.rewired, before[1]);
    ir.undo(&mut edits);
    assert!(all_uses(&ir) == before && ir.is_live(old));
    ir.discard(edits);
    assert!(ir.get_value(kept).is_none());
}

#[test]
fn order_keys_hold_when_many_ops_go_to_one_place() {
    let mut ir = read(FUNCTION).0.ir;
    let (mut next, block) = (find(&ir, "arith.muli"), ir[find(&ir, "arith.muli")].block().unwrap());
    let new = NewOp::new(ir.context.name("t.a"));
    for round in 0..5000 {
        let op = ir.create_op(new.clone(), block, Some(next));
        next = if round % 1000 < 500 { op } else { next };
    }
    let ops: Vec<_> = ir.ops_in(block).collect();
    assert!(ops.len() == 5004 && ops.windows(2).all(|pair| ir.is_before(pair[0], pair[1])));
}
