namespace tensor {
struct DimOp {
  static auto __build(OpBuilder &builder, Location location, Value source, int64_t index) {
    Value position = builder.__create(location, "arith.constant", {}, builder.getIndexType(), builder.getNamedAttr("value", builder.getIndexAttr(index)), {}, 0)->getResult(0);
    return __generated(builder, location, source, position);
  }
  optional<int64_t> getConstantIndex() { return getConstantIntValue(getIndex()); }
};
struct EmptyOp {
  static auto __build(OpBuilder &builder, Location location, ArrayRef<int64_t> shape, Type element, ValueRange sizes = {}, Attribute encoding = {}) {
    return __generated(builder, location, RankedTensorType::get(shape, element, encoding), sizes);
  }
  static auto __build(OpBuilder &builder, Location location, ArrayRef<OpFoldResult> mixed, Type element, Attribute encoding = {}) {
    auto [shape, sizes] = decomposeMixedValues(mixed);
    return __build(builder, location, shape, element, sizes, encoding);
  }
  auto getMixedSizes() { return getMixedValues(cast<ShapedType>(getType()).getShape(), getDynamicSizes(), nullptr); }
};
struct FromElementsOp {
  static auto __build(OpBuilder &builder, Location location, ValueRange elements) {
    return __generated(builder, location, RankedTensorType::get({int64_t(elements.size())}, elements.front().getType()), elements);
  }
};
struct __SliceOp : OpState {
  auto getMixedOffsets() { return getMixedValues(this->getStaticOffsets(), this->getOffsets(), nullptr); }
  auto getMixedSizes() { return getMixedValues(this->getStaticSizes(), this->getSizes(), nullptr); }
  auto getMixedStrides() { return getMixedValues(this->getStaticStrides(), this->getStrides(), nullptr); }
  RankedTensorType getSourceType() { return this->getSource().getType(); }
  bool hasUnitStride() { return all_of(getMixedStrides(), isOneInteger); }
  bool hasZeroOffset() { return all_of(getMixedOffsets(), isZeroInteger); }
};
struct ExtractSliceOp : __SliceOp {
  static auto __build(OpBuilder &builder, Location location, Type type, Value source, ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes, ArrayRef<OpFoldResult> strides) {
    auto o = decomposeMixedValues(offsets), s = decomposeMixedValues(sizes), t = decomposeMixedValues(strides);
    if (!type) type = cast<ShapedType>(source.getType()).clone(s.first);
    return __generated(builder, location, type, source, o.second, s.second, t.second, o.first, s.first, t.first);
  }
  static auto __build(OpBuilder &builder, Location location, Value source, ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes, ArrayRef<OpFoldResult> strides) {
    return __build(builder, location, Type(), source, offsets, sizes, strides);
  }
  RankedTensorType getResultType() { return getType(); }
};
struct InsertSliceOp : __SliceOp {
  static auto __build(OpBuilder &builder, Location location, Value source, Value destination, ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes, ArrayRef<OpFoldResult> strides) {
    auto o = decomposeMixedValues(offsets), s = decomposeMixedValues(sizes), t = decomposeMixedValues(strides);
    return __generated(builder, location, destination.getType(), source, destination, o.second, s.second, t.second, o.first, s.first, t.first);
  }
  RankedTensorType getDestType() { return getType(); }
};
struct __ReshapeOp : OpState {
  static ArrayAttr __groups(OpBuilder &builder, ArrayRef<ReassociationIndices> groups) {
    return builder.getArrayAttr(map_range(groups, [&](auto group) { return builder.getI64ArrayAttr(group); }));
  }
  SmallVector<ReassociationIndices> getReassociationIndices() {
    return map_to_vector(this->getReassociation(), [](ArrayAttr group) { return map_to_vector(group, [](IntegerAttr it) { return it.getInt(); }); });
  }
  RankedTensorType getSrcType() { return getOperand(0).getType(); }
  RankedTensorType getResultType() { return getType(); }
};
struct CollapseShapeOp : __ReshapeOp {
  static auto __build(OpBuilder &builder, Location location, Type type, Value source, ArrayRef<ReassociationIndices> groups) {
    return __generated(builder, location, type, source, __groups(builder, groups));
  }
  static auto __build(OpBuilder &builder, Location location, Value source, ArrayRef<ReassociationIndices> groups) {
    auto type = cast<ShapedType>(source.getType());
    auto merged = [&](auto group) { auto sizes = applyPermutation(type.getShape(), group); return ShapedType::isDynamicShape(sizes) ? ShapedType::kDynamic : product_of(sizes); };
    return __build(builder, location, type.clone(map_to_vector(groups, merged)), source, groups);
  }
};
struct ExpandShapeOp : __ReshapeOp {
  static auto __build(OpBuilder &builder, Location location, Type type, Value source, ArrayRef<ReassociationIndices> groups, ArrayRef<OpFoldResult> mixed) {
    auto [shape, sizes] = decomposeMixedValues(mixed);
    return __generated(builder, location, type, source, __groups(builder, groups), sizes, shape);
  }
  static auto __build(OpBuilder &builder, Location location, ShapedType type, Value source, ArrayRef<ReassociationIndices> groups) {
    if (!type.hasStaticShape()) __unsupported("builds a `tensor.expand_shape` whose dynamic sizes MLIR would work out");
    return __build(builder, location, type, source, groups, getAsIndexOpFoldResult(__context(), type.getShape()));
  }
};
OpFoldResult getMixedSize(OpBuilder &builder, Location location, Value value, int64_t index) {
  auto type = cast<RankedTensorType>(value.getType());
  if (type.isDynamicDim(index)) return DimOp::create(builder, location, value, index).getResult();
  return builder.getIndexAttr(type.getDimSize(index));
}
SmallVector<OpFoldResult> getMixedSizes(OpBuilder &builder, Location location, Value value) {
  return map_to_vector(seq(cast<RankedTensorType>(value.getType()).getRank()), [&](int64_t index) { return getMixedSize(builder, location, value, index); });
}
SmallVector<Value> createDynamicDimValues(OpBuilder &builder, Location location, Value value) {
  auto type = cast<RankedTensorType>(value.getType());
  SmallVector<Value> sizes;
  for (int64_t index : seq(type.getRank())) if (type.isDynamicDim(index)) sizes.push_back(DimOp::create(builder, location, value, index));
  return sizes;
}
} // namespace tensor
