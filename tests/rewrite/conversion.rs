//! Dialect conversion: illegal ops, and how it fails. `conformance` has the results.

use expect_test::expect;
use irscope::rewrite::EndKind;

use super::*;

const SOURCE: &str = "func.func @f(%x: f32, %y: f64) -> (f32, f64) {
  %0 = math.absf %x : f32
  %1 = math.absf %y : f64
  return %0, %1 : f32, f64
}";

const PATTERN: &str = r#"
struct Lower : OpConversionPattern<math::AbsFOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult matchAndRewrite(math::AbsFOp op, OpAdaptor adaptor, ConversionPatternRewriter &rewriter) const override {
    if (!op.getType().isF32())
      return rewriter.notifyMatchFailure(op, "only f32");
    Value negated = arith::NegFOp::create(rewriter, op.getLoc(), adaptor.getOperand());
    rewriter.replaceOpWithNewOp<arith::MaximumFOp>(op, adaptor.getOperand(), negated);
    return success();
  }
};"#;

fn with_target(setup: &str) -> String {
    format!(
        "{PATTERN}\nLogicalResult convert(Operation *module) {{
           ConversionTarget target(*module->getContext());
           TypeConverter converter;
           converter.addConversion([](Type type) {{ return type; }});
           {setup}
           RewritePatternSet patterns(module->getContext());
           patterns.add<Lower>(converter, module->getContext());
           return applyPartialConversion(module, target, std::move(patterns));
         }}"
    )
}

fn illegal_lines(run: &mut Run) -> Vec<u32> {
    let ops = run.timeline.illegal_ops(&mut run.ir);
    ops.into_iter().filter_map(|op| line_of(SOURCE, &run.ir, op)).collect()
}

#[test]
fn without_a_target_the_ops_with_a_pattern_are_illegal() {
    let mut run = Run::new(SOURCE, PATTERN);
    assert_eq!(illegal_lines(&mut run), [2, 3]);
    let notes =
        |run: &Run| run.timeline.patterns().diagnostics().iter().map(|it| it.message.clone()).collect::<Vec<_>>();
    assert_eq!(notes(&run), ["this file makes no `TypeConverter`, so its patterns get one that changes no type"]);
    assert!(notes(&Run::new(SOURCE, &with_target(""))).is_empty());
    assert!(run.step());
    assert_eq!(illegal_lines(&mut run), [3]);
}

#[test]
fn a_failure_says_which_patterns_were_tried_and_why_each_failed() {
    let end_of = |setup: &str| {
        let run = Run::new(SOURCE, &with_target(setup)).finished();
        let end = run.timeline.end().unwrap();
        assert_eq!(end.kind, EndKind::Illegal);
        format!("line {:?}: {}\n", end.op.and_then(|op| line_of(SOURCE, &run.ir, op)), end.message)
    };
    let setups = [
        "target.addIllegalDialect<math::MathDialect>(); target.addLegalDialect<arith::ArithDialect>();",
        "target.addIllegalDialect<math::MathDialect>(); target.addLegalOp<arith::MaximumFOp>();",
    ];
    expect![[r#"
        line Some(3): failed to legalize operation 'math.absf'
          `Lower` does not match: only f32 (`op.getType().isF32()` is false)
        line Some(2): failed to legalize operation 'math.absf'
          `Lower` matches, but leaves 'arith.negf', which cannot be legalized
    "#]]
    .assert_eq(&setups.map(end_of).concat());
}

#[test]
fn a_partial_conversion_leaves_what_is_not_illegal() {
    let run = Run::new(SOURCE, &with_target("target.addLegalDialect<arith::ArithDialect>();")).finished();
    assert_eq!(run.timeline.end().unwrap().kind, EndKind::Done);
    expect![[r#"
        func.func @f(%x: f32, %y: f64) -> (f32, f64) {
          %2 = arith.negf %x : f32
          %3 = arith.maximumf %x, %2 : f32
          %1 = math.absf %y : f64
          return %3, %1 : f32, f64
        }"#]]
    .assert_eq(&run.text());
}

#[test]
fn one_type_to_several_is_refused_in_words() {
    let setup = "target.addLegalDialect<arith::ArithDialect>();
        converter.addConversion([](FloatType type, SmallVectorImpl<Type> &types) { types.append(2, type); return success(); });";
    let run = Run::new(SOURCE, &with_target(setup)).finished();
    assert_eq!(run.text(), SOURCE);
    expect!["converts one type to several or to none, which irscope does not do"]
        .assert_eq(&run.timeline.skipped()[0].reason);
}

#[test]
fn a_target_that_cannot_run_is_named_with_what_was_assumed() {
    let setup = "target.addDynamicallyLegalDialect<arith::ArithDialect>([](Operation *op) { return isOnDevice(op); });";
    let run = Run::new(SOURCE, &with_target(setup)).finished();
    assert!(run.text().contains("arith.maximumf"));
    let message = &run.timeline.assumption().unwrap().message;
    assert!(message.contains("needs `isOnDevice`") && message.contains("taken to be legal"), "{message}");
}

#[test]
fn a_lack_at_an_op_that_is_rolled_back_is_told_at_the_op_of_the_input() {
    let lacking = "struct Negate : OpConversionPattern<arith::NegFOp> {
        using OpConversionPattern::OpConversionPattern;
        LogicalResult matchAndRewrite(arith::NegFOp op, OpAdaptor adaptor, ConversionPatternRewriter &rewriter) const override {
          op.getResult().dropAllUses();
          return success();
        }
      };";
    let pass = with_target("target.addIllegalOp<math::AbsFOp, arith::NegFOp>();").replace("<Lower>", "<Lower, Negate>");
    let run = Run::new(SOURCE, &format!("{lacking}\n{pass}")).finished();
    let lines: Vec<_> = run.timeline.skipped().iter().map(|it| line_of(SOURCE, &run.ir, it.op)).collect();
    assert_eq!(lines, [Some(2)]);
}
