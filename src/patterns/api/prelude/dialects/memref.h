namespace memref {
struct DimOp {
  static auto __build(OpBuilder &builder, Location location, Value source, int64_t index) {
    Value position = builder.__create(location, "arith.constant", {}, builder.getIndexType(), builder.getNamedAttr("value", builder.getIndexAttr(index)), {}, 0)->getResult(0);
    return __generated(builder, location, source, position);
  }
  optional<int64_t> getConstantIndex() { return getConstantIntValue(getIndex()); }
};
struct AllocOp {
  static auto __build(OpBuilder &builder, Location location, Type type, ValueRange sizes, IntegerAttr alignment) { return __generated(builder, location, type, sizes, ValueRange(), alignment); }
};
struct AllocaOp {
  static auto __build(OpBuilder &builder, Location location, Type type, ValueRange sizes, IntegerAttr alignment) { return __generated(builder, location, type, sizes, ValueRange(), alignment); }
};
struct LoadOp {
  Value getMemRef() { return getMemref(); }
  MemRefType getMemRefType() { return getMemref().getType(); }
};
struct StoreOp {
  Value getMemRef() { return getMemref(); }
  MemRefType getMemRefType() { return getMemref().getType(); }
  Value getValueToStore() { return getOperand(0); }
};
} // namespace memref
