#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;

struct Unroll : OpRewritePattern<scf::ForOp> {
  Unroll(MLIRContext *context, int64_t most) : OpRewritePattern(context, 2), most(most) {}

  LogicalResult matchAndRewrite(scf::ForOp loop, PatternRewriter &rewriter) const override {
    std::optional<int64_t> low = getConstantIntValue(loop.getLowerBound()), high = getConstantIntValue(loop.getUpperBound());
    if (!low || !high || !matchPattern(loop.getStep(), m_One()) || *high - *low > most)
      return rewriter.notifyMatchFailure(loop, "not a short loop");
    SmallVector<Value> carried(loop.getInitArgs());
    for (int64_t i = *low; i < *high; ++i) {
      IRMapping mapping;
      mapping.map(loop.getInductionVar(), arith::ConstantIndexOp::create(rewriter, loop.getLoc(), i));
      mapping.map(loop.getRegionIterArgs(), carried);
      for (Operation &op : loop.getBody()->without_terminator())
        rewriter.clone(op, mapping);
      carried = llvm::map_to_vector(loop.getBody()->getTerminator()->getOperands(),
                                    [&](Value value) { return mapping.lookupOrDefault(value); });
    }
    rewriter.replaceOp(loop, carried);
    return success();
  }

  int64_t most;
};

struct SwapBranches : OpRewritePattern<scf::IfOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(scf::IfOp op, PatternRewriter &rewriter) const override {
    auto negation = op.getCondition().getDefiningOp<arith::XOrIOp>();
    if (!negation || !matchPattern(negation.getRhs(), m_One()) || op.getElseRegion().empty())
      return failure();
    auto swapped = scf::IfOp::create(rewriter, op.getLoc(), op.getResultTypes(), negation.getLhs(), false, false);
    rewriter.inlineRegionBefore(op.getElseRegion(), swapped.getThenRegion(), swapped.getThenRegion().end());
    rewriter.inlineRegionBefore(op.getThenRegion(), swapped.getElseRegion(), swapped.getElseRegion().end());
    rewriter.replaceOp(op, swapped);
    return success();
  }
};

static LogicalResult hoistProduct(arith::MulIOp op, PatternRewriter &rewriter) {
  auto loop = op->getParentOfType<scf::ForOp>();
  if (!loop || llvm::any_of(op->getOperands(), [&](Value value) { return loop.getRegion().isAncestor(value.getParentRegion()); }))
    return failure();
  rewriter.moveOpBefore(op, loop);
  return success();
}

struct Hoist : OpRewritePattern<arith::MulIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::MulIOp op, PatternRewriter &rewriter) const override { return hoistProduct(op, rewriter); }
};

void populatePatterns(RewritePatternSet &patterns) {
  patterns.add<Unroll>(patterns.getContext(), 4).add<SwapBranches, Hoist>(patterns.getContext());
}
