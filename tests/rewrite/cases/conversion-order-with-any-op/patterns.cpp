// Beside patterns for any op, the first of equals is taken, and the higher benefit of the two kinds.
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

template <typename From, typename To> struct Swap : OpRewritePattern<From> {
  Swap(MLIRContext *context, unsigned benefit) : OpRewritePattern<From>(context, benefit, {To::getOperationName()}) {}
  LogicalResult matchAndRewrite(From op, PatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<To>(op, op.getLhs(), op.getRhs());
    return success();
  }
};

struct KeepLeft : RewritePattern {
  KeepLeft(MLIRContext *context, unsigned benefit) : RewritePattern(MatchAnyOpTypeTag(), benefit, context) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    if (!isa<arith::SubIOp, arith::MulIOp>(op))
      return failure();
    rewriter.replaceOp(op, op->getOperand(0));
    return success();
  }
};

LogicalResult runConversion(Operation *root) {
  MLIRContext *context = root->getContext();
  ConversionTarget target(*context);
  target.addLegalOp<arith::AndIOp, arith::OrIOp, arith::XOrIOp>();
  target.addIllegalOp<arith::SubIOp, arith::MulIOp>();
  RewritePatternSet patterns(context);
  patterns.add<Swap<arith::SubIOp, arith::AndIOp>, Swap<arith::SubIOp, arith::OrIOp>>(context, 1);
  patterns.add<Swap<arith::MulIOp, arith::XOrIOp>, Swap<arith::MulIOp, arith::OrIOp>>(context, 2);
  patterns.add<KeepLeft>(context, 2);
  return applyPartialConversion(root, target, std::move(patterns));
}
