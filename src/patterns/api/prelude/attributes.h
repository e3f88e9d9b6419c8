// The builtin attributes and locations.

struct Attribute : __handle, __castable {};
struct TypedAttr : Attribute {};
struct __DialectAttr : Attribute {};
struct __EnumAttr : Attribute {};
struct __IntegerEnumAttr : IntegerAttr {};

struct UnitAttr : Attribute { static UnitAttr get(MLIRContext *context) { return __attribute("unit"); } };
struct TypeAttr : Attribute {};
struct AffineMapAttr : Attribute { AffineMap getAffineMap() { return getValue(); } };

struct IntegerAttr : TypedAttr {
  using ValueType = APInt;
  static IntegerAttr get(Type type, int64_t value) { return __number(type, value); }
  static IntegerAttr get(Type type, APInt value) { return __number(type, value); }
  APSInt getAPSInt() { return APSInt(__value(), getType().isUnsignedInteger()); }
  int64_t getInt() {
    if (!getType().isSignlessIntOrIndex()) __fault(formatv("calls `getInt` on {0}, which is not signless", *this));
    return __value().getSExtValue();
  }
  int64_t getSInt() { return __value().getSExtValue(); }
  uint64_t getUInt() { return __value().getZExtValue(); }
};
struct BoolAttr : IntegerAttr {
  static BoolAttr get(MLIRContext *context, bool value) { return __number(__integer_type(1, 0), value); }
  bool getValue() { return __value().getBoolValue(); }
};
struct FloatAttr : TypedAttr {
  using ValueType = APFloat;
  static FloatAttr get(Type type, double value) { return __number(type, value); }
  static FloatAttr get(Type type, APFloat value) { return __number(type, value); }
  static double getValueAsDouble(APFloat value) { return value.convertToDouble(); }
  double getValueAsDouble() { return __value().convertToDouble(); }
};

struct StringAttr : TypedAttr {
  static StringAttr get(MLIRContext *context, StringRef text = "") { return __string(text); }
  operator StringRef() { return getValue(); }
  StringRef str() { return getValue(); }
  StringRef strref() { return getValue(); }
  StringRef data() { return getValue(); }
  size_t size() { return getValue().size(); }
  bool empty() { return getValue().empty(); }
  bool operator==(StringRef text) { return getValue() == text; }
};

struct ArrayAttr : Attribute {
  static ArrayAttr get(MLIRContext *context, ArrayRef<Attribute> items) { return __array(items); }
  auto begin() { return getValue().begin(); }
  auto end() { return getValue().end(); }
  size_t size() { return getValue().size(); }
  bool empty() { return getValue().empty(); }
  Attribute operator[](unsigned index) { return getValue()[index]; }
  template <typename T> auto getAsRange() { return map_range(getValue(), CastTo<T>); }
  template <typename T> auto getAsValueRange() { return map_range(getAsRange<T>(), [](auto it) { return it.getValue(); }); }
};

struct DenseArrayAttr : Attribute {
  auto begin() { return this->asArrayRef().begin(); }
  auto end() { return this->asArrayRef().end(); }
  auto getValue() { return this->asArrayRef(); }
  auto operator[](size_t index) { return this->asArrayRef()[index]; }
  int64_t size() { return __values().size(); }
  int64_t getSize() { return size(); }
  bool empty() { return size() == 0; }
};
#define DENSE_ARRAY(Class, Element, text) \
  struct Class : DenseArrayAttr { \
    static Class get(MLIRContext *context, ArrayRef<Element> values) { return __dense_array(#text, values); } \
    ArrayRef<Element> asArrayRef() { return __values(); } \
    operator ArrayRef<Element>() { return __values(); } \
  }; \
  Class Builder::get##Class(ArrayRef<Element> values) { return __dense_array(#text, values); }
DENSE_ARRAY(DenseBoolArrayAttr, bool, i1) DENSE_ARRAY(DenseI8ArrayAttr, int8_t, i8) DENSE_ARRAY(DenseI16ArrayAttr, int16_t, i16)
DENSE_ARRAY(DenseI32ArrayAttr, int32_t, i32) DENSE_ARRAY(DenseI64ArrayAttr, int64_t, i64)
DENSE_ARRAY(DenseF32ArrayAttr, float, f32) DENSE_ARRAY(DenseF64ArrayAttr, double, f64)
#undef DENSE_ARRAY

struct NamedAttribute : __handle {
  void setName(StringRef name) { *this = NamedAttribute(name, getValue()); }
  void setValue(Attribute value) { *this = NamedAttribute(getName(), value); }
};
struct DictionaryAttr : Attribute {
  static DictionaryAttr get(MLIRContext *context, ArrayRef<NamedAttribute> entries = {}) { return __dictionary(entries); }
  template <typename T> auto getAs(StringRef name) { return llvm::dyn_cast_or_null<T>(get(name)); }
  optional<NamedAttribute> getNamed(StringRef name) { if (get(name)) return NamedAttribute(name, get(name)); return nullopt; }
  bool contains(StringRef name) { return get(name); }
  auto begin() { return getValue().begin(); }
  auto end() { return getValue().end(); }
  size_t size() { return getValue().size(); }
  bool empty() { return getValue().empty(); }
};
struct NamedAttrList {
  SmallVector<NamedAttribute> __entries;
  NamedAttrList(ArrayRef<NamedAttribute> entries = {}) : __entries(entries) {}
  NamedAttrList(DictionaryAttr dictionary) { if (dictionary) __entries = dictionary.getValue(); }
  operator ArrayRef<NamedAttribute>() { return __entries; }
  ArrayRef<NamedAttribute> getAttrs() { return __entries; }
  DictionaryAttr getDictionary(MLIRContext *context) { return __dictionary(__entries); }
  Attribute get(StringRef name) { return __dictionary(__entries).get(name); }
  Attribute erase(StringRef name) { Attribute old = get(name); erase_if(__entries, [&](NamedAttribute it) { return it.getName() == name; }); return old; }
  Attribute set(StringRef name, Attribute value) {
    Attribute old = get(name);
    for (NamedAttribute &entry : __entries) if (entry.getName() == name) entry.setValue(value);
    if (!old) append(name, value);
    return old;
  }
  void append(StringRef name, Attribute value) { __entries.emplace_back(name, value); }
  void append(ArrayRef<NamedAttribute> entries) { __entries.append(entries); }
  void push_back(NamedAttribute entry) { __entries.push_back(entry); }
  auto begin() { return __entries.begin(); }
  auto end() { return __entries.end(); }
  bool empty() { return __entries.empty(); }
};

struct SymbolRefAttr : Attribute {
  static FlatSymbolRefAttr get(MLIRContext *context, StringRef name) { return __symbol({name}); }
  static FlatSymbolRefAttr get(StringAttr name) { return __symbol({name.getValue()}); }
  static FlatSymbolRefAttr get(Operation *symbol) { return get(SymbolTable::getSymbolName(symbol)); }
  StringAttr getRootReference() { return __string(__path().front()); }
  StringAttr getLeafReference() { return __string(__path().back()); }
  auto getNestedReferences() { return map_to_vector(__path().drop_front(), [](StringRef name) { return get(__string(name)); }); }
  SymbolRefAttr getValue() { return *this; }
};
struct FlatSymbolRefAttr : SymbolRefAttr {
  StringAttr getAttr() { return getRootReference(); }
  StringRef getValue() { return __path().front(); }
};

struct ElementsAttr : TypedAttr {
  ShapedType getType() { return llvm::cast<TypedAttr>(*this).getType(); }
  ShapedType getShapedType() { return getType(); }
  Type getElementType() { return getType().getElementType(); }
  int64_t getNumElements() { return getType().getNumElements(); }
  int64_t size() { return getNumElements(); }
  bool empty() { return size() == 0; }
  bool isSplat() { return llvm::isa<SplatElementsAttr>(*this) || !llvm::isa<DenseElementsAttr>(*this) && size() == 1; }
  static uint64_t getFlattenedIndex(Type type, ArrayRef<uint64_t> index) { return linearize(to_vector_of<int64_t>(index), computeStrides(llvm::cast<ShapedType>(type).getShape())); }
  template <typename T> auto value_begin() { return getValues<T>().begin(); }
  template <typename T> auto tryGetValues() { return __has_values<T>() ? make_optional(getValues<T>()) : optional<auto>(); }
  template <typename T> auto try_value_begin() { return __has_values<T>() ? make_optional(value_begin<T>()) : optional<auto>(); }
  template <typename T> auto value_end() { return getValues<T>().end(); }
};
struct DenseResourceElementsAttr : ElementsAttr {};
struct SparseElementsAttr : ElementsAttr {};
struct DenseElementsAttr : ElementsAttr {
  template <typename T = auto> static DenseElementsAttr get(ShapedType type, auto values) { return __dense(type, values); }
  DenseElementsAttr resizeSplat(ShapedType type) { assert(isSplat()); return reshape(type); }
  // The function gives bits, whatever the new element type is.
  DenseElementsAttr mapValues(Type elementType, auto function) {
    if (isSplat()) return __dense(getType().clone(elementType), function(getElementType().isFloat() ? getSplatValue<APFloat>() : getSplatValue<APInt>()));
    return __dense(getType().clone(elementType), getElementType().isFloat() ? map_range(getValues<APFloat>(), function) : map_range(getValues<APInt>(), function));
  }
  DenseElementsAttr bitcast(Type elementType) {
    return getElementType().isFloat() ? mapValues(elementType, [](APFloat it) { return it.bitcastToAPInt(); }) : mapValues(elementType, [](APInt it) { return it; });
  }
};
struct SplatElementsAttr : DenseElementsAttr {};
struct DenseStringElementsAttr : DenseElementsAttr {};
struct DenseIntOrFPElementsAttr : DenseElementsAttr {};
using DenseTypedElementsAttr = DenseIntOrFPElementsAttr;
struct DenseIntElementsAttr : DenseIntOrFPElementsAttr {
  using iterator = __iterator;
  template <typename T = auto> static DenseIntElementsAttr get(ShapedType type, auto values) { return llvm::cast<DenseIntElementsAttr>(__dense(type, values)); }
  auto begin() { return value_begin<APInt>(); }
  auto end() { return value_end<APInt>(); }
};
struct DenseFPElementsAttr : DenseIntOrFPElementsAttr {
  using iterator = __iterator;
  template <typename T = auto> static DenseFPElementsAttr get(ShapedType type, auto values) { return llvm::cast<DenseFPElementsAttr>(__dense(type, values)); }
  auto begin() { return value_begin<APFloat>(); }
  auto end() { return value_end<APFloat>(); }
};

// `calculate` of the same element of each operand, as a constant of `type`. Null if an operand is not made of `Element`s.
template <typename Element> Attribute __fold_elements(ArrayRef<Attribute> operands, Type type, auto calculate) {
  using Number = typename Element::ValueType;
  bool isSplat = true;
  for (Attribute operand : operands) {
    auto elements = dyn_cast_or_null<ElementsAttr>(operand);
    if (elements ? !elements.__has_values<Number>() : !isa_and_nonnull<Element>(operand)) return {};
    if (cast<TypedAttr>(operand).getType() != cast<TypedAttr>(operands[0]).getType()) return {};
    isSplat &= !elements || elements.isSplat();
  }
  auto numbers = [&](Attribute it) -> SmallVector<Number> {
    if (isa<Element>(it)) return {cast<Element>(it).getValue()};
    if (isSplat) return {cast<ElementsAttr>(it).getSplatValue<Number>()};
    return cast<ElementsAttr>(it).getValues<Number>();
  };
  if (!type) type = cast<TypedAttr>(operands[0]).getType();
  SmallVector<auto> results;
  for (auto [first, last] : zip(numbers(operands.front()), numbers(operands.back()))) {
    optional<auto> result = calculate(first, last);
    if (!result) return {};
    results.push_back(*result);
  }
  return isa<ShapedType>(type) ? __dense(type, results) : __number(type, results[0]);
}
#define FOLDER template <typename Element, typename... Others> Attribute
FOLDER constFoldUnaryOp(ArrayRef<Attribute> operands, Type type, auto calculate) {
  return __fold_elements<Element>(operands, type, [&](auto only, auto) { return calculate(only); });
}
FOLDER constFoldUnaryOp(ArrayRef<Attribute> operands, auto calculate) { return constFoldUnaryOp<Element>(operands, Type(), calculate); }
FOLDER constFoldUnaryOpConditional(auto... arguments) { return constFoldUnaryOp<Element>(arguments...); }
FOLDER constFoldBinaryOp(ArrayRef<Attribute> operands, Type type, auto calculate) { return __fold_elements<Element>(operands, type, calculate); }
FOLDER constFoldBinaryOp(ArrayRef<Attribute> operands, auto calculate) { return __fold_elements<Element>(operands, Type(), calculate); }
FOLDER constFoldBinaryOpConditional(auto... arguments) { return constFoldBinaryOp<Element>(arguments...); }
FOLDER constFoldCastOp(ArrayRef<Attribute> operands, Type type, auto calculate) {
  if (isa<ShapedType>(type) && !cast<ShapedType>(type).hasStaticShape()) return {};
  return __fold_elements<Element>(operands, type, [&](auto only, auto) {
    bool isCast = true;
    auto result = calculate(only, isCast);
    return isCast ? make_optional(result) : optional<auto>();
  });
}
#undef FOLDER

struct Location : Attribute {};
using LocationAttr = Location;
struct UnknownLoc : Location { static UnknownLoc get(MLIRContext *context) { return __fused({}); } };
struct FusedLoc : Location { static Location get(MLIRContext *context, ArrayRef<Location> locations) { return __fused(locations); } };
struct NameLoc : Location { static NameLoc get(StringAttr name, Location child = {}) { return __named_location(name, child); } };
struct FileLineColLoc : Location {};
struct CallSiteLoc : Location {};
