using namespace mlir;

static APInt numberIn(Attribute attr) {
  if (auto splat = dyn_cast<SplatElementsAttr>(attr))
    return splat.getSplatValue<APInt>();
  return cast<IntegerAttr>(attr).getValue();
}

static Value buildMask(OpBuilder &builder, Location loc, Attribute divisor, Type type) {
  APInt mask = numberIn(divisor) - 1;
  TypedAttr value;
  if (auto shaped = dyn_cast<ShapedType>(type))
    value = DenseElementsAttr::get(shaped, mask);
  else
    value = builder.getIntegerAttr(type, mask);
  return arith::ConstantOp::create(builder, loc, value);
}

static LogicalResult matchWidened(Operation *op, Value &narrow) {
  auto widening = dyn_cast_or_null<arith::ExtUIOp>(op);
  if (!widening)
    return failure();
  narrow = widening.getIn();
  return success();
}

static void copyNote(Value from, Value to) {
  if (Attribute note = from.getDefiningOp()->getAttr("note"))
    to.getDefiningOp()->setAttr("note", note);
}
