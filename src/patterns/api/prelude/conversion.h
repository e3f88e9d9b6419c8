// Dialect conversion: type converters, targets, and the patterns that use them.

struct TypeConverter {
  struct SignatureConversion {
    // For each old argument, its new type.
    SmallVector<Type> __types;
    unsigned __added = 0;
    SignatureConversion(unsigned count) : __types(count) {}
    void addInputs(unsigned index, TypeRange types) {
      if (types.size() != 1) __unsupported("converts one type to several or to none, which irscope does not do");
      __types[index] = types.front();
    }
    TypeRange getConvertedTypes() { return filter_to_vector(__types, [](Type type) { return bool(type); }); }
  };
  SmallVector<function> __conversions, __source_materializations, __target_materializations;

  void addConversion(function convert) { __conversions.push_back(convert); }
  void addSourceMaterialization(function make) { __source_materializations.push_back(make); }
  void addTargetMaterialization(function make) { __target_materializations.push_back(make); }
  void addArgumentMaterialization(function make) {}

  // The conversion that was added last is asked first.
  Type __convert(Type type) {
    for (auto convert : reverse(__conversions)) {
      auto subject = __cast_for(type, convert);
      if (!subject) continue;
      if (__arity(convert) == 1) {
        optional<Type> converted = convert(subject);
        if (converted) return *converted;
        continue;
      }
      SmallVector<Type> types;
      optional<LogicalResult> result = convert(subject, types);
      if (!result) continue;
      if (succeeded(*result) && types.size() != 1) __unsupported("converts one type to several or to none, which irscope does not do");
      return succeeded(*result) ? types.front() : Type();
    }
    return {};
  }
  template <typename T = Type> auto convertType(Type type) { return dyn_cast_or_null<T>(__convert(type)); }
  template <typename T = Type> auto convertType(Value value) { return convertType<T>(value.getType()); }
  LogicalResult convertType(Type type, SmallVectorImpl<Type> &converted) {
    Type result = __convert(type);
    if (result) converted.push_back(result);
    return success(result);
  }
  LogicalResult convertTypes(TypeRange types, SmallVectorImpl<Type> &converted) {
    return success(all_of(types, [&](Type type) { return succeeded(convertType(type, converted)); }));
  }
  LogicalResult convertSignatureArg(unsigned index, Type type, SignatureConversion &conversion) {
    Type converted = __convert(type);
    if (converted) conversion.addInputs(index, converted);
    return success(converted);
  }
  LogicalResult convertSignatureArgs(TypeRange types, SignatureConversion &conversion, unsigned offset = 0) {
    return success(all_of(enumerate(types), [&](auto it) { return succeeded(convertSignatureArg(offset + it.index(), it.value(), conversion)); }));
  }
  optional<SignatureConversion> convertBlockSignature(Block *block) {
    SignatureConversion conversion(block->getNumArguments());
    if (failed(convertSignatureArgs(block->getArgumentTypes(), conversion))) return nullopt;
    return conversion;
  }

  bool isLegal(Type type) { return __convert(type) == type; }
  bool isLegal(Value value) { return isLegal(value.getType()); }
  bool isLegal(TypeRange types) { return all_of(types, [&](Type type) { return isLegal(type); }); }
  bool isLegal(Operation *op) { return isLegal(op->getOperandTypes()) && isLegal(op->getResultTypes()); }
  bool isLegal(Region *region) { return all_of(region->getBlocks(), [&](Block &block) { return isLegal(block.getArgumentTypes()); }); }
  bool isSignatureLegal(FunctionType type) { return isLegal(type.getInputs()) && isLegal(type.getResults()); }

  static Value __materialize(ArrayRef<function> makers, OpBuilder &builder, Location location, Type type, ValueRange inputs) {
    for (auto make : reverse(makers))
      if (auto wanted = __cast_for_parameter(type, make, 1)) {
        optional<Value> made = __arity(make) == 4 ? make(builder, wanted, inputs, location) : make(builder, wanted, inputs, location, Type());
        if (made && *made) return *made;
      }
    return {};
  }
  Value materializeSourceConversion(OpBuilder &builder, Location location, Type type, ValueRange inputs) {
    return __materialize(__source_materializations, builder, location, type, inputs);
  }
  Value materializeTargetConversion(OpBuilder &builder, Location location, Type type, ValueRange inputs, Type original = {}) {
    return __materialize(__target_materializations, builder, location, type, inputs);
  }
};

// What a pattern is given whose file does not say how types convert.
struct __IdentityConverter : TypeConverter {
  __IdentityConverter() {
    addConversion([](Type type) { return type; });
    auto bridge = [](OpBuilder &builder, Type type, ValueRange inputs, Location location) -> Value {
      return builder.__create(location, "builtin.unrealized_conversion_cast", inputs, type, {}, {}, 0)->getResult(0);
    };
    addSourceMaterialization(bridge);
    addTargetMaterialization(bridge);
  }
};

struct ConversionTarget {
  enum class LegalizationAction { Legal, Dynamic, Illegal };
  struct __Rule {
    LegalizationAction action;
    // The last is asked first.
    SmallVector<function> tests;
  };
  // By the name of an op or a dialect. The empty name is for all others.
  StringMap<__Rule> __rules;
  StringMap<function> __recursive;
  ConversionTarget(MLIRContext &context) {}

  void __set(StringRef name, LegalizationAction action, function test = nullptr) {
    __rules[name].action = action;
    if (test) __rules[name].tests.push_back(test);
  }
  template <typename... Ops> void addLegalOp() { (__set(Ops::getOperationName(), LegalizationAction::Legal), ...); }
  template <typename... Ops> void addIllegalOp() { (__set(Ops::getOperationName(), LegalizationAction::Illegal), ...); }
  template <typename... Ops> void addDynamicallyLegalOp(function test) { (__set(Ops::getOperationName(), LegalizationAction::Dynamic, test), ...); }
  void addLegalOp(OperationName name) { __set(name.getStringRef(), LegalizationAction::Legal); }
  void addIllegalOp(OperationName name) { __set(name.getStringRef(), LegalizationAction::Illegal); }
  void addDynamicallyLegalOp(OperationName name, function test) { __set(name.getStringRef(), LegalizationAction::Dynamic, test); }
  template <typename... Ds> void addLegalDialect(auto... names) {
    for (StringRef name : {Ds::getDialectNamespace()..., names...}) __set(name, LegalizationAction::Legal);
  }
  template <typename... Ds> void addIllegalDialect(auto... names) {
    for (StringRef name : {Ds::getDialectNamespace()..., names...}) __set(name, LegalizationAction::Illegal);
  }
  template <typename... Ds> void addDynamicallyLegalDialect(function test, auto... names) {
    for (StringRef name : {Ds::getDialectNamespace()..., names...}) __set(name, LegalizationAction::Dynamic, test);
  }
  void markUnknownOpDynamicallyLegal(function test) { __set("", LegalizationAction::Dynamic, test); }
  template <typename... Ops> void markOpRecursivelyLegal(function test = [](Operation *) { return true; }) { ((__recursive[Ops::getOperationName()] = test), ...); }

  // Nothing if the target does not say.
  optional<LegalizationAction> __action(StringRef name) {
    for (StringRef key : {name, name.split(".").first, ""})
      if (auto found = __rules.find(key); found != __rules.end()) return found->second.action;
    return nullopt;
  }
  optional<bool> __own_legality(Operation *op) {
    StringRef name = op->getName().getStringRef();
    for (StringRef key : {name, name.split(".").first, ""}) {
      auto found = __rules.find(key);
      if (found == __rules.end()) continue;
      if (found->second.action != LegalizationAction::Dynamic) return found->second.action == LegalizationAction::Legal;
      for (auto test : reverse(found->second.tests)) {
        optional<bool> holds = test(__cast_for(op, test));
        if (holds) return holds;
      }
      return nullopt;
    }
    return nullopt;
  }
  optional<bool> __legality(Operation *op) {
    for (Operation *outer = op->getParentOp(); outer && !__recursive.empty(); outer = outer->getParentOp())
      if (auto test = __recursive.lookup(outer->getName().getStringRef()))
        if (__own_legality(outer) == true && optional<bool>(test(__cast_for(outer, test))).value_or(true)) return true;
    return __own_legality(op);
  }
  bool isLegal(Operation *op) { return __own_legality(op) == true; }
  bool isIllegal(Operation *op) { return __own_legality(op) == false; }
};

struct ConversionConfig {};
LogicalResult applyPartialConversion(auto op, const ConversionTarget &target, RewritePatternSet &patterns, auto config = {}) { return __apply(2, patterns, &target); }
LogicalResult applyFullConversion(auto op, const ConversionTarget &target, RewritePatternSet &patterns, auto config = {}) { return __apply(3, patterns, &target); }

struct ConversionPatternRewriter : PatternRewriter {
  Value getRemappedValue(Value value) { return __remapped(value, nullptr); }
  LogicalResult getRemappedValues(ValueRange values, SmallVectorImpl<Value> &remapped) {
    for (Value value : values) remapped.push_back(getRemappedValue(value));
    return success();
  }
  Block *applySignatureConversion(Block *block, TypeConverter::SignatureConversion &conversion, auto converter = nullptr) {
    for (auto [index, type] : enumerate(conversion.__types)) {
      if (!type) __unsupported("drops a block argument in a signature conversion, which irscope does not do");
      __convert_argument(block, index, type);
    }
    return block;
  }
  FailureOr<Block *> convertRegionTypes(Region *region, const TypeConverter &converter, TypeConverter::SignatureConversion *entry = nullptr) {
    for (Block &block : region->getBlocks()) {
      auto conversion = entry && block.isEntryBlock() ? make_optional(*entry) : converter.convertBlockSignature(block);
      if (!conversion) return failure();
      applySignatureConversion(block, *conversion);
    }
    return make_optional(region->__at(region->begin()));
  }
};

struct ConversionPattern : RewritePattern {
  const TypeConverter *typeConverter = nullptr;
  ConversionPattern(const TypeConverter &converter, auto root, PatternBenefit benefit, MLIRContext *context, ArrayRef<StringRef> generated = {})
      : RewritePattern(root, benefit, context, generated), typeConverter(&converter) {}
  template <typename T = TypeConverter> auto getTypeConverter() { return typeConverter; }
  LogicalResult __run(Operation *op, ConversionPatternRewriter &rewriter) {
    SmallVector<Value> operands;
    for (Value value : op->getOperands()) {
      Type wanted = typeConverter ? typeConverter->__convert(value.getType()) : Type();
      if (typeConverter && !wanted) return rewriter.notifyMatchFailure(op, formatv("the type converter cannot convert {0}", value));
      operands.push_back(__remapped(value, wanted));
    }
    return __convert(op, operands, rewriter);
  }
  LogicalResult __convert(Operation *op, ValueRange operands, ConversionPatternRewriter &rewriter) { return this->matchAndRewrite(op, operands, rewriter); }
  Value __materialize(bool isSource, OpBuilder &builder, Type type, Value input) {
    if (!typeConverter) return {};
    return TypeConverter::__materialize(isSource ? typeConverter->__source_materializations : typeConverter->__target_materializations, builder, input.getLoc(), type, input);
  }
};

#define CONVERSION_CONSTRUCTORS(Class, root, isByTrait) \
  using Base = Class; \
  Class(MLIRContext *context, PatternBenefit benefit = 1) : ConversionPattern(root, benefit, context) { __is_by_trait = isByTrait; } \
  Class(const TypeConverter &converter, MLIRContext *context, PatternBenefit benefit = 1) : ConversionPattern(converter, root, benefit, context) { __is_by_trait = isByTrait; } \
  Source __source() { return {}; }
template <typename Source> struct OpConversionPattern : ConversionPattern {
  using OpAdaptor = __Adaptor;
  CONVERSION_CONSTRUCTORS(OpConversionPattern, Source::getOperationName(), false)
  LogicalResult __convert(Operation *op, ValueRange operands, ConversionPatternRewriter &rewriter) {
    return this->matchAndRewrite(__view_as<Source>(op), __Adaptor(operands, op), rewriter);
  }
};
template <typename Source> struct OpInterfaceConversionPattern : ConversionPattern {
  CONVERSION_CONSTRUCTORS(OpInterfaceConversionPattern, MatchAnyOpTypeTag(), true)
  LogicalResult __convert(Operation *op, ValueRange operands, ConversionPatternRewriter &rewriter) {
    return this->matchAndRewrite(__view_as<Source>(op), operands, rewriter);
  }
};
template <typename Source> struct OpTraitConversionPattern : ConversionPattern {
  CONVERSION_CONSTRUCTORS(OpTraitConversionPattern, MatchAnyOpTypeTag(), true)
};
#undef CONVERSION_CONSTRUCTORS

struct FunctionSignatureConversion : ConversionPattern {
  FunctionOpInterface __source() { return {}; }
  LogicalResult matchAndRewrite(Operation *op, ValueRange operands, ConversionPatternRewriter &rewriter) {
    auto function = cast<FunctionOpInterface>(op);
    TypeConverter::SignatureConversion inputs(function.getNumArguments());
    SmallVector<Type> results;
    if (failed(typeConverter->convertSignatureArgs(function.getArgumentTypes(), inputs)) || failed(typeConverter->convertTypes(function.getResultTypes(), results)))
      return rewriter.notifyMatchFailure(op, "the type converter cannot convert the signature");
    if (!function.isExternal()) rewriter.applySignatureConversion(function.front(), inputs);
    rewriter.modifyOpInPlace(op, [&] { function.setType(rewriter.getFunctionType(inputs.getConvertedTypes(), results)); });
    return success();
  }
};
template <typename Op> void populateFunctionOpInterfaceTypeConversionPattern(RewritePatternSet &patterns, const TypeConverter &converter, PatternBenefit benefit = 1) {
  patterns.add<FunctionSignatureConversion>(converter, Op::getOperationName(), benefit, __context());
}
void populateAnyFunctionOpInterfaceTypeConversionPattern(RewritePatternSet &patterns, const TypeConverter &converter, PatternBenefit benefit = 1) {
  patterns.add<FunctionSignatureConversion>(converter, MatchAnyOpTypeTag(), benefit, __context());
}

// It gives an op its converted operands, in place.
struct OperandConversion : ConversionPattern {
  LogicalResult matchAndRewrite(Operation *op, ValueRange operands, ConversionPatternRewriter &rewriter) {
    rewriter.modifyOpInPlace(op, [&] { op->setOperands(operands); });
    return success();
  }
};
FailureOr<Operation *> convertOpResultTypes(Operation *op, ValueRange operands, const TypeConverter &converter, ConversionPatternRewriter &rewriter) {
  SmallVector<Type> types;
  if (converter.isLegal(op) || failed(converter.convertTypes(op->getResultTypes(), types))) return failure();
  return rewriter.create(op->getLoc(), op->getName().getIdentifier(), operands, types, op->getAttrs());
}
