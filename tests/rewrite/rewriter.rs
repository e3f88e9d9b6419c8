//! The rewriter's changes to types, blocks and regions, made by a pattern language of one Rust function.

use std::rc::Rc;

use expect_test::{Expect, expect};
use irscope::ir::{NewOp, Use};
use irscope::rewrite::{
    Explanation, Failure, InsertionPoint, LineOf, Mapping, Pattern, Program, Refusal, Rewriter, Runner,
};

use super::*;

#[derive(Clone, Copy)]
struct Function(&'static str, fn(&mut Rewriter) -> Result<(), Refusal>);

impl Program for Function {
    fn link(self: Rc<Self>, _: &mut Ir, _: &Dialects) -> Box<dyn Runner> {
        Box::new(*self)
    }
}

impl Runner for Function {
    fn match_and_rewrite(&mut self, _: usize, rewriter: &mut Rewriter) -> Result<(), Failure> {
        if rewriter.ir.op_name(rewriter.root()) != self.0 {
            return Err(Failure::NoMatch);
        }
        Ok(self.1(rewriter)?)
    }

    fn explain(&mut self, _: usize, _: &mut Rewriter, _: LineOf) -> Explanation {
        Explanation::default()
    }
}

/// Takes one step. The text must read back as the same IR, and undoing must give the source again.
fn check(source: &str, function: Function, expected: Expect) {
    let source = source.trim_start();
    let dialects = Dialects::bundled_for(&[source]);
    let mut patterns = Patterns::default();
    patterns.add(Rc::new(function), vec![Pattern::default()]);
    let mut ir = read(source, &dialects);
    let before = structure(&ir);
    let mut timeline = Timeline::new(&mut ir, &dialects, patterns.into(), Options::default());
    if !timeline.step(&mut ir) {
        assert_eq!(structure(&ir), before);
        return expected.assert_eq(&timeline.end().unwrap().message);
    }
    let printed = syntax::print(source, &ir, &dialects);
    expected.assert_eq(&printed.text);
    let reread = syntax::parse(printed.text.clone(), &dialects);
    assert_eq!((reread.diagnostics, printed.diagnostics), (vec![], vec![]));
    assert_eq!(structure(&reread.ir), structure(&ir));
    timeline.seek(&mut ir, 0);
    assert_eq!((structure(&ir), &*syntax::print(source, &ir, &dialects).text), (before, source));
    timeline.seek(&mut ir, 1);
    assert_eq!(syntax::print(source, &ir, &dialects).text, printed.text);
}

fn new_op(rewriter: &mut Rewriter, name: &str) -> NewOp {
    NewOp::new(rewriter.ir.context.name(name))
}

const LOOP: &str = "
func.func @f(%n: index, %x: f32) -> f32 {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    %k = arith.addf %a, %a : f32
    scf.yield %k : f32
  }
  %k = arith.mulf %r, %r : f32
  return %k : f32
}
";

#[test]
fn a_type_set_in_place_shows_at_the_definition_and_at_each_use() {
    let source = r#"
%a = "t.make"() : () -> tensor<?xf32>
%b = t.length %a : tensor<?xf32> -> index
"t.use"(%a, %b) : (tensor<?xf32>, index) -> ()
"#;
    let refine = |rewriter: &mut Rewriter| {
        let ty = syntax::parse_type(rewriter.ir, "tensor<4xf32>").unwrap();
        rewriter.set_type(rewriter.ir[rewriter.root()].results()[0], ty)
    };
    check(
        source,
        Function("t.make", refine),
        expect![[r#"
        %a = "t.make"() : () -> tensor<4xf32>
        %b = t.length %a : tensor<4xf32> -> index
        "t.use"(%a, %b) : (tensor<4xf32>, index) -> ()
    "#]],
    );
}

#[test]
fn operands_and_attributes_change_in_place() {
    let change = |rewriter: &mut Rewriter| {
        let root = rewriter.root();
        let operand = rewriter.ir[root].operand(0).unwrap();
        rewriter.set_operands(root, &[operand; 3], Vec::new())?;
        rewriter.set_attr(root, "old", None)?;
        rewriter.set_operand(Use { op: root, index: 2 }, operand)
    };
    let source = "%a = \"t.make\"() : () -> i8\n\"t.use\"(%a) {kept, old} : (i8) -> ()\n";
    check(
        source,
        Function("t.use", change),
        expect![[r#"
        %a = "t.make"() : () -> i8
        "t.use"(%a, %a, %a) {kept} : (i8, i8, i8) -> ()
    "#]],
    );
}

#[test]
fn a_body_is_inlined_without_a_clash_of_names() {
    let inline = |rewriter: &mut Rewriter| {
        let root = rewriter.root();
        let body = rewriter.ir.blocks_of(root).next().unwrap();
        let end = rewriter.ir[body].last().unwrap();
        let values = [0, 3].map(|index| rewriter.ir[root].operand(index).unwrap());
        rewriter.inline_block(body, rewriter.before(root)?, &values)?;
        rewriter.replace(root, &[rewriter.ir[end].operand(0).unwrap()])?;
        rewriter.erase(end)
    };
    check(
        LOOP,
        Function("scf.for", inline),
        expect![[r#"
        func.func @f(%n: index, %x: f32) -> f32 {
          %0 = arith.addf %x, %x : f32
          %k = arith.mulf %0, %0 : f32
          return %k : f32
        }
    "#]],
    );
}

#[test]
fn an_op_is_cloned_with_its_regions() {
    let clone = |rewriter: &mut Rewriter| {
        let root = rewriter.root();
        let copy = rewriter.clone_op(root, &mut Mapping::default(), true)?;
        rewriter.set_operand(Use { op: root, index: 3 }, rewriter.ir[copy].results()[0])
    };
    check(
        LOOP,
        Function("scf.for", clone),
        expect![[r#"
        func.func @f(%n: index, %x: f32) -> f32 {
          %0 = "scf.for"(%n, %n, %n, %x) ({
          ^bb3(%1: index, %2: f32):
            %4 = arith.addf %2, %2 : f32
            scf.yield %4 : f32
          }) : (index, index, index, f32) -> f32
          %r = scf.for %i = %n to %n step %n iter_args(%a = %0) -> f32 {
            %k = arith.addf %a, %a : f32
            scf.yield %k : f32
          }
          %k = arith.mulf %r, %r : f32
          return %k : f32
        }
    "#]],
    );
}

#[test]
fn a_region_moves_to_a_new_op_and_gains_an_argument() {
    let wrap = |rewriter: &mut Rewriter| {
        let root = rewriter.root();
        let mut new = new_op(rewriter, "t.loop");
        new.result_types = vec![rewriter.ir[rewriter.ir[root].results()[0]].ty()];
        let op = rewriter.create_with_regions(new, 1)?;
        rewriter.inline_region(rewriter.ir[root].regions()[0], rewriter.ir[op].regions()[0], None)?;
        let body = rewriter.ir.blocks_of(op).next().unwrap();
        let i1 = rewriter.ir.context.integer(1);
        rewriter.erase_argument(rewriter.ir[body].args()[0])?;
        rewriter.insert_argument(body, 1, i1)?;
        rewriter.replace(root, &[rewriter.ir[op].results()[0]])
    };
    check(
        LOOP,
        Function("scf.for", wrap),
        expect![[r#"
        func.func @f(%n: index, %x: f32) -> f32 {
          %0 = "t.loop"() ({
          ^bb1(%3: f32, %5: i1):
            %4 = arith.addf %3, %3 : f32
            scf.yield %4 : f32
          }) : () -> f32
          %k = arith.mulf %0, %0 : f32
          return %k : f32
        }
    "#]],
    );
}

#[test]
fn a_block_is_split_and_branched_to() {
    let split = |rewriter: &mut Rewriter| {
        let root = rewriter.root();
        let block = rewriter.ir[root].block().unwrap();
        let rest = rewriter.split_block(block, Some(root))?;
        rewriter.insertion_point = Some(InsertionPoint { block, next: None });
        let new = new_op(rewriter, "t.br");
        let branch = rewriter.create(new)?;
        rewriter.set_operands(branch, &[], vec![irscope::ir::Successor { block: rest, operands: 0..0 }])
    };
    check(
        LOOP,
        Function("arith.mulf", split),
        expect![[r#"
        "func.func"() <{function_type = (index, f32) -> f32, sym_name = "f"}> ({
        ^bb0_(%n: index, %x: f32):
          %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
            %k = arith.addf %a, %a : f32
            scf.yield %k : f32
          }
          "t.br"()[^bb0] : () -> ()
        ^bb0:
          %1 = arith.mulf %r, %r : f32
          func.return %1 : f32
        }) : () -> ()
    "#]],
    );
}

#[test]
fn a_refused_change_takes_back_those_before_it() {
    let spoil = |rewriter: &mut Rewriter| {
        let root = rewriter.root();
        let copy = rewriter.clone_op(root, &mut Mapping::default(), true)?;
        let body = rewriter.ir.blocks_of(copy).next().unwrap();
        rewriter.erase_argument(rewriter.ir[body].args()[1])
    };
    check(
        LOOP,
        Function("scf.for", spoil),
        expect!["`` erases %2 while it is still operand 1 of arith.addf; the step is rolled back"],
    );
}
