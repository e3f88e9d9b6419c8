// The patterns of patterns.pdll, for what `generate --upstream` prints.
using namespace mlir;

static std::optional<APInt> constantOf(Value value) {
  APInt number;
  if (!matchPattern(value, m_ConstantInt(&number)))
    return std::nullopt;
  return number;
}

struct AddZero : OpRewritePattern<arith::AddIOp> {
  AddZero(MLIRContext *context) : OpRewritePattern(context, 2) {}
  LogicalResult matchAndRewrite(arith::AddIOp op, PatternRewriter &rewriter) const override {
    if (!matchPattern(op.getRhs(), m_Zero()))
      return failure();
    rewriter.replaceOp(op, op.getLhs());
    return success();
  }
};

struct MultiplyToShift : OpRewritePattern<arith::MulIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::MulIOp op, PatternRewriter &rewriter) const override {
    std::optional<APInt> factor = constantOf(op.getRhs());
    if (!factor || !factor->isPowerOf2())
      return rewriter.notifyMatchFailure(op, "not a power of two");
    Value amount = arith::ConstantOp::create(rewriter, op.getLoc(), rewriter.getIntegerAttr(op.getType(), factor->logBase2()));
    rewriter.replaceOpWithNewOp<arith::ShLIOp>(op, op.getLhs(), amount);
    return success();
  }
};

struct JoinConstants : OpRewritePattern<arith::AddIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::AddIOp op, PatternRewriter &rewriter) const override {
    auto inner = op.getLhs().getDefiningOp<arith::AddIOp>();
    if (!inner)
      return failure();
    std::optional<APInt> a = constantOf(inner.getRhs()), b = constantOf(op.getRhs());
    if (!a || !b)
      return failure();
    Value sum = arith::ConstantOp::create(rewriter, op.getLoc(), rewriter.getIntegerAttr(op.getType(), *a + *b));
    rewriter.replaceOpWithNewOp<arith::AddIOp>(op, inner.getLhs(), sum);
    return success();
  }
};

struct XorTwice : OpRewritePattern<arith::XOrIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::XOrIOp op, PatternRewriter &rewriter) const override {
    auto inner = op.getLhs().getDefiningOp<arith::XOrIOp>();
    if (!inner || inner.getRhs() != op.getRhs())
      return failure();
    rewriter.replaceOp(op, inner.getLhs());
    return success();
  }
};

struct AbsTwice : OpRewritePattern<math::AbsIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(math::AbsIOp op, PatternRewriter &rewriter) const override {
    auto inner = op.getOperand().getDefiningOp<math::AbsIOp>();
    if (!inner || !inner->hasOneUse())
      return failure();
    rewriter.replaceOp(op, inner);
    return success();
  }
};

void populatePatterns(RewritePatternSet &patterns) {
  patterns.add<AddZero, MultiplyToShift, JoinConstants, XorTwice, AbsTwice>(patterns.getContext());
}
