// Which of several patterns a conversion takes.
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

template <typename From, typename To> struct Swap : OpRewritePattern<From> {
  Swap(MLIRContext *context, unsigned benefit) : OpRewritePattern<From>(context, benefit, {To::getOperationName()}) {}
  LogicalResult matchAndRewrite(From op, PatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<To>(op, op.getLhs(), op.getRhs());
    return success();
  }
};

LogicalResult runConversion(Operation *root) {
  MLIRContext *context = root->getContext();
  ConversionTarget target(*context);
  target.addLegalOp<arith::AndIOp, arith::OrIOp, arith::XOrIOp>();
  target.addIllegalOp<arith::SubIOp, arith::MulIOp, arith::RemSIOp>();
  RewritePatternSet patterns(context);
  // Of equals, the last.
  patterns.add<Swap<arith::SubIOp, arith::AndIOp>, Swap<arith::SubIOp, arith::OrIOp>>(context, 1);
  // The shorter way, whatever the benefit.
  patterns.add<Swap<arith::MulIOp, arith::XOrIOp>>(context, 1);
  patterns.add<Swap<arith::MulIOp, arith::SubIOp>>(context, 5);
  // Of equally long ways, the higher benefit.
  patterns.add<Swap<arith::RemSIOp, arith::AndIOp>>(context, 2);
  patterns.add<Swap<arith::RemSIOp, arith::XOrIOp>>(context, 1);
  return applyPartialConversion(root, target, std::move(patterns));
}
