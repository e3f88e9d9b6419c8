#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

template <typename Op> struct Narrow : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;

  LogicalResult matchAndRewrite(Op op, typename Op::Adaptor adaptor, ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<Op>(op, adaptor.getLhs(), adaptor.getRhs());
    return success();
  }
};

struct NarrowConstant : OpConversionPattern<arith::ConstantOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(arith::ConstantOp op, OpAdaptor, ConversionPatternRewriter &rewriter) const override {
    Type type = getTypeConverter()->convertType(op.getType());
    double value = cast<FloatAttr>(op.getValue()).getValueAsDouble();
    rewriter.replaceOpWithNewOp<arith::ConstantOp>(op, rewriter.getFloatAttr(type, value));
    return success();
  }
};

LogicalResult runConversion(Operation *module) {
  MLIRContext *context = module->getContext();
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  converter.addConversion([](Float64Type type) -> Type { return Float32Type::get(type.getContext()); });
  converter.addSourceMaterialization([](OpBuilder &builder, Type type, ValueRange inputs, Location loc) -> Value {
    return arith::ExtFOp::create(builder, loc, type, inputs[0]);
  });
  converter.addTargetMaterialization([](OpBuilder &builder, Type type, ValueRange inputs, Location loc) -> Value {
    return arith::TruncFOp::create(builder, loc, type, inputs[0]);
  });

  ConversionTarget target(*context);
  target.addDynamicallyLegalDialect<arith::ArithDialect, func::FuncDialect>([&](Operation *op) { return converter.isLegal(op); });
  target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) { return converter.isSignatureLegal(op.getFunctionType()); });
  target.addLegalOp<arith::ExtFOp, arith::TruncFOp>();

  RewritePatternSet patterns(context);
  patterns.add<Narrow<arith::AddFOp>, Narrow<arith::MulFOp>, NarrowConstant>(converter, context);
  populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns, converter);
  populateCallOpTypeConversionPattern(patterns, converter);
  populateReturnOpTypeConversionPattern(patterns, converter);
  return applyPartialConversion(module, target, std::move(patterns));
}
