namespace linalg {
struct LinalgOp {
  // An op without groups of operands has its one `init` last.
  int64_t getNumDpsInits() {
    auto sizes = (*this)->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes");
    return sizes ? sizes[1] : isa<ReduceOp>(*this) ? getNumOperands() / 2 : 1;
  }
  int64_t getNumDpsInputs() { return getNumOperands() - getNumDpsInits(); }
  SmallVector<Value> getDpsInputs() { return (*this)->getOperands().drop_back(getNumDpsInits()); }
  ValueRange getDpsInits() { return (*this)->getOperands().take_back(getNumDpsInits()); }
  SmallVector<OpOperand *> getDpsInputOperands() { return (*this)->getOpOperands().drop_back(getNumDpsInits()); }
  OpOperand *getDpsInputOperand(int64_t index) { return getDpsInputOperands()[index]; }
  OpOperand *getDpsInitOperand(int64_t index) { return (*this)->getOpOperand(getNumDpsInputs() + index); }
  bool isDpsInput(OpOperand *operand) { return operand->getOperandNumber() < getNumDpsInputs(); }
  bool isDpsInit(OpOperand *operand) { return !isDpsInput(operand); }
  bool hasPureTensorSemantics() { return none_of(getOperandTypes(), IsaPred<BaseMemRefType>) && any_of(getOperandTypes(), IsaPred<TensorType>); }
  bool hasPureBufferSemantics() { return none_of(getOperandTypes(), IsaPred<TensorType>) && any_of(getOperandTypes(), IsaPred<BaseMemRefType>); }
  Block *getBlock() { return (*this)->getRegion(0).front(); }
  BlockArgument getMatchingBlockArgument(OpOperand *operand) { return getBlock()->getArgument(operand->getOperandNumber()); }
  bool payloadUsesValueFromOperand(OpOperand *operand) { return !getMatchingBlockArgument(operand).use_empty(); }

  static TypeRange __tensor_types(ValueRange outputs) { return filter_to_vector(outputs.getTypes(), IsaPred<RankedTensorType>); }
  // Gives `op` a body with an argument for the element of each operand.
  static auto __with_body(OpBuilder &builder, auto op, function fill) {
    OpBuilder::InsertionGuard guard(builder);
    Block *body = builder.createBlock(op->getRegion(0), {}, map_range(op->getOperandTypes(), __element_type_or_self));
    fill(builder, op.getLoc(), body->getArguments());
    return op;
  }
  static void __yield_first(OpBuilder &builder, Location location, ValueRange arguments) {
    if (arguments[0].getType() != arguments[1].getType()) __unsupported("builds a linalg op whose body casts its element");
    YieldOp::create(builder, location, arguments[0]);
  }
};

struct GenericOp {
  static auto __build(OpBuilder &builder, Location location, TypeRange types, ValueRange inputs, ValueRange outputs, ArrayRef<AffineMap> maps,
                      ArrayRef<utils::IteratorType> iterators, function fill = nullptr, ArrayRef<NamedAttribute> attrs = {}) {
    auto iterator = [](auto kind) { return IteratorTypeAttr::get(__context(), kind); };
    GenericOp op = __generated(builder, location, types, inputs, outputs, builder.getAffineMapArrayAttr(maps), __array(map_range(iterators, iterator)));
    for (NamedAttribute attr : attrs) op->setAttr(attr.getName(), attr.getValue());
    return fill ? __with_body(builder, op, fill) : op;
  }
  static auto __build(OpBuilder &builder, Location location, ValueRange inputs, ValueRange outputs, ArrayRef<AffineMap> maps,
                      ArrayRef<utils::IteratorType> iterators, function fill = nullptr, ArrayRef<NamedAttribute> attrs = {}) {
    return __build(builder, location, TypeRange(), inputs, outputs, maps, iterators, fill, attrs);
  }
  SmallVector<AffineMap> getIndexingMapsArray() { return getIndexingMaps().getAsValueRange<AffineMapAttr>(); }
  AffineMap getMatchingIndexingMap(OpOperand *operand) { return getIndexingMapsArray()[operand->getOperandNumber()]; }
  SmallVector<utils::IteratorType> getIteratorTypesArray() {
    return getIteratorTypes().getAsValueRange<IteratorTypeAttr>();
  }
  unsigned getNumLoops() { return getIteratorTypes().size(); }
  unsigned getNumParallelLoops() { return count(getIteratorTypesArray(), utils::IteratorType::parallel); }
  unsigned getNumReductionLoops() { return getNumLoops() - getNumParallelLoops(); }
};
struct TransposeOp {
  static auto __build(OpBuilder &builder, Location location, Value input, Value init, auto permutation) {
    return __with_body(builder, __generated(builder, location, __tensor_types(init), input, init, permutation), __yield_first);
  }
};
struct BroadcastOp {
  static auto __build(OpBuilder &builder, Location location, Value input, Value init, auto dimensions) {
    return __with_body(builder, __generated(builder, location, __tensor_types(init), input, init, dimensions), __yield_first);
  }
};
struct FillOp {
  static auto __build(OpBuilder &builder, Location location, TypeRange types, ValueRange inputs, ValueRange outputs) {
    return __with_body(builder, __generated(builder, location, types, inputs, outputs), __yield_first);
  }
  static auto __build(OpBuilder &builder, Location location, ValueRange inputs, ValueRange outputs) { return __build(builder, location, __tensor_types(outputs), inputs, outputs); }
  Value value() { return getOperand(0); }
  Value output() { return getOperand(1); }
  Value result() { return getResult(0); }
};
struct CopyOp {
  static auto __build(OpBuilder &builder, Location location, ValueRange inputs, ValueRange outputs) {
    return __with_body(builder, __generated(builder, location, __tensor_types(outputs), inputs, outputs), __yield_first);
  }
};
struct ReduceOp {
  static auto __build(OpBuilder &builder, Location location, ValueRange inputs, ValueRange inits, ArrayRef<int64_t> dimensions, function fill) {
    return __with_body(builder, __generated(builder, location, __tensor_types(inits), inputs, inits, dimensions), fill);
  }
};
SmallVector<NamedAttribute> getPrunedAttributeList(Operation *op) {
  return filter_to_vector(op->getDiscardableAttrs(), [](NamedAttribute it) { return it.getName() != "linalg.memoized_indexing_maps"; });
}
} // namespace linalg
