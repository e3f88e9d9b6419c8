template <typename Op>
struct InSingle : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;

  LogicalResult matchAndRewrite(Op op,
      typename Op::Adaptor adaptor,
      ConversionPatternRewriter &rewriter) const override {
    if (!op.getType().isF16())
      return rewriter.notifyMatchFailure(op, "not f16");
    Location loc = op.getLoc();
    SmallVector<Value> wide;
    for (Value operand : adaptor.getOperands())
      wide.push_back(arith::ExtFOp::create(
          rewriter, loc, rewriter.getF32Type(), operand));
    Value result = Op::create(rewriter, loc, wide);
    rewriter.replaceOpWithNewOp<arith::TruncFOp>(
        op, op.getType(), result);
    return success();
  }
};

// Take a pattern out, to see "failed to legalize".
LogicalResult runConversion(Operation *module) {
  MLIRContext *context = module->getContext();
  ConversionTarget target(*context);
  target.addLegalOp<arith::ExtFOp, arith::TruncFOp>();
  target.addDynamicallyLegalOp<arith::MulFOp, arith::NegFOp>(
      [](Operation *op) {
        return !op->getResult(0).getType().isF16();
      });
  RewritePatternSet patterns(context);
  patterns.add<InSingle<arith::MulFOp>>(context);
  patterns.add<InSingle<arith::NegFOp>>(context);
  return applyPartialConversion(module, target,
                                std::move(patterns));
}
