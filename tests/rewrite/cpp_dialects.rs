//! What C++ patterns get of a dialect: its classes, accessors and builders, from tables or pasted.

use super::cpp::{SOURCE, answer};

#[test]
fn effects_are_those_that_ods_declares_or_else_not_known() {
    let store = "func.func @f(%m: memref<f32>, %x: f32) {\n memref.store %x, %m[] : memref<f32>\n return\n}";
    let check = "auto effects = dyn_cast<MemoryEffectOpInterface>(op.getOperation()); bool holds = effects && !effects.hasNoEffect();";
    assert_eq!(answer(store, "memref::StoreOp", "", check), "true");
    let call = "func.func @f(%a: tensor<f32>) {\n %0 = stablehlo.custom_call @g(%a) : (tensor<f32>) -> tensor<f32>\n return\n}";
    for check in ["bool holds = isMemoryEffectFree(op);", "bool holds = isOpTriviallyDead(op);"] {
        let said = answer(call, "stablehlo::CustomCallOp", "", check);
        assert_eq!(said, "asks for the effects of stablehlo.custom_call, which only its dialect's C++ knows");
    }
}

#[test]
fn a_zero_that_a_printer_leaves_out_is_read_and_made() {
    let source = "func.func @f(%a: tensor<4x2xf32>, %i: tensor<1xi32>) -> tensor<2xf32> {
      %0 = \"stablehlo.gather\"(%a, %i) {slice_sizes = array<i64: 1, 2>, dimension_numbers =
        #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0]>} : (tensor<4x2xf32>, tensor<1xi32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }";
    let check = "auto made = stablehlo::GatherDimensionNumbersAttr::get(op.getContext(), {0}, {0}, {}, {}, {0}, 0);
        bool holds = op.getDimensionNumbers().getIndexVectorDim() == 0 && op.getDimensionNumbers() == made;";
    assert_eq!(answer(source, "stablehlo::GatherOp", "", check), "true");
}

#[test]
fn dialects_have_the_classes_that_their_headers_declare() {
    for (class, name) in [
        ("stablehlo::StablehloDialect", "stablehlo"),
        ("mhlo::MhloDialect", "mhlo"),
        ("TFL::TFLDialect", "tfl"),
        ("TFL::TensorFlowLiteDialect", "tfl"),
        ("tf_device::TensorFlowDeviceDialect", "tf_device"),
    ] {
        let check = format!("bool holds = {class}::getDialectNamespace() == \"{name}\";");
        assert_eq!(answer(SOURCE, "arith::AndIOp", "", &check), "true", "{class}");
    }
}

#[test]
fn a_member_that_a_dialect_writes_by_hand_can_be_pasted() {
    let member = "Value arith::AndIOp::getMask() { return getRhs(); }";
    assert_eq!(answer(SOURCE, "arith::AndIOp", member, "bool holds = op.getMask() == op.getRhs();"), "true");
}

#[test]
fn derived_attributes_count_a_group_or_give_its_element_type() {
    let source = r#"func.func @f(%x: tensor<2xi8>) {
      %0 = "tf.Pack"(%x, %x, %x) {axis = 0 : i64} : (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) -> tensor<3x2xi8>
      %1 = "tf.Cast"(%0) : (tensor<3x2xi8>) -> tensor<3x2xf32>
      "test.keep"(%1) : (tensor<3x2xf32>) -> ()
      return
    }"#;
    assert_eq!(answer(source, "TF::PackOp", "", "bool holds = op.getN() == 3 && op.getT().isInteger(8);"), "true");
    assert_eq!(
        answer(source, "TF::CastOp", "", "bool holds = op.getDstT().isF32() && op.getSrcT().isInteger(8);"),
        "true"
    );
}

const ABS: &str = "func.func @f(%x: tensor<2xi8>) -> tensor<2xi8> {
  %0 = stablehlo.abs %x : tensor<2xi8>
  return %0 : tensor<2xi8>
}";

/// Whether the op that `made` builds at the `stablehlo.abs` has that result type and those attributes: see [`answer`].
fn built(helpers: &str, made: &str, wanted: &str) -> String {
    let check = format!(
        "Operation *made = {made};
         bool holds = llvm::formatv(\"{{0}} {{1}}\", made->getResult(0).getType(), made->getAttrDictionary()).str() == \"{wanted}\";"
    );
    answer(ABS, "stablehlo::AbsOp", helpers, &check)
}

#[test]
fn a_conversion_is_built_from_an_element_type() {
    let made = "stablehlo::ConvertOp::create(rewriter, op.getLoc(), op.getOperand(), rewriter.getF32Type())";
    assert_eq!(built("", made, "tensor<2xf32> {}"), "true");
}

#[test]
fn a_builder_that_a_dialect_writes_by_hand_can_be_pasted() {
    let made = "rewriter.create<stablehlo::ReshapeOp>(op.getLoc(), op.getOperand(), 2)";
    assert!(
        built("", made, "").contains("needs a builder stablehlo::ReshapeOp(Value, int32_t)"),
        "{}",
        built("", made, "")
    );
    let builder = |body: &str| {
        format!(
            "void stablehlo::ReshapeOp::build(OpBuilder &builder, OperationState &state, Value input, int64_t rows) {{
               Type type = RankedTensorType::get({{rows, 1}}, getElementTypeOrSelf(input));
               state.addAttribute(\"rows\", builder.getI64IntegerAttr(rows));
               {body}
             }}"
        )
    };
    for body in ["build(builder, state, type, input);", "state.addOperands(input); state.addTypes(type);"] {
        assert_eq!(built(&builder(body), made, "tensor<2x1xi8> {rows = 2 : i64}"), "true", "{body}");
    }
}

#[test]
fn the_default_accuracy_is_made() {
    let check = "auto mode = stablehlo::ResultAccuracyModeAttr::get(op.getContext(), stablehlo::ResultAccuracyMode::DEFAULT);
        auto made = stablehlo::ResultAccuracyAttr::get(op.getContext(), APFloat(0.0), APFloat(0.0), 0, mode);
        bool holds = llvm::formatv(\"{0}\", made).str() == \"#stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>\";";
    assert_eq!(answer(ABS, "stablehlo::AbsOp", "", check), "true");
}

#[test]
fn extents_and_dequantized_tensors_get_their_types() {
    let extents = "shape::ShapeOfOp::create(rewriter, op.getLoc(), op.getOperand())";
    assert_eq!(built("", extents, "tensor<1xindex> {}"), "true");
    let floats = "rewriter.create<stablehlo::UniformDequantizeOp>(op.getLoc(), rewriter.create<stablehlo::BitcastConvertOp>(op.getLoc(),
        RankedTensorType::get({2}, quant::UniformQuantizedType::get(1, rewriter.getI8Type(), rewriter.getF16Type(), 0.5, 0, -128, 127)), op.getOperand()))";
    assert_eq!(built("", floats, "tensor<2xf16> {}"), "true");
}
