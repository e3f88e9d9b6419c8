#include "mlir/IR/PatternMatch.h"

using namespace mlir;

struct ForwardArgument : OpRewritePattern<func::CallOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(func::CallOp call, PatternRewriter &rewriter) const override {
    auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(call, call.getCalleeAttr());
    if (!callee || callee.isExternal() || !llvm::hasSingleElement(callee.front()))
      return failure();
    SmallVector<Value> results;
    for (Value returned : callee.front().getTerminator()->getOperands())
      results.push_back(call.getOperand(cast<BlockArgument>(returned).getArgNumber()));
    rewriter.replaceOp(call, results);
    return success();
  }
};

struct Negate : OpRewritePattern<arith::NegFOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(arith::NegFOp op, PatternRewriter &rewriter) const override {
    DenseFPElementsAttr values;
    if (!matchPattern(op.getOperand(), m_Constant(&values)))
      return failure();
    std::vector<float> negated;
    for (float value : values.getValues<float>())
      negated.push_back(-value);
    rewriter.replaceOpWithNewOp<arith::ConstantOp>(op, DenseElementsAttr::get(values.getType(), ArrayRef<float>(negated)));
    return success();
  }
};

struct Extract : OpRewritePattern<tensor::ExtractOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(tensor::ExtractOp op, PatternRewriter &rewriter) const override {
    DenseElementsAttr values;
    if (!matchPattern(op.getTensor(), m_Constant(&values)))
      return failure();
    uint64_t flat = 0;
    for (auto [index, size] : llvm::zip_equal(op.getIndices(), values.getType().getShape())) {
      APInt position;
      if (!matchPattern(index, m_ConstantInt(&position)))
        return failure();
      flat = flat * size + position.getZExtValue();
    }
    rewriter.replaceOpWithNewOp<arith::ConstantOp>(op, cast<TypedAttr>(values.getValues<Attribute>()[flat]));
    return success();
  }
};

template <typename Op, typename Combine> struct Compute : OpRewritePattern<Op> {
  using OpRewritePattern<Op>::OpRewritePattern;

  LogicalResult matchAndRewrite(Op op, PatternRewriter &rewriter) const override {
    DenseIntElementsAttr lhs, rhs;
    if (!matchPattern(op.getLhs(), m_Constant(&lhs)) || !matchPattern(op.getRhs(), m_Constant(&rhs)))
      return failure();
    SmallVector<APInt> results;
    for (auto [a, b] : llvm::zip(lhs.getValues<APInt>(), rhs.getValues<APInt>()))
      results.push_back(Combine()(a, b));
    rewriter.replaceOpWithNewOp<arith::ConstantOp>(op, DenseElementsAttr::get(lhs.getType(), results));
    return success();
  }
};

struct Times {
  APInt operator()(const APInt &a, const APInt &b) const { return a * b; }
};

void populatePatterns(RewritePatternSet &patterns) {
  patterns.add<ForwardArgument, Negate, Extract, Compute<arith::AddIOp, std::plus<APInt>>, Compute<arith::MulIOp, Times>>(
      patterns.getContext());
}
