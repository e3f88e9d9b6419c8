namespace arith {
struct ConstantOp {
  static bool isBuildableWith(Attribute value, Type type) {
    bool isSigned = isa<IntegerType>(type) && !type.isSignlessInteger();
    return isa<IntegerAttr, FloatAttr, ElementsAttr>(value) && cast<TypedAttr>(value).getType() == type && !isSigned;
  }
  static ConstantOp materialize(OpBuilder &builder, Attribute value, Type type, Location location) {
    return isBuildableWith(value, type) ? create(builder, location, value) : ConstantOp();
  }
};
struct ConstantIndexOp : ConstantOp {
  static bool classof(OpState op) { return isa<ConstantOp>(op) && op.getType().isIndex(); }
  static auto __build(OpBuilder &builder, Location location, int64_t value) { return __generated(builder, location, builder.getIndexAttr(value)); }
  int64_t value() { return cast<IntegerAttr>(getValue()).getInt(); }
};
struct ConstantIntOp : ConstantOp {
  static bool classof(OpState op) { return isa<ConstantOp>(op) && op.getType().isSignlessInteger(); }
  static auto __build(OpBuilder &builder, Location location, Type type, auto value) { return __generated(builder, location, IntegerAttr::get(type, value)); }
  static auto __build(OpBuilder &builder, Location location, int64_t value, Type type) { return __build(builder, location, type, value); }
  static auto __build(OpBuilder &builder, Location location, int64_t value, unsigned width) { return __build(builder, location, builder.getIntegerType(width), value); }
  int64_t value() { return cast<IntegerAttr>(getValue()).getInt(); }
};
struct ConstantFloatOp : ConstantOp {
  static bool classof(OpState op) { return isa<ConstantOp>(op) && op.getType().isFloat(); }
  static auto __build(OpBuilder &builder, Location location, Type type, APFloat value) { return __generated(builder, location, FloatAttr::get(type, value)); }
  static auto __build(OpBuilder &builder, Location location, APFloat value, Type type) { return __build(builder, location, type, value); }
  APFloat value() { return cast<FloatAttr>(getValue()).getValue(); }
};
CmpIPredicate invertPredicate(CmpIPredicate predicate) {
  int inverse[] = {1, 0, 5, 4, 3, 2, 9, 8, 7, 6};
  return CmpIPredicate(inverse[int(predicate)]);
}
} // namespace arith

Value getValueOrCreateConstantIndexOp(OpBuilder &builder, Location location, OpFoldResult either) {
  if (isa<Value>(either)) return cast<Value>(either);
  return arith::ConstantIndexOp::create(builder, location, *getConstantIntValue(either));
}
