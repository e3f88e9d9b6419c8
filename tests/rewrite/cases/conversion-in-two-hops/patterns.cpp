#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

// Its result is illegal and has no pattern, so the driver takes it back and tries the next.
struct RsqrtByPower : OpRewritePattern<math::RsqrtOp> {
  RsqrtByPower(MLIRContext *context) : OpRewritePattern(context, 5) {}

  LogicalResult matchAndRewrite(math::RsqrtOp op, PatternRewriter &rewriter) const override {
    Value exponent = arith::ConstantOp::create(rewriter, op.getLoc(), rewriter.getF32FloatAttr(-0.5));
    rewriter.replaceOpWithNewOp<math::PowFOp>(op, op.getOperand(), exponent);
    return success();
  }
};

struct RsqrtByRoot : OpConversionPattern<math::RsqrtOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(math::RsqrtOp op, OpAdaptor adaptor, ConversionPatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
    Value one = arith::ConstantOp::create(builder, builder.getF32FloatAttr(1));
    Value root = math::SqrtOp::create(builder, adaptor.getOperand());
    rewriter.replaceOp(op, arith::DivFOp::create(builder, one, root));
    return success();
  }
};

struct RootByCall : OpConversionPattern<math::SqrtOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(math::SqrtOp op, OpAdaptor adaptor, ConversionPatternRewriter &rewriter) const override {
    auto module = op->getParentOfType<ModuleOp>();
    auto callee = module.lookupSymbol<func::FuncOp>("sqrtf");
    if (!callee) {
      OpBuilder::InsertionGuard guard(rewriter);
      rewriter.setInsertionPointToStart(module.getBody());
      callee = func::FuncOp::create(rewriter, op.getLoc(), "sqrtf", rewriter.getFunctionType(op.getType(), op.getType()));
      callee.setPrivate();
    }
    rewriter.replaceOpWithNewOp<func::CallOp>(op, callee, adaptor.getOperands());
    return success();
  }
};

struct SplitFma : OpConversionPattern<math::FmaOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(math::FmaOp op, OpAdaptor adaptor, ConversionPatternRewriter &rewriter) const override {
    Value product = arith::MulFOp::create(rewriter, op.getLoc(), adaptor.getA(), adaptor.getB());
    rewriter.replaceOpWithNewOp<arith::AddFOp>(op, product, adaptor.getC());
    return success();
  }
};

LogicalResult runConversion(Operation *module) {
  ConversionTarget target(*module->getContext());
  target.addLegalDialect<arith::ArithDialect, func::FuncDialect>();
  target.addLegalOp<ModuleOp, math::TanhOp>();
  target.addIllegalDialect<math::MathDialect>();
  RewritePatternSet patterns(module->getContext());
  patterns.add<RsqrtByPower, RsqrtByRoot, RootByCall, SplitFma>(module->getContext());
  return applyFullConversion(module, target, std::move(patterns));
}
