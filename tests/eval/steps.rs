//! Checking the steps of a run.

use irscope::patterns::{self, Source, Sources};

use super::*;

fn told(verdicts: &[(String, Verdict)]) -> Vec<String> {
    verdicts.iter().map(|(_, verdict)| words(verdict)).collect()
}

const DROP_ABS: &str = "Pattern => replace op<math.absi>(x: Value) with x;";

#[test]
fn every_pattern_of_the_libraries_is_checked_and_keeps_the_result() {
    for name in ["arith", "stablehlo", "tensorflow", "tflite"] {
        let library = load(&format!("static/patterns/{name}.pdll"));
        let verdicts = check_steps(&load(&format!("tests/rewrite/libraries/{name}.mlir")), &library);
        for (pattern, verdict) in &verdicts {
            assert!(verdict.counterexample().is_none(), "{pattern} of {name} {}", words(verdict));
        }
        for pattern in Patterns::compile(&library, &Dialects::bundled_for(&[&library])).all() {
            let own: Vec<_> = verdicts.iter().filter(|it| it.0 == pattern.name).cloned().collect();
            let is_tried =
                |it: &(_, Verdict)| matches!(it.1, Verdict::Same { inputs: 1.., .. } | Verdict::Rounding { .. });
            assert!(own.iter().any(is_tried), "{} of {name}: {:?}", pattern.name, told(&own));
        }
    }
}

#[test]
fn of_the_examples_only_those_that_are_meant_to_be_wrong_differ() {
    let index: Vec<serde_json::Value> = serde_json::from_str(&load("static/examples/index.json")).unwrap();
    let mut differing = Vec::new();
    for example in index.iter().filter(|example| example["patterns"].as_str().is_some_and(|it| it.ends_with(".pdll"))) {
        let file = |key: &str| load(&format!("static/{}", example[key].as_str().unwrap()));
        for (pattern, verdict) in check_steps(&file("ir"), &file("patterns")).into_iter().filter(|it| it.1.rank() > 0) {
            let line = format!("{}: {pattern} {}\n", example["name"].as_str().unwrap(), words(&verdict));
            differing.extend(Some(line).filter(|line| !differing.contains(line)));
        }
    }
    expect_test::expect![[r#"
        wrong-division: DivideToShift differs: %signed is 0 before and -1 after; %a = 0; %b = 1
        broken-type: DropRoundTrip differs: %3 is 109 before and -147 after; %y = -147
        tf-cast-chain-on-argument: MergeCasts differs: %2[1, 7] is 1 before and 255 after; %image = [[0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 255]]
        tf-call-then-dequantize: QuantizeCall not checked: func.call cannot be evaluated: the function that it calls has no body here
        tf-insert-dump: AddDump not checked: debug.dump cannot be evaluated: irscope does not know what it computes
        tf-read-only-resource: MarkReadOnly not checked: tf.ReadVariableOp cannot be evaluated: irscope does not know what it computes
    "#]].assert_eq(&differing.concat());
}

#[test]
fn a_step_is_checked_among_unknown_ops() {
    let source = r#"func.func @f(%a: !acme.thing) {
        %x = "acme.load"(%a) : (!acme.thing) -> i32
        %y = math.absi %x : i32
        "acme.store"(%y) : (i32) -> ()
        %z = "acme.twice"(%x) : (i32) -> i32
        "acme.store"(%z) : (i32) -> ()
        return
    }"#;
    let patterns = format!("{DROP_ABS} Pattern => replace op<acme.twice>(x: Value) with x;");
    assert_eq!(
        told(&check_steps(source, &patterns)),
        [
            "differs, assuming free inputs: %y is 1 before and -1 after; %x = -1",
            "not checked: acme.twice cannot be evaluated: irscope does not know what it computes",
        ]
    );
}

#[test]
fn a_counterexample_is_traced_to_the_arguments_or_marked() {
    let after = |producer: &str| {
        let source =
            format!("func.func @f(%a: i8) -> i32 {{\n{producer}\n%y = math.absi %x : i32\nreturn %y : i32\n}}");
        told(&check_steps(&source, DROP_ABS)).concat()
    };
    assert_eq!(after("%x = arith.extsi %a : i8 to i32"), "differs: %y is 1 before and -1 after; %a = -1");
    assert!(after("%x = arith.extui %a : i8 to i32").starts_with("differs, assuming free inputs"));
    let guarded = "%zero = arith.constant 0 : i8\n%ok = arith.cmpi sge, %a, %zero : i8\ncf.assert %ok, \"\"\n%x = arith.extsi %a : i8 to i32";
    assert!(after(guarded).starts_with("differs, assuming free inputs"));
}

#[test]
fn a_step_in_a_loop_is_reached_through_the_whole_function() {
    let source = "func.func @f(%a: i32, %n: index) -> i32 {
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index
        %r = scf.for %i = %zero to %n step %one iter_args(%x = %a) -> i32 {
          %y = math.absi %x : i32
          scf.yield %y : i32
        }
        return %r : i32
    }";
    assert_eq!(told(&check_steps(source, DROP_ABS)), ["differs: the result is 1 before and -1 after; %a = -1; %n = 1"]);
}

#[test]
fn a_step_that_touches_memory_is_checked_by_its_function() {
    let source = "func.func @f(%m: memref<i8>, %x: i8) {\nmemref.store %x, %m[] : memref<i8>\nreturn\n}";
    let verdicts = check_steps(source, "Pattern => erase op<memref.store>;");
    assert_eq!(told(&verdicts), ["differs: the memory of %m is 1 before and 0 after; %m = 0; %x = 1"]);
}

fn check_cpp(source: &str, code: &str) -> Vec<String> {
    let dialects = Dialects::bundled_for(&[source]);
    let patterns = patterns::load(&Sources::new(vec![Source::new("patterns.cpp", code.to_owned())]), &dialects);
    told(&check_with(source, patterns, &dialects))
}

#[test]
fn an_op_that_is_changed_in_place_is_compared_by_its_result() {
    let swap = |op: &str, class: &str| {
        let source = format!(
            "func.func @f(%x: i8) -> i8 {{\n%c = arith.constant 1 : i8\n%y = arith.{op} %c, %x : i8\nreturn %y : i8\n}}"
        );
        let code = format!(
            "struct Swap : OpRewritePattern<arith::{class}> {{
               using OpRewritePattern::OpRewritePattern;
               LogicalResult matchAndRewrite(arith::{class} op, PatternRewriter &rewriter) const override {{
                 Value lhs = op.getLhs(), rhs = op.getRhs();
                 if (!lhs.getDefiningOp()) return failure();
                 rewriter.modifyOpInPlace(op, [&] {{ op->setOperand(0, rhs); op->setOperand(1, lhs); }});
                 return success();
               }}
             }};"
        );
        check_cpp(&source, &code).concat()
    };
    assert_eq!(swap("addi", "AddIOp"), "no difference in all 256 inputs");
    assert_eq!(swap("subi", "SubIOp"), "differs: %y is 1 before and -1 after; %x = 0");
}

#[test]
fn the_steps_of_a_conversion_are_checked_before_its_commit() {
    let source =
        "func.func @f(%x: i4) -> i4 {\n%y = arith.subi %x, %x : i4\n%z = arith.subi %y, %x : i4\nreturn %z : i4\n}";
    let code = "struct Lower : OpConversionPattern<arith::SubIOp> {
          using OpConversionPattern::OpConversionPattern;
          LogicalResult matchAndRewrite(arith::SubIOp op, OpAdaptor adaptor, ConversionPatternRewriter &rewriter) const override {
            rewriter.replaceOpWithNewOp<arith::XOrIOp>(op, adaptor.getLhs(), adaptor.getRhs());
            return success();
          }
        };
        struct Pass : PassWrapper<Pass, OperationPass<>> {
          void runOnOperation() override {
            ConversionTarget target(getContext());
            target.addIllegalOp<arith::SubIOp>();
            target.addLegalOp<arith::XOrIOp>();
            RewritePatternSet patterns(&getContext());
            patterns.add<Lower>(&getContext());
            if (failed(applyPartialConversion(getOperation(), target, std::move(patterns)))) signalPassFailure();
          }
        };";
    assert_eq!(
        check_cpp(source, code),
        [
            "no difference in all 16 inputs",
            "differs, assuming free inputs: %z is -1 before and 1 after; %y = 0; %x = 1",
            "differs: %z is -1 before and 1 after; %x = 1",
        ]
    );
}
