namespace cf {
struct BranchOp {
  static auto __build(OpBuilder &builder, Location location, Block *destination, ValueRange operands = {}) { return __generated(builder, location, operands, destination); }
};
struct CondBranchOp {
  static auto __build(OpBuilder &builder, Location location, Value condition, Block *onTrue, ValueRange trueOperands, Block *onFalse, ValueRange falseOperands) {
    return __generated(builder, location, condition, trueOperands, falseOperands, onTrue, onFalse);
  }
  static auto __build(OpBuilder &builder, Location location, Value condition, Block *onTrue, Block *onFalse, ValueRange falseOperands = {}) {
    return __build(builder, location, condition, onTrue, ValueRange(), onFalse, falseOperands);
  }
};
} // namespace cf
