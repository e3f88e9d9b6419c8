// Ops, values, blocks, regions and symbols.

struct Value : __handle, __castable {
  template <typename Op> auto getDefiningOp() { return llvm::dyn_cast_or_null<Op>(getDefiningOp()); }
  Region *getParentRegion() { return getParentBlock()->getParent(); }
  // It only ever serves to tell values apart.
  Value getImpl() { return *this; }
  unsigned getNumUses() { return getUses().size(); }
  bool hasNUses(unsigned count) { return getNumUses() == count; }
  bool hasNUsesOrMore(unsigned count) { return getNumUses() >= count; }
  auto use_begin() { return getUses().begin(); }
  auto use_end() { return getUses().end(); }
  auto user_begin() { return getUsers().begin(); }
  auto user_end() { return getUsers().end(); }
  bool isUsedOutsideOfBlock(Block *block) { return any_of(getUsers(), [&](Operation *user) { return user->getBlock() != block; }); }
  void dropAllUses() { if (!use_empty()) __unsupported("drops uses that remain, which irscope does not do"); }
  void replaceUsesWithIf(Value value, auto test) { for (OpOperand &use : getUses()) if (test(use)) use.set(value); }
  void replaceAllUsesWith(Value value) { for (OpOperand &use : getUses()) use.set(value); }
  void replaceAllUsesExcept(Value value, Operation *user) { replaceUsesWithIf(value, [&](OpOperand &use) { return use.getOwner() != user; }); }
};
struct OpResult : Value {
  Operation *getOwner() { return getDefiningOp(); }
  unsigned getResultNumber() { return __number(); }
};
struct BlockArgument : Value {
  Block *getOwner() { return getParentBlock(); }
  unsigned getArgNumber() { return __number(); }
};
namespace detail { using ValueImpl = auto; }
template <typename T> using TypedValue = Value;
using ValueRange = ArrayRef<Value>;
using OperandRange = ValueRange;
using ResultRange = ArrayRef<OpResult>;
using BlockRange = ArrayRef<Block *>;
template <typename T> using iplist = ArrayRef<T>;
using RegionRange = ArrayRef<Region *>;

// What the ranges of values have besides.
struct SmallVector {
  TypeRange getTypes() { return map_range(*this, [](Value value) { return value.getType(); }); }
  TypeRange getType() { return getTypes(); }
  bool use_empty() { return all_of(*this, [](Value value) { return value.use_empty(); }); }
};

// What an iterator over uses has besides.
struct __iterator {
  Operation *getUser() { return (**this).getOwner(); }
  OpOperand *getOperand() { return **this; }
};

struct OpOperand : __reference {
  void assign(Value value) { set(value); }
  bool is(Value value) { return get() == value; }
};
struct MutableOperandRange {
  Operation *__op;
  unsigned __start, __length;
  int __segment = -1;
  operator ValueRange() { return getAsOperandRange(); }
  ValueRange getAsOperandRange() { return __op->getOperands().slice(__start, __length); }
  unsigned size() { return __length; }
  bool empty() { return __length == 0; }
  OpOperand &operator[](unsigned index) { return __op->getOpOperands().slice(__start, __length)[index]; }
  auto begin() { return __op->getOpOperands().slice(__start, __length).begin(); }
  auto end() { return begin() + __length; }
  void assign(ValueRange values) {
    __op->setOperands(__start, __length, values);
    __length = values.size();
    if (auto old = __op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes")) {
      auto sizes = old.asArrayRef().vec();
      sizes[__segment] = __length;
      __op->setAttr("operandSegmentSizes", __dense_array("i32", sizes));
    }
  }
  void append(ValueRange values) { assign(to_vector(concat(getAsOperandRange(), values))); }
  void erase(unsigned start, unsigned count = 1) { auto values = getAsOperandRange().vec(); values.__splice(start, count, {}); assign(values); }
  void clear() { assign({}); }
};

struct OpFoldResult : __handle {
  OpFoldResult(Value value) { return value; }
  OpFoldResult(Attribute attr) { return attr; }
  template <typename T> bool is() { return llvm::isa<T>(*this); }
  template <typename T> auto get() { return llvm::cast<T>(*this); }
  template <typename T> auto dyn_cast() { return llvm::dyn_cast<T>(*this); }
  bool isNull() { return false; }
};

enum class WalkOrder { PreOrder, PostOrder };
struct WalkResult {
  int __kind = 0;
  WalkResult(int kind = 0) : __kind(kind) {}
  WalkResult(LogicalResult result) : __kind(failed(result)) {}
  static WalkResult advance() { return WalkResult(0); }
  static WalkResult interrupt() { return WalkResult(1); }
  static WalkResult skip() { return WalkResult(2); }
  bool wasInterrupted() { return __kind == 1; }
  bool wasSkipped() { return __kind == 2; }
  bool operator==(WalkResult other) { return __kind == other.__kind; }
};
#define WALK(roots) \
  template <WalkOrder Order = WalkOrder::PostOrder> WalkResult walk(auto callback) { \
    return WalkResult(__walk(roots, callback, Order == WalkOrder::PreOrder)); \
  }

struct OperationName : __handle {
  StringRef getStringRef() { return getIdentifier().getValue(); }
  StringRef getDialectNamespace() { return getStringRef().split(".").first; }
  StringRef stripDialect() { return getStringRef().split(".").second; }
  Dialect *getDialect() { return __dialect(getDialectNamespace()); }
};

struct Operation : __reference {
  using operand_range = ValueRange;
  using result_range = ResultRange;
  using user_range = ArrayRef<Operation *>;
  MLIRContext *getContext() { return __context(); }
  Dialect *getDialect() { return getName().getDialect(); }
  template <typename Trait> bool hasTrait() { return isa<Trait>(*this); }
  template <typename Trait> bool mightHaveTrait() { return !isRegistered() || isa<Trait>(*this); }

  TypeRange getOperandTypes() { return getOperands().getTypes(); }
  TypeRange getResultTypes() { return getResults().getTypes(); }
  auto operand_begin() { return getOperands().begin(); }
  auto operand_end() { return getOperands().end(); }
  auto result_begin() { return getResults().begin(); }
  auto result_end() { return getResults().end(); }
  auto operand_type_begin() { return getOperandTypes().begin(); }
  auto operand_type_end() { return getOperandTypes().end(); }
  auto result_type_begin() { return getResultTypes().begin(); }
  auto result_type_end() { return getResultTypes().end(); }
  ResultRange getOpResults() { return getResults(); }
  OpResult getOpResult(unsigned index) { return getResult(index); }
  OpOperand &getOpOperand(unsigned index) { return getOpOperands()[index]; }
  void setOperand(unsigned index, Value value) { getOpOperand(index).set(value); }
  void setOperands(unsigned start, unsigned count, ValueRange values) { auto all = getOperands().vec(); all.__splice(start, count, values); setOperands(all); }
  void insertOperands(unsigned index, ValueRange values) { setOperands(index, 0, values); }
  void eraseOperands(unsigned index, unsigned count = 1) { setOperands(index, count, {}); }
  void eraseOperands(BitVector erased) { for (unsigned index : reverse(erased.set_bits())) eraseOperands(index); }
  void eraseOperand(unsigned index) { eraseOperands(index); }
  void replaceUsesOfWith(Value from, Value to) { for (OpOperand &use : getOpOperands()) if (use.get() == from) use.set(to); }

  ArrayRef<OpOperand> getUses() {
    SmallVector<OpOperand> uses;
    for (Value result : getResults()) uses.append(result.getUses());
    return uses;
  }
  ArrayRef<Operation *> getUsers() { return map_range(getUses(), [](OpOperand &use) { return use.getOwner(); }); }
  bool use_empty() { return getResults().use_empty(); }
  bool hasOneUse() { return getNumResults() == 1 ? getResult(0).hasOneUse() : getUses().size() == 1; }
  auto use_begin() { return getUses().begin(); }
  auto use_end() { return getUses().end(); }
  auto user_begin() { return getUsers().begin(); }
  auto user_end() { return getUsers().end(); }
  bool isUsedOutsideOfBlock(Block *block) { return any_of(getResults(), [&](Value it) { return it.isUsedOutsideOfBlock(block); }); }
  void dropAllUses() { for (Value result : getResults()) result.dropAllUses(); }
  void replaceAllUsesWith(ValueRange values) { for (auto [from, to] : zip_equal(getResults(), values)) from.replaceAllUsesWith(to); }
  void replaceAllUsesWith(Operation *op) { replaceAllUsesWith(op->getResults()); }

  bool hasAttr(StringRef name) { return getAttr(name); }
  template <typename T> auto getAttrOfType(StringRef name) { return dyn_cast_or_null<T>(getAttr(name)); }
  template <typename T> bool hasAttrOfType(StringRef name) { return getAttrOfType<T>(name); }
  DictionaryAttr getAttrDictionary() { return __dictionary(getAttrs()); }
  DictionaryAttr getDiscardableAttrDictionary() { return __dictionary(getDiscardableAttrs()); }
  Attribute getDiscardableAttr(StringRef name) { return getDiscardableAttrDictionary().get(name); }
  Attribute removeAttr(StringRef name) { Attribute old = getAttr(name); if (old) setAttr(name, nullptr); return old; }
  Attribute removeDiscardableAttr(StringRef name) { return removeAttr(name); }
  void setDiscardableAttr(StringRef name, Attribute value) { setAttr(name, value); }
  // As in MLIR, a property that is not among them stays.
  void setAttrs(ArrayRef<NamedAttribute> attrs) {
    for (NamedAttribute old : getDiscardableAttrs()) removeAttr(old.getName());
    for (NamedAttribute attr : attrs) setAttr(attr.getName(), attr.getValue());
  }
  void setAttrs(DictionaryAttr attrs) { setAttrs(attrs.getValue()); }
  void setDiscardableAttrs(auto attrs) { setAttrs(attrs); }
  auto getDialectAttrs() { return filter_to_vector(getAttrs(), [](NamedAttribute it) { return it.getName().getValue().contains("."); }); }

  unsigned getNumRegions() { return getRegions().size(); }
  Region &getRegion(unsigned index) { return getRegions()[index]; }
  unsigned getNumSuccessors() { return getSuccessors().size(); }
  bool hasSuccessors() { return getNumSuccessors() > 0; }
  Block *getSuccessor(unsigned index) { return getSuccessors()[index]; }
  Region *getParentRegion() { return getBlock() ? getBlock()->getParent() : nullptr; }
  template <typename Op> Op getParentOfType() {
    for (Operation *op = getParentOp(); op; op = op->getParentOp()) if (auto found = dyn_cast<Op>(op)) return found;
    return {};
  }
  template <typename Trait> Operation *getParentWithTrait() { return getParentOfType<Trait>(); }
  bool isProperAncestor(Operation *other) { return other->getParentOp() && isAncestor(other->getParentOp()); }
  bool isAncestor(Operation *other) { return *this == other || isProperAncestor(other); }
  auto getIterator() { return find(getBlock()->getOperations(), *this); }
  void moveBefore(Operation *other) { __move_op(*this, other->getBlock(), other); }
  void moveBefore(Block *block, __iterator at) { __move_op(*this, block, block->__at(at)); }
  void moveAfter(Operation *other) { __move_op(*this, other->getBlock(), other->getNextNode()); }
  WALK({*this})

  Diagnostic emitError(StringRef message = "") { return __emit("error", message); }
  Diagnostic emitOpError(StringRef message = "") { return __emit("error", "'" + getName().getStringRef() + "' op " + message); }
  Diagnostic emitWarning(StringRef message = "") { return __emit("warning", message); }
  Diagnostic emitRemark(StringRef message = "") { return __emit("remark", message); }
  void dump() { errs() << *this << "\n"; }
  void print(auto &stream) { stream << *this; }
};

// The base of every op's class, with what the usual traits add to it.
struct OpState : __handle {
  using Adaptor = __Adaptor;
  explicit OpState(Operation *op) { return op; }
  Operation *operator->();
  Operation &operator*() { return getOperation(); }
  template <typename Trait> static bool hasTrait() { return __unsupported("asks the class of an op for a trait"); }
  MLIRContext *getContext() { return __context(); }
  Value getOperand(unsigned index = 0) { return (*this)->getOperand(index); }
  ValueRange getOperands() { return (*this)->getOperands(); }
  ResultRange getResults() { return (*this)->getResults(); }
  unsigned getNumOperands() { return (*this)->getNumOperands(); }
  unsigned getNumResults() { return (*this)->getNumResults(); }
  TypeRange getOperandTypes() { return (*this)->getOperandTypes(); }
  TypeRange getResultTypes() { return (*this)->getResultTypes(); }
  auto operand_begin() { return (*this)->operand_begin(); }
  auto operand_end() { return (*this)->operand_end(); }
  auto result_begin() { return (*this)->result_begin(); }
  auto result_end() { return (*this)->result_end(); }
  void setOperand(unsigned index, Value value) { (*this)->setOperand(index, value); }
  void setOperand(Value value) { setOperand(0, value); }
  bool use_empty() { return (*this)->use_empty(); }
  void replaceAllUsesWith(auto values) { (*this)->replaceAllUsesWith(values); }
  Region &getRegion(unsigned index = 0) { return (*this)->getRegion(index); }
  Region &getBodyRegion(unsigned index = 0) { return (*this)->getRegion(index); }
  auto getRegions() { return (*this)->getRegions(); }
  unsigned getNumRegions() { return (*this)->getNumRegions(); }
  Block *getBody(unsigned index = 0) { return (*this)->getRegion(index).front(); }
  template <typename Op = Operation> auto getOps() { return (*this)->getRegion(0).getOps<Op>(); }
  Block *getSuccessor(unsigned index = 0) { return (*this)->getSuccessor(index); }
  void erase() { (*this)->erase(); }
  WALK({getOperation()})
  Diagnostic emitError(StringRef message = "") { return (*this)->emitError(message); }
  Diagnostic emitOpError(StringRef message = "") { return (*this)->emitOpError(message); }
  Diagnostic emitWarning(StringRef message = "") { return (*this)->emitWarning(message); }
  Diagnostic emitRemark(StringRef message = "") { return (*this)->emitRemark(message); }
  void dump() { (*this)->dump(); }
};
struct __Adaptor : __handle {
  DictionaryAttr getAttributes() { return __op()->getAttrDictionary(); }
  auto getRegions() { return __op()->getRegions(); }
};

struct Block : __reference {
  using BlockArgListType = ArrayRef<BlockArgument>;
  static auto iterator(Operation *op) { return op->getIterator(); }
  Operation *__at(__iterator at) { return at == end() ? nullptr : *at; }
  auto begin() { return getOperations().begin(); }
  auto end() { return getOperations().end(); }
  auto rbegin() { return getOperations().rbegin(); }
  auto rend() { return getOperations().rend(); }
  bool empty() { return !__first(); }
  Operation &front() { if (empty()) __fault("calls `front` on an empty block"); return __first(); }
  Operation &back() { if (empty()) __fault("calls `back` on an empty block"); return __last(); }
  Operation *getTerminator() { return back(); }
  bool mightHaveTerminator() { return !empty() && back().mightHaveTrait<OpTrait::IsTerminator>(); }
  auto without_terminator() { return getOperations().drop_back(mightHaveTerminator()); }
  template <typename Op> auto getOps() { return map_range(make_filter_range(getOperations(), IsaPred<Op>), CastTo<Op>); }
  unsigned getNumArguments() { return getArguments().size(); }
  BlockArgument getArgument(unsigned index) { return getArguments()[index]; }
  TypeRange getArgumentTypes() { return getArguments().getTypes(); }
  auto args_begin() { return getArguments().begin(); }
  auto args_end() { return getArguments().end(); }
  auto args_rbegin() { return getArguments().rbegin(); }
  auto args_rend() { return getArguments().rend(); }
  bool args_empty() { return getArguments().empty(); }
  BlockArgument addArgument(Type type, Location location) { return insertArgument(getNumArguments(), type, location); }
  auto addArguments(TypeRange types, ArrayRef<Location> locations) { return map_to_vector(types, [&](Type type) { return addArgument(type, {}); }); }
  void eraseArgument(unsigned index) { __erase_argument(*this, getArgument(index)); }
  void eraseArguments(unsigned start, unsigned count) { while (count-- > 0) eraseArgument(start); }
  void eraseArguments(function test) { for (BlockArgument argument : reverse(getArguments())) if (test(argument)) __erase_argument(*this, argument); }
  void eraseArguments(BitVector erased) { eraseArguments([&](BlockArgument argument) { return erased.test(argument.getArgNumber()); }); }
  bool isEntryBlock() { return getParent()->front() == *this; }
  Block *getNextNode() { auto blocks = getParent()->getBlocks(); auto at = find(blocks, *this) + 1; return at == blocks.end() ? nullptr : *at; }
  auto getSuccessors() { return empty() ? BlockRange() : back().getSuccessors(); }
  auto getPredecessors() { return filter_to_vector(getParent()->getBlocks(), [&](Block &it) { return is_contained(it.getSuccessors(), *this); }); }
  bool hasNoPredecessors() { return getPredecessors().empty(); }
  Operation *findAncestorOpInBlock(Operation *op) { while (op && op->getBlock() != *this) op = op->getParentOp(); return op; }
  WALK(getOperations())
};

struct Region : __reference {
  MLIRContext *getContext() { return __context(); }
  Location getLoc() { return getParentOp()->getLoc(); }
  auto begin() { return getBlocks().begin(); }
  auto end() { return getBlocks().end(); }
  Block *__at(__iterator at) { return at == end() ? nullptr : *at; }
  bool empty() { return getBlocks().empty(); }
  bool hasOneBlock() { return getBlocks().size() == 1; }
  Block &front() { return getBlocks().front(); }
  Block &back() { return getBlocks().back(); }
  void push_back(Block *block) { __move_block(block, *this, nullptr); }
  Block &emplaceBlock() { push_back(__new_block()); return back(); }
  auto getArguments() { return empty() ? ArrayRef<BlockArgument>() : front().getArguments(); }
  TypeRange getArgumentTypes() { return getArguments().getTypes(); }
  unsigned getNumArguments() { return getArguments().size(); }
  BlockArgument getArgument(unsigned index) { return getArguments()[index]; }
  BlockArgument addArgument(Type type, Location location) { return front().addArgument(type, location); }
  auto addArguments(TypeRange types, ArrayRef<Location> locations) { return front().addArguments(types, locations); }
  void eraseArgument(unsigned index) { front().eraseArgument(index); }
  template <typename Op = Operation> auto getOps() {
    SmallVector<Op> ops;
    for (Block &block : getBlocks()) ops.append(block.getOps<Op>());
    return ops;
  }
  unsigned getRegionNumber() { return __index(find(getParentOp()->getRegions(), *this)); }
  Region *getParentRegion() { return getParentOp()->getParentRegion(); }
  template <typename Op> Op getParentOfType() { return isa<Op>(getParentOp()) ? cast<Op>(getParentOp()) : getParentOp()->getParentOfType<Op>(); }
  bool isAncestor(Region *other) { while (other && other != *this) other = other->getParentRegion(); return other; }
  bool isProperAncestor(Region *other) { return other != *this && isAncestor(other); }
  void takeBody(Region &other) {
    __note_change(other.getParentOp());
    for (Block &block : getBlocks()) __erase_block(block);
    for (Block &block : other.getBlocks()) push_back(block);
  }
  void cloneInto(Region *into, IRMapping &mapping) { __clone_region(*this, into, nullptr, mapping); }
  void cloneInto(Region *into, __iterator at, IRMapping &mapping) { __clone_region(*this, into, into->__at(at), mapping); }
  WALK(getOps())
};
#undef WALK

struct IRMapping : __reference {
  void map(ValueRange from, ValueRange to) { for (auto [a, b] : zip(from, to)) map(a, b); }
  bool contains(auto from) { return lookupOrNull(from); }
  auto lookupOrDefault(auto from) { return contains(from) ? lookupOrNull(from) : from; }
  auto lookup(auto from) { if (!contains(from)) __fault(formatv("looks up {0}, which is not mapped", from)); return lookupOrNull(from); }
};

void getUsedValuesDefinedAbove(auto regions, auto &values) {
  for (Region &region : ArrayRef<Region>(regions))
    region.walk([&](Operation *op) { for (Value it : op->getOperands()) if (!region.isAncestor(it.getParentRegion())) values.insert(it); });
}

struct SymbolTable {
  enum class Visibility { Public, Private, Nested };
  Operation *__holder;
  SymbolTable(Operation *holder) : __holder(holder) {}
  static StringRef getSymbolAttrName() { return "sym_name"; }
  static StringRef getVisibilityAttrName() { return "sym_visibility"; }
  static StringAttr getSymbolName(Operation *symbol) { return symbol->getAttrOfType<StringAttr>("sym_name"); }
  static void setSymbolName(Operation *symbol, StringRef name) { symbol->setAttr("sym_name", __string(name)); }
  static Visibility getSymbolVisibility(Operation *symbol) {
    auto written = symbol->getAttrOfType<StringAttr>("sym_visibility");
    return !written || written == "public" ? Visibility::Public : written == "private" ? Visibility::Private : Visibility::Nested;
  }
  static void setSymbolVisibility(Operation *symbol, Visibility visibility) {
    symbol->setAttr("sym_visibility", visibility == Visibility::Public ? StringAttr() : __string(visibility == Visibility::Private ? "private" : "nested"));
  }
  static Operation *getNearestSymbolTable(Operation *from) { return from->hasTrait<OpTrait::SymbolTable>() ? from : from->getParentWithTrait<OpTrait::SymbolTable>(); }
  static Operation *lookupSymbolIn(Operation *holder, StringRef name) { return __lookup_symbol(holder, name); }
  static Operation *lookupSymbolIn(Operation *holder, SymbolRefAttr reference) {
    for (StringRef name : reference.__path()) if (holder) holder = __lookup_symbol(holder, name);
    return holder;
  }
  template <typename Op = Operation> static auto lookupNearestSymbolFrom(Operation *from, auto name) {
    return dyn_cast_or_null<Op>(lookupSymbolIn(getNearestSymbolTable(from), name));
  }
  Operation *getOp() { return __holder; }
  template <typename Op = Operation> auto lookup(auto name) { return dyn_cast_or_null<Op>(lookupSymbolIn(__holder, name)); }
};
struct SymbolTableCollection {
  SymbolTable getSymbolTable(Operation *holder) { return SymbolTable(holder); }
  template <typename Op = Operation> auto lookupSymbolIn(Operation *holder, auto name) { return SymbolTable(holder).lookup<Op>(name); }
  template <typename Op = Operation> auto lookupNearestSymbolFrom(Operation *from, auto name) { return SymbolTable::lookupNearestSymbolFrom<Op>(from, name); }
};

// The members of MLIR's own interfaces. An op whose table says that it has one derives from it.
struct SymbolOpInterface : OpState {
  using Visibility = SymbolTable::Visibility;
  StringAttr getNameAttr() { return SymbolTable::getSymbolName(*this); }
  StringRef getName() { return getNameAttr(); }
  void setName(StringRef name) { SymbolTable::setSymbolName(*this, name); }
  auto getVisibility() { return SymbolTable::getSymbolVisibility(*this); }
  void setVisibility(SymbolTable::Visibility visibility) { SymbolTable::setSymbolVisibility(*this, visibility); }
  bool isPublic() { return getVisibility() == SymbolTable::Visibility::Public; }
  bool isPrivate() { return getVisibility() == SymbolTable::Visibility::Private; }
  void setPublic() { setVisibility(SymbolTable::Visibility::Public); }
  void setPrivate() { setVisibility(SymbolTable::Visibility::Private); }
};
struct MemoryEffectOpInterface : OpState {
  bool hasNoEffect() { return isMemoryEffectFree(*this); }
};
bool isPure(Operation *op) { return isMemoryEffectFree(op) && op->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>(); }
struct FunctionOpInterface : SymbolOpInterface {
  Type getFunctionType() { return (*this)->getAttrOfType<TypeAttr>("function_type").getValue(); }
  void setType(Type type) { (*this)->setAttr("function_type", TypeAttr::get(type)); }
  TypeRange getArgumentTypes() { return cast<FunctionType>(getFunctionType()).getInputs(); }
  TypeRange getResultTypes() { return cast<FunctionType>(getFunctionType()).getResults(); }
  unsigned getNumArguments() { return getArgumentTypes().size(); }
  unsigned getNumResults() { return getResultTypes().size(); }
  Region &getFunctionBody() { return (*this)->getRegion(0); }
  auto getBlocks() { return getFunctionBody().getBlocks(); }
  auto getArguments() { return getFunctionBody().getArguments(); }
  BlockArgument getArgument(unsigned index) { return getArguments()[index]; }
  auto begin() { return getBlocks().begin(); }
  auto end() { return getBlocks().end(); }
  Block &front() { return getBlocks().front(); }
  Block &back() { return getBlocks().back(); }
  bool empty() { return getBlocks().empty(); }
  bool isExternal() { return empty(); }
  bool isDeclaration() { return empty(); }
  Block *addEntryBlock() { Block *block = getFunctionBody().emplaceBlock(); block->addArguments(getArgumentTypes(), {}); return block; }
  Attribute getArgAttr(unsigned index, StringRef name) {
    auto all = (*this)->getAttrOfType<ArrayAttr>("arg_attrs");
    return all ? cast<DictionaryAttr>(all[index]).get(name) : Attribute();
  }
  template <typename T> auto getArgAttrOfType(unsigned index, StringRef name) { return dyn_cast_or_null<T>(getArgAttr(index, name)); }
};
