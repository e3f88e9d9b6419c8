//! `--fold`

use expect_test::expect;

use super::*;

/// What is left of `body`, without its function. Its results are kept alive by `t.use`.
fn folded(body: &str) -> String {
    let source = format!("func.func @f(%x: tensor<2xf32>, %n: i32, %d: tensor<?xf32>) {{\n{body}\nreturn\n}}");
    let dialects = Dialects::bundled_for(&[&source, "arith."]);
    let mut ir = read_with(&source, &dialects);
    let mut options = Options::default();
    options.fold = true;
    let mut timeline = Timeline::new(&mut ir, &dialects, Patterns::compile("", &dialects).into(), options);
    while timeline.step(&mut ir) {}
    let user = ir.all_ops().find(|&op| ir.op_name(op) == "t.use").unwrap();
    let describe = |value| match irscope::ir::Value::defining_op(&ir[value]) {
        Some(op) => format!(
            "{} {}",
            ir.op_name(op),
            ir.attr(op, "value").map(|it| ir.context.attr_text(it)).unwrap_or_default()
        ),
        None => ir.value_name(value).unwrap(),
    };
    ir[user].operands().map(|value| describe(value).trim().to_owned() + "\n").collect()
}

#[test]
fn each_dialect_makes_its_own_constant() {
    let body = r#"
        %c = arith.constant dense<[1.0, -2.0]> : tensor<2xf32>
        %0 = "tf.Neg"(%c) : (tensor<2xf32>) -> tensor<2xf32>
        %1 = "tfl.add"(%c, %c) {fused_activation_function = "RELU"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
        %2 = stablehlo.abs %c : tensor<2xf32>
        %3 = "tf.Shape"(%x) : (tensor<2xf32>) -> tensor<1xi32>
        %4:2 = "tf.Unpack"(%c) {axis = 0 : i64} : (tensor<2xf32>) -> (tensor<f32>, tensor<f32>)
        t.use %0, %1, %2, %3, %4#1"#;
    expect![[r#"
        tf.Const dense<[-1.000000e+00, 2.000000e+00]> : tensor<2xf32>
        arith.constant dense<[2.000000e+00, 0.000000e+00]> : tensor<2xf32>
        stablehlo.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
        tf.Const dense<2> : tensor<1xi32>
        tf.Const dense<-2.000000e+00> : tensor<f32>
    "#]]
    .assert_eq(&folded(body));
}

#[test]
fn what_is_large_quantized_poison_or_undefined_stays() {
    let body = r#"
        %c = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
        %s = stablehlo.constant dense<1.0> : tensor<f32>
        %0 = stablehlo.broadcast_in_dim %c, dims = [1] : (tensor<2xf32>) -> tensor<1000x2xf32>
        %1 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<1000x2xf32>
        %2 = stablehlo.uniform_quantize %c : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
        %most = arith.constant 127 : i8
        %zero = arith.constant 0 : i8
        %3 = arith.addi %most, %most overflow<nsw> : i8
        %4 = arith.divui %most, %zero : i8
        %5 = "tf.Shape"(%d) : (tensor<?xf32>) -> tensor<1xi32>
        %6 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
        t.use %0, %1, %2, %3, %4, %5, %6"#;
    expect![[r#"
        stablehlo.broadcast_in_dim
        stablehlo.constant dense<1.000000e+00> : tensor<1000x2xf32>
        stablehlo.uniform_quantize
        arith.addi
        arith.divui
        tf.Shape
        tf.Neg
    "#]]
    .assert_eq(&folded(body));
}

#[test]
fn an_op_that_changes_nothing_gives_way_to_its_operand() {
    let body = r#"
        %zero = arith.constant 0 : i32
        %zeros = arith.constant dense<0.0> : tensor<2xf32>
        %ones = arith.constant dense<1.0> : tensor<2xf32>
        %0 = arith.addi %n, %zero : i32
        %1 = stablehlo.reshape %x : (tensor<2xf32>) -> tensor<2xf32>
        %2 = "tf.Mul"(%x, %ones) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
        %3 = "tf.AddV2"(%x, %zeros) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
        %4 = "tf.Mul"(%d, %ones) : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
        %5 = "tfl.mul"(%x, %ones) {fused_activation_function = "RELU"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
        t.use %0, %1, %2, %3, %4, %5"#;
    assert_eq!(folded(body), "%n\n%x\n%x\ntf.AddV2\ntf.Mul\ntfl.mul\n");
}

#[test]
fn an_op_that_does_nothing_stays_for_its_sharding() {
    let body = r#"
        %0 = stablehlo.reshape %x : (tensor<2xf32>) -> tensor<2xf32>
        %1 = stablehlo.reshape %x {mhlo.sharding = "{replicated}"} : (tensor<2xf32>) -> tensor<2xf32>
        t.use %0, %1"#;
    assert_eq!(folded(body), "%x\nstablehlo.reshape\n");
}
