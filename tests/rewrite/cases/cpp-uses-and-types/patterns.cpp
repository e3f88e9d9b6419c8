#include "mlir/IR/PatternMatch.h"

using namespace mlir;

struct SinkCast : RewritePattern {
  SinkCast(MLIRContext *context) : RewritePattern(MatchAnyOpTypeTag(), 1, context) {}

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    if (op->getName().getDialectNamespace() != "math" || op->getNumOperands() != 1)
      return failure();
    auto widening = op->getOperand(0).getDefiningOp<tensor::CastOp>();
    if (!widening || !widening.getSource().getType().hasStaticShape())
      return failure();
    Value result = op->getResult(0);
    Type loose = result.getType();
    rewriter.modifyOpInPlace(op, [&] {
      op->setOperand(0, widening.getSource());
      result.setType(widening.getSource().getType());
    });
    rewriter.setInsertionPointAfter(op);
    auto back = rewriter.create<tensor::CastOp>(op->getLoc(), loose, result);
    rewriter.replaceUsesWithIf(result, back, [&](OpOperand &use) { return use.getOwner() != back; });
    return success();
  }
};

struct ConstantLast : OpTraitRewritePattern<OpTrait::IsCommutative> {
  using OpTraitRewritePattern::OpTraitRewritePattern;

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    Value lhs = op->getOperand(0), rhs = op->getOperand(1);
    if (!matchPattern(lhs, m_Constant()) || matchPattern(rhs, m_Constant()))
      return failure();
    rewriter.modifyOpInPlace(op, [&] { op->setOperands({rhs, lhs}); });
    return success();
  }
};

struct NeverRead : OpRewritePattern<memref::AllocOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(memref::AllocOp alloc, PatternRewriter &rewriter) const override {
    for (OpOperand &use : alloc->getUses()) {
      bool writes = isa<memref::StoreOp>(use.getOwner()) && use.getOperandNumber() == 1;
      if (!writes && !isa<memref::DeallocOp>(use.getOwner()))
        return failure();
    }
    for (Operation *user : llvm::make_early_inc_range(alloc->getUsers()))
      rewriter.eraseOp(user);
    rewriter.eraseOp(alloc);
    return success();
  }
};

void populatePatterns(RewritePatternSet &patterns) { patterns.add<SinkCast, ConstantLast, NeverRead>(patterns.getContext()); }
