// Builders, rewriters and matchers.

struct Builder : __reference {
  explicit Builder(auto contextOrOp) { return __builder(); }
  MLIRContext *getContext() { return __context(); }
  Location getUnknownLoc() { return __fused({}); }
  Location getFusedLoc(ArrayRef<Location> locations) { return __fused(locations); }

  template <typename T> auto getType(auto... arguments) { return T::get(__context(), arguments...); }
  IntegerType getIntegerType(unsigned width) { return __integer_type(width, 0); }
  IntegerType getIntegerType(unsigned width, bool isSigned) { return __integer_type(width, isSigned ? 1 : 2); }
  IntegerType getI1Type() { return __integer_type(1, 0); }
  IntegerType getI2Type() { return __integer_type(2, 0); }
  IntegerType getI4Type() { return __integer_type(4, 0); }
  IntegerType getI8Type() { return __integer_type(8, 0); }
  IntegerType getI16Type() { return __integer_type(16, 0); }
  IntegerType getI32Type() { return __integer_type(32, 0); }
  IntegerType getI64Type() { return __integer_type(64, 0); }
  IndexType getIndexType() { return __type("index"); }
  NoneType getNoneType() { return __type("none"); }
  FloatType getF16Type() { return __type("f16"); }
  FloatType getBF16Type() { return __type("bf16"); }
  FloatType getTF32Type() { return __type("tf32"); }
  FloatType getF32Type() { return __type("f32"); }
  FloatType getF64Type() { return __type("f64"); }
  FunctionType getFunctionType(TypeRange inputs, TypeRange results) { return FunctionType::get(__context(), inputs, results); }
  TupleType getTupleType(TypeRange types) { return TupleType::get(__context(), types); }

  template <typename T> auto getAttr(auto... arguments) { return T::get(__context(), arguments...); }
  NamedAttribute getNamedAttr(StringRef name, Attribute value) { return NamedAttribute(name, value); }
  UnitAttr getUnitAttr() { return UnitAttr::get(__context()); }
  BoolAttr getBoolAttr(bool value) { return BoolAttr::get(__context(), value); }
  StringAttr getStringAttr(StringRef text) { return __string(text); }
  ArrayAttr getArrayAttr(ArrayRef<Attribute> items) { return __array(items); }
  DictionaryAttr getDictionaryAttr(ArrayRef<NamedAttribute> entries) { return __dictionary(entries); }
  IntegerAttr getIntegerAttr(Type type, int64_t value) { return __number(type, value); }
  IntegerAttr getIntegerAttr(Type type, APInt value) { return __number(type, value); }
  FloatAttr getFloatAttr(Type type, auto value) { return FloatAttr::get(type, value); }
  IntegerAttr getIndexAttr(int64_t value) { return __number(getIndexType(), value); }
  IntegerAttr getI8IntegerAttr(int8_t value) { return __number(getI8Type(), value); }
  IntegerAttr getI16IntegerAttr(int16_t value) { return __number(getI16Type(), value); }
  IntegerAttr getI32IntegerAttr(int32_t value) { return __number(getI32Type(), value); }
  IntegerAttr getI64IntegerAttr(int64_t value) { return __number(getI64Type(), value); }
  IntegerAttr getSI32IntegerAttr(int32_t value) { return __number(getIntegerType(32, true), value); }
  IntegerAttr getUI32IntegerAttr(uint32_t value) { return __number(getIntegerType(32, false), value); }
  FloatAttr getF16FloatAttr(float value) { return __number(getF16Type(), value); }
  FloatAttr getF32FloatAttr(float value) { return __number(getF32Type(), value); }
  FloatAttr getF64FloatAttr(double value) { return __number(getF64Type(), value); }
  TypedAttr __splat(Type type, int value) {
    if (!getElementTypeOrSelf(type).isIntOrIndexOrFloat()) return {};
    return isa<RankedTensorType, VectorType>(type) ? __dense(type, value) : isa<ShapedType>(type) ? Attribute() : __number(type, value);
  }
  TypedAttr getZeroAttr(Type type) { return __splat(type, 0); }
  TypedAttr getOneAttr(Type type) { return __splat(type, 1); }

  ArrayAttr __numbers(Type type, auto values) { return __array(map_range(values, [&](auto value) { return __number(type, value); })); }
  ArrayAttr getBoolArrayAttr(ArrayRef<bool> values) { return __numbers(getI1Type(), values); }
  ArrayAttr getI32ArrayAttr(ArrayRef<int32_t> values) { return __numbers(getI32Type(), values); }
  ArrayAttr getI64ArrayAttr(ArrayRef<int64_t> values) { return __numbers(getI64Type(), values); }
  ArrayAttr getIndexArrayAttr(ArrayRef<int64_t> values) { return __numbers(getIndexType(), values); }
  ArrayAttr getF32ArrayAttr(ArrayRef<float> values) { return __numbers(getF32Type(), values); }
  ArrayAttr getF64ArrayAttr(ArrayRef<double> values) { return __numbers(getF64Type(), values); }
  ArrayAttr getStrArrayAttr(ArrayRef<StringRef> values) { return __array(map_range(values, __string)); }
  ArrayAttr getTypeArrayAttr(TypeRange types) { return __array(map_range(types, TypeAttr::get)); }
  ArrayAttr getAffineMapArrayAttr(ArrayRef<AffineMap> maps) { return __array(map_range(maps, AffineMapAttr::get)); }
  Attribute __list(int kind, Type element, auto values) { return __dense(__shaped(kind, ArrayRef<int64_t>{values.size()}, element), values); }
  DenseIntElementsAttr getI32TensorAttr(ArrayRef<int32_t> values) { return __list(0, getI32Type(), values); }
  DenseIntElementsAttr getI64TensorAttr(ArrayRef<int64_t> values) { return __list(0, getI64Type(), values); }
  DenseIntElementsAttr getIndexTensorAttr(ArrayRef<int64_t> values) { return __list(0, getIndexType(), values); }
  DenseIntElementsAttr getBoolVectorAttr(ArrayRef<bool> values) { return __list(2, getI1Type(), values); }
  DenseIntElementsAttr getI32VectorAttr(ArrayRef<int32_t> values) { return __list(2, getI32Type(), values); }
  DenseIntElementsAttr getI64VectorAttr(ArrayRef<int64_t> values) { return __list(2, getI64Type(), values); }
  DenseIntElementsAttr getIndexVectorAttr(ArrayRef<int64_t> values) { return __list(2, getIndexType(), values); }
  DenseFPElementsAttr getF32VectorAttr(ArrayRef<float> values) { return __list(2, getF32Type(), values); }

  AffineExpr getAffineConstantExpr(int64_t value) { return __affine_leaf(5, value); }
  AffineExpr getAffineDimExpr(unsigned position) { return __affine_leaf(6, position); }
  AffineExpr getAffineSymbolExpr(unsigned position) { return __affine_leaf(7, position); }
  AffineMap getEmptyAffineMap() { return AffineMap::get(__context()); }
  AffineMap getConstantAffineMap(int64_t value) { return AffineMap::getConstantMap(value, __context()); }
  AffineMap getMultiDimIdentityMap(unsigned rank) { return AffineMap::getMultiDimIdentityMap(rank, __context()); }
  AffineMap getDimIdentityMap() { return getMultiDimIdentityMap(1); }
};

struct OperationState {
  Location location;
  OperationName name;
  SmallVector<Value> operands;
  SmallVector<Type> types;
  NamedAttrList attributes;
  SmallVector<Block *> successors;
  unsigned __regions = 0;
  OperationState(Location location, auto name, ValueRange operands = {}, TypeRange types = {}, ArrayRef<NamedAttribute> attributes = {}, BlockRange successors = {})
      : location(location), name(__name(name), __context()), operands(operands), types(types), attributes(attributes), successors(successors) {}
  static StringRef __name(StringRef name) { return name; }
  static StringRef __name(OperationName name) { return name.getStringRef(); }
  MLIRContext *getContext() { return __context(); }
  void addOperands(ValueRange values) { operands.append(values); }
  void addTypes(TypeRange more) { types.append(more); }
  void addAttribute(StringRef key, Attribute value) { attributes.append(key, value); }
  void addAttributes(ArrayRef<NamedAttribute> more) { attributes.append(more); }
  void addSuccessors(BlockRange blocks) { successors.append(blocks); }
  // The region comes into being with the op, so it cannot be filled before.
  auto addRegion() { ++__regions; }
};

// What a `build` of the user's is given. If that calls a generated one, the op is made at once.
template <typename Op> struct __StateOf : OperationState {
  Operation *__made = nullptr;
  void __generate(OpBuilder &builder, auto... arguments) { __made = Op::__generated(builder, location, arguments...); }
};
struct OpState {
  static void build(OpBuilder &builder, OperationState &state, auto... arguments) { state.__generate(builder, arguments...); }
  template <typename Op> static Op __call_own_builder(Op none, OpBuilder &builder, Location location, auto... arguments) {
    __StateOf<Op> state(location, Op::getOperationName());
    Op::build(builder, state, arguments...);
    if (!state.__made) return cast<Op>(builder.create(state));
    if (!state.operands.empty() || !state.types.empty() || state.__regions) __unsupported("has a builder that adds operands, results or regions to those of a generated one");
    for (NamedAttribute attr : state.attributes) state.__made->setAttr(attr.getName(), attr.getValue());
    return cast<Op>(state.__made);
  }
};

struct OpBuilder : Builder {
  struct Listener {};
  struct InsertionGuard {
    OpBuilder *__builder, *__saved;
    InsertionGuard(OpBuilder &builder) : __builder(builder), __saved(builder.saveInsertionPoint()) {}
    ~InsertionGuard() { __builder->restoreInsertionPoint(__saved); }
  };
  using InsertPoint = OpBuilder *;
  explicit OpBuilder(MLIRContext *context, auto listener = nullptr) { return __builder(); }
  explicit OpBuilder(OpBuilder &other) { return __builder(other); }
  explicit OpBuilder(Operation *op, auto listener = nullptr) { auto builder = __builder(); builder->setInsertionPoint(op); return builder; }
  explicit OpBuilder(Region *region, auto listener = nullptr) { return region->empty() ? __builder() : atBlockBegin(region->front()); }
  OpBuilder(Block *block, __iterator at, auto listener = nullptr) { auto builder = __builder(); builder->setInsertionPoint(block, at); return builder; }
  static OpBuilder atBlockBegin(Block *block) { return OpBuilder(block, block->begin()); }
  static OpBuilder atBlockEnd(Block *block) { return OpBuilder(block, block->end()); }
  static OpBuilder atBlockTerminator(Block *block) { return OpBuilder(block->getTerminator()); }
  auto getListener() { return nullptr; }

  InsertPoint saveInsertionPoint() { return __builder(*this); }
  void clearInsertionPoint() { __go(nullptr, nullptr); }
  void setInsertionPoint(Operation *op) { __go(op->getBlock(), op); }
  void setInsertionPoint(Block *block, __iterator at) { __go(block, block->__at(at)); }
  void setInsertionPointAfter(Operation *op) { __go(op->getBlock(), op->getNextNode()); }
  void setInsertionPointToStart(Block *block) { __go(block, block->__first()); }
  void setInsertionPointToEnd(Block *block) { __go(block, nullptr); }
  void setInsertionPointAfterValue(Value value) {
    if (Operation *op = value.getDefiningOp()) setInsertionPointAfter(op);
    else setInsertionPointToStart(value.getParentBlock());
  }
  Block *getBlock() { return getInsertionBlock(); }
  auto getInsertionPoint() { return __next() ? __next()->getIterator() : getBlock()->end(); }

  Block *__block(Region *region, Block *before, TypeRange types) {
    Block *block = __new_block();
    block->addArguments(types, {});
    __move_block(block, region, before);
    setInsertionPointToEnd(block);
    return block;
  }
  Block *createBlock(Region *region, auto at = {}, TypeRange types = {}, ArrayRef<Location> locations = {}) {
    return __block(region, __is_braces(at) ? nullptr : region->__at(at), types);
  }
  Block *createBlock(Block *before, TypeRange types = {}, ArrayRef<Location> locations = {}) { return __block(before->getParent(), before, types); }
  Operation *create(const OperationState &state) {
    return __create(state.location, state.name.getStringRef(), state.operands, state.types, state.attributes, state.successors, state.__regions);
  }
  Operation *create(Location location, StringAttr name, ValueRange operands, TypeRange types = {}, ArrayRef<NamedAttribute> attributes = {}, BlockRange successors = {}) {
    return __create(location, name, operands, types, attributes, successors, 0);
  }
  // As `--fold` does, where MLIR knows more ways.
  template <typename Op> auto createOrFold(auto... arguments) {
    Op op = create<Op>(arguments...);
    if (op->getNumResults() != 1) return op;
    Value folded = __fold(op);
    if (!folded) return op.getResult(0);
    op->erase();
    return folded;
  }
  Operation *clone(Operation &op, IRMapping &mapping = IRMapping()) { return __clone(op, mapping, true); }
  Operation *cloneWithoutRegions(Operation &op, IRMapping &mapping = IRMapping()) { return __clone(op, mapping, false); }
  void cloneRegionBefore(Region &from, Region &into, __iterator at, IRMapping &mapping = IRMapping()) { from.cloneInto(into, at, mapping); }
  void cloneRegionBefore(Region &from, Block *before) { __clone_region(from, before->getParent(), before, IRMapping()); }
};

struct ImplicitLocOpBuilder : OpBuilder {
  ImplicitLocOpBuilder(Location location, auto... arguments) { return __builder(OpBuilder(arguments...), location); }
  static ImplicitLocOpBuilder atBlockBegin(Location location, Block *block) { return __builder(OpBuilder::atBlockBegin(block), location); }
  static ImplicitLocOpBuilder atBlockEnd(Location location, Block *block) { return __builder(OpBuilder::atBlockEnd(block), location); }
};

struct RewriterBase : OpBuilder {
  template <typename Op> Op replaceOpWithNewOp(Operation *op, auto... arguments) {
    Op replacement = create<Op>(op->getLoc(), arguments...);
    replaceOp(op, replacement.getOperation());
    return replacement;
  }
  void startOpModification(Operation *op) {}
  void cancelOpModification(Operation *op) {}
  void modifyOpInPlace(Operation *op, auto change) { change(); finalizeOpModification(op); }
  void updateRootInPlace(Operation *op, auto change) { modifyOpInPlace(op, change); }

  void replaceUsesWithIf(Value from, Value to, auto test) { __replace_uses(make_filter_range(from.getUses(), test), to); }
  void replaceUsesWithIf(ValueRange from, ValueRange to, auto test) { for (auto [a, b] : zip_equal(from, to)) replaceUsesWithIf(a, b, test); }
  void replaceAllUsesWith(Value from, Value to) { __replace_uses(from.getUses(), to); }
  void replaceAllUsesWith(ValueRange from, ValueRange to) { for (auto [a, b] : zip_equal(from, to)) replaceAllUsesWith(a, b); }
  void replaceAllUsesExcept(Value from, Value to, Operation *user) { replaceUsesWithIf(from, to, [&](OpOperand &use) { return use.getOwner() != user; }); }
  void replaceAllOpUsesWith(Operation *op, ValueRange values) { replaceAllUsesWith(op->getResults(), values); }
  void replaceAllOpUsesWith(Operation *op, Operation *other) { replaceAllOpUsesWith(op, other->getResults()); }
  void replaceOpUsesWithIf(Operation *op, ValueRange values, auto test) { replaceUsesWithIf(op->getResults(), values, test); }

  void moveOpBefore(Operation *op, Operation *other) { op->moveBefore(other); }
  void moveOpBefore(Operation *op, Block *block, __iterator at) { op->moveBefore(block, at); }
  void moveOpAfter(Operation *op, Operation *other) { op->moveAfter(other); }
  void moveBlockBefore(Block *block, Block *other) { __move_block(block, other->getParent(), other); }
  void eraseBlock(Block *block) { __erase_block(block); }
  Block *splitBlock(Block *block, __iterator at) { return __split_block(block, block->__at(at)); }
  void inlineBlockBefore(Block *block, Operation *op, ValueRange arguments = {}) { __inline_block(block, op->getBlock(), op, arguments); }
  void inlineBlockBefore(Block *block, Block *into, __iterator at, ValueRange arguments = {}) { __inline_block(block, into, into->__at(at), arguments); }
  void mergeBlocks(Block *block, Block *into, ValueRange arguments = {}) { __inline_block(block, into, nullptr, arguments); }
  void inlineRegionBefore(Region &from, Region &into, __iterator at) { Block *before = into.__at(at); for (Block &block : from.getBlocks()) __move_block(block, into, before); }
  void inlineRegionBefore(Region &from, Block *before) { for (Block &block : from.getBlocks()) moveBlockBefore(block, before); }

  LogicalResult notifyMatchFailure(auto subject, StringRef message) { __complain(message, subject); return failure(); }
  LogicalResult notifyMatchFailure(auto subject, function describe) {
    __debug([&] { Diagnostic diagnostic; describe(diagnostic); __complain(diagnostic.str(), subject); });
    return failure();
  }
};
struct PatternRewriter : RewriterBase {};

// What `m_Constant`, `m_Zero` and their like give.
struct __ConstantMatcher {
  int64_t __test;
  auto __bound;
};
// It tests the op, or else the value.
struct __Matcher {
  function __op, __value;
  bool match(Operation *op) { return __op ? __op(op) : op->getNumResults() == 1 && __value(op->getResult(0)); }
  bool match(Value value) { return __op ? value.getDefiningOp() && __op(value.getDefiningOp()) : __value(value); }
};
bool matchPattern(Value value, const __Matcher &matcher) { return matcher.match(value); }
bool matchPattern(Value value, auto matcher) { return value.getDefiningOp() && matcher.match(value.getDefiningOp()); }
bool matchPattern(Operation *op, auto matcher) { return matcher.match(op); }
bool matchPattern(Attribute attr, auto matcher) { return attr && matcher.match(attr); }

__Matcher m_Op(StringRef name) { return {[=](Operation *op) { return op->getName().getStringRef() == name; }, nullptr}; }
template <typename Op> __Matcher m_Op(auto... matchers) {
  SmallVector<auto> each = {matchers...};
  return {[=](Operation *op) {
    return isa<Op>(op) && (each.empty() || equal(op->getOperands(), each, [](Value value, auto matcher) { return matchPattern(value, matcher); }));
  }, nullptr};
}
namespace detail {
struct constant_int_predicate_matcher {
  function predicate;
  bool match(auto subject) { APInt number; return m_ConstantInt(&number).match(subject) && predicate(number); }
};
struct constant_float_predicate_matcher {
  function predicate;
  bool match(auto subject) { APFloat number(0.0); return m_ConstantFloat(&number).match(subject) && predicate(number); }
};
} // namespace detail
namespace matchers {
__Matcher m_Any() { return {nullptr, [](Value) { return true; }}; }
__Matcher m_Any(Value *bound) { return {nullptr, [=](Value value) { *bound = value; return true; }}; }
__Matcher m_Val(Value wanted) { return {nullptr, [=](Value value) { return value == wanted; }}; }
} // namespace matchers

optional<int64_t> getConstantIntValue(OpFoldResult either) {
  APInt number;
  if (auto attr = dyn_cast<IntegerAttr>(either)) return attr.getValue().getSExtValue();
  if (isa<Value>(either) && matchPattern(cast<Value>(either), m_ConstantInt(&number))) return number.getSExtValue();
  return nullopt;
}
bool isConstantIntValue(OpFoldResult either, int64_t value) { return getConstantIntValue(either) == value; }
bool isZeroInteger(OpFoldResult either) { return isConstantIntValue(either, 0); }
bool isOneInteger(OpFoldResult either) { return isConstantIntValue(either, 1); }
OpFoldResult getAsOpFoldResult(Value value) { Attribute attr; if (matchPattern(value, m_Constant(&attr))) return attr; return value; }
SmallVector<OpFoldResult> getAsOpFoldResult(ValueRange values) { return map_to_vector(values, [](Value value) { return getAsOpFoldResult(value); }); }
OpFoldResult getAsIndexOpFoldResult(MLIRContext *context, int64_t value) { return __number(__type("index"), value); }
SmallVector<OpFoldResult> getAsIndexOpFoldResult(MLIRContext *context, ArrayRef<int64_t> values) {
  return map_to_vector(values, [&](int64_t value) { return getAsIndexOpFoldResult(context, value); });
}
SmallVector<OpFoldResult> getMixedValues(ArrayRef<int64_t> statics, ValueRange dynamics, auto builder) {
  unsigned next = 0;
  return map_to_vector(statics, [&](int64_t it) -> OpFoldResult { if (ShapedType::isDynamic(it)) return dynamics[next++]; return getAsIndexOpFoldResult(__context(), it); });
}
void dispatchIndexOpFoldResults(ArrayRef<OpFoldResult> mixed, SmallVectorImpl<Value> &dynamics, SmallVectorImpl<int64_t> &statics) {
  for (OpFoldResult it : mixed) {
    if (isa<Value>(it)) dynamics.push_back(cast<Value>(it));
    statics.push_back(isa<Value>(it) ? ShapedType::kDynamic : *getConstantIntValue(it));
  }
}
auto decomposeMixedValues(ArrayRef<OpFoldResult> mixed) {
  SmallVector<Value> dynamics;
  SmallVector<int64_t> statics;
  dispatchIndexOpFoldResults(mixed, dynamics, statics);
  return make_pair(statics, dynamics);
}
