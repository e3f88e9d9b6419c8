template <typename Op>
struct SinkCast : OpRewritePattern<Op> {
  using OpRewritePattern<Op>::OpRewritePattern;

  LogicalResult matchAndRewrite(Op op,
      PatternRewriter &rewriter) const override {
    auto cast = op.getOperand()
        .template getDefiningOp<tensor::CastOp>();
    if (!cast || !cast.getSource().getType().hasStaticShape())
      return failure();
    Value result = op.getResult();
    Type loose = result.getType();
    rewriter.modifyOpInPlace(op, [&] {
      op->setOperand(0, cast.getSource());
      result.setType(cast.getSource().getType());
    });
    rewriter.setInsertionPointAfter(op);
    auto back = tensor::CastOp::create(
        rewriter, op.getLoc(), loose, result);
    rewriter.replaceAllUsesExcept(result, back, back);
    return success();
  }
};

void populatePatterns(RewritePatternSet &patterns) {
  patterns.add<SinkCast<math::ExpOp>, SinkCast<math::SqrtOp>>(
      patterns.getContext());
}
