// The driver's default order, which each op shows by its number. A pattern for a trait ranks with those for one op.
using namespace mlir;

static LogicalResult number(Operation *op, PatternRewriter &rewriter, StringRef by) {
  if (op->hasAttr("test.turn"))
    return failure();
  int turn = 0;
  op->getParentOfType<ModuleOp>()->walk([&](Operation *other) { turn += other->hasAttr("test.turn"); });
  rewriter.modifyOpInPlace(op, [&] {
    op->setAttr("test.turn", rewriter.getI32IntegerAttr(turn));
    op->setAttr("test.by", rewriter.getStringAttr(by));
  });
  return success();
}

struct Any : RewritePattern {
  Any(MLIRContext *context) : RewritePattern(MatchAnyOpTypeTag(), 1, context) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override { return number(op, rewriter, "any"); }
};

struct Commutative : OpTraitRewritePattern<OpTrait::IsCommutative> {
  using OpTraitRewritePattern::OpTraitRewritePattern;
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override { return number(op, rewriter, "trait"); }
};

struct Sum : OpRewritePattern<arith::AddIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::AddIOp op, PatternRewriter &rewriter) const override { return number(op, rewriter, "op"); }
};

LogicalResult runConversion(Operation *root) {
  RewritePatternSet patterns(root->getContext());
  patterns.add<Any, Commutative, Sum>(root->getContext());
  return applyPatternsGreedily(root, std::move(patterns));
}
