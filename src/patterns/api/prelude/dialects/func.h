namespace func {
struct FuncOp {
  static auto __build(OpBuilder &builder, Location location, StringRef name, FunctionType type, ArrayRef<NamedAttribute> attrs = {}) {
    auto op = __generated(builder, location, name, type);
    for (NamedAttribute attr : attrs) op->setAttr(attr.getName(), attr.getValue());
    return op;
  }
};
struct CallOp {
  static auto __build(OpBuilder &builder, Location location, FuncOp callee, ValueRange operands = {}) {
    return __generated(builder, location, callee.getResultTypes(), callee.getName(), operands);
  }
  static auto __build(OpBuilder &builder, Location location, StringRef callee, TypeRange results, ValueRange operands = {}) {
    return __generated(builder, location, results, callee, operands);
  }
  static auto __build(OpBuilder &builder, Location location, SymbolRefAttr callee, TypeRange results, ValueRange operands = {}) {
    return __generated(builder, location, results, callee, operands);
  }
  ValueRange getArgOperands() { return (*this)->getOperands(); }
  FunctionType getCalleeType() { return FunctionType::get(getContext(), getOperandTypes(), getResultTypes()); }
};
} // namespace func

struct CallSignatureConversion : OpConversionPattern<func::CallOp> {
  LogicalResult matchAndRewrite(func::CallOp op, OpAdaptor adaptor, ConversionPatternRewriter &rewriter) {
    SmallVector<Type> types;
    if (failed(typeConverter->convertTypes(op.getResultTypes(), types))) return rewriter.notifyMatchFailure(op, "the type converter cannot convert the results");
    rewriter.replaceOpWithNewOp<func::CallOp>(op, op.getCallee(), types, adaptor.getOperands());
    return success();
  }
};
void populateCallOpTypeConversionPattern(RewritePatternSet &patterns, const TypeConverter &converter, PatternBenefit benefit = 1) {
  patterns.add<CallSignatureConversion>(converter, __context(), benefit);
}
void populateReturnOpTypeConversionPattern(RewritePatternSet &patterns, const TypeConverter &converter, PatternBenefit benefit = 1) {
  patterns.add<OperandConversion>(converter, "func.return", benefit, __context());
}
bool isLegalForReturnOpTypeConversionPattern(Operation *op, const TypeConverter &converter, bool isAlwaysLegal = false) {
  return isa<func::ReturnOp>(op) && !isAlwaysLegal ? converter.isLegal(op) : op->hasTrait<OpTrait::ReturnLike>();
}
