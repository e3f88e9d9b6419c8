namespace scf {
using ValueVector = SmallVector<Value>;
struct ForOp {
  static auto __build(OpBuilder &builder, Location location, Value lower, Value upper, Value step, ValueRange inits = {}, function fill = nullptr) {
    ForOp op = __generated(builder, location, inits.getTypes(), lower, upper, step, inits);
    OpBuilder::InsertionGuard guard(builder);
    Block *body = builder.createBlock(op.getRegion(), {}, to_vector(concat(TypeRange(lower.getType()), inits.getTypes())));
    if (fill) fill(builder, location, op.getInductionVar(), op.getRegionIterArgs());
    else if (inits.empty()) YieldOp::create(builder, location);
    return op;
  }
  Value getInductionVar() { return getBody()->getArgument(0); }
  ArrayRef<BlockArgument> getRegionIterArgs() { return getBody()->getArguments().drop_front(); }
  BlockArgument getRegionIterArg(unsigned index) { return getRegionIterArgs()[index]; }
  unsigned getNumRegionIterArgs() { return getRegionIterArgs().size(); }
  unsigned getNumInductionVars() { return 1; }
  unsigned getNumControlOperands() { return 3; }
  ValueRange getInits() { return getInitArgs(); }
  ValueRange getYieldedValues() { return getBody()->getTerminator()->getOperands(); }
  void setLowerBound(Value bound) { setOperand(0, bound); }
  void setUpperBound(Value bound) { setOperand(1, bound); }
  void setStep(Value step) { setOperand(2, step); }
  bool isDefinedOutsideOfLoop(Value value) { return !getRegion().isAncestor(value.getParentRegion()); }
};
struct IfOp {
  static void __fill(OpBuilder &builder, Location location, Region &region, function fill) {
    OpBuilder::InsertionGuard guard(builder);
    builder.createBlock(region);
    fill(builder, location);
  }
  static auto __build(OpBuilder &builder, Location location, TypeRange types, Value condition, bool hasThen, bool hasElse) {
    IfOp op = __generated(builder, location, types, condition);
    if (hasThen) op.getThenRegion().emplaceBlock();
    if (hasElse) op.getElseRegion().emplaceBlock();
    return op;
  }
  static auto __build(OpBuilder &builder, Location location, TypeRange types, Value condition, bool hasElse) {
    IfOp op = __generated(builder, location, types, condition);
    auto finish = [&](OpBuilder &inner, Location) { if (types.empty()) YieldOp::create(inner, location); };
    __fill(builder, location, op.getThenRegion(), finish);
    if (hasElse) __fill(builder, location, op.getElseRegion(), finish);
    return op;
  }
  static auto __build(OpBuilder &builder, Location location, Value condition, bool hasElse) { return __build(builder, location, TypeRange(), condition, hasElse); }
  // The results are known only once the first region is filled, so that is done in an op that then gives way.
  static auto __build(OpBuilder &builder, Location location, Value condition, function fillThen, function fillElse = nullptr) {
    IfOp draft = __generated(builder, location, TypeRange(), condition);
    __fill(builder, location, draft.getThenRegion(), fillThen);
    IfOp op = __generated(builder, location, draft.thenYield().getOperandTypes(), condition);
    op.getThenRegion().takeBody(draft.getThenRegion());
    draft.erase();
    if (fillElse) __fill(builder, location, op.getElseRegion(), fillElse);
    return op;
  }
  Block *thenBlock() { return getThenRegion().back(); }
  Block *elseBlock() { return getElseRegion().empty() ? nullptr : getElseRegion().back(); }
  YieldOp thenYield() { return cast<YieldOp>(thenBlock()->back()); }
  YieldOp elseYield() { return cast<YieldOp>(elseBlock()->back()); }
  OpBuilder __inside(Block *block) { return getNumResults() == 0 ? OpBuilder::atBlockTerminator(block) : OpBuilder::atBlockEnd(block); }
  OpBuilder getThenBodyBuilder(auto listener = nullptr) { return __inside(thenBlock()); }
  OpBuilder getElseBodyBuilder(auto listener = nullptr) { return __inside(elseBlock()); }
};
struct WhileOp {
  static auto __build(OpBuilder &builder, Location location, TypeRange types, ValueRange inits, function fillBefore, function fillAfter) {
    WhileOp op = __generated(builder, location, types, inits);
    OpBuilder::InsertionGuard guard(builder);
    Block *before = builder.createBlock(op.getBefore(), {}, inits.getTypes());
    if (fillBefore) fillBefore(builder, location, before->getArguments());
    Block *after = builder.createBlock(op.getAfter(), {}, types);
    if (fillAfter) fillAfter(builder, location, after->getArguments());
    return op;
  }
  Block *getBeforeBody() { return getBefore().front(); }
  Block *getAfterBody() { return getAfter().front(); }
  auto getBeforeArguments() { return getBefore().getArguments(); }
  auto getAfterArguments() { return getAfter().getArguments(); }
  ConditionOp getConditionOp() { return cast<ConditionOp>(getBeforeBody()->getTerminator()); }
  YieldOp getYieldOp() { return cast<YieldOp>(getAfterBody()->getTerminator()); }
};
} // namespace scf
