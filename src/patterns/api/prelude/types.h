// The builtin types, those of the `quant` dialect, and affine maps.

struct Type : __handle, __castable {
  bool isIndex() { return llvm::isa<IndexType>(*this); }
  bool isFloat() { return llvm::isa<FloatType>(*this); }
  bool isFloat(unsigned width) { return isFloat() && getIntOrFloatBitWidth() == width; }
  bool isF16() { return llvm::isa<Float16Type>(*this); }
  bool isBF16() { return llvm::isa<BFloat16Type>(*this); }
  bool isTF32() { return llvm::isa<FloatTF32Type>(*this); }
  bool isF32() { return llvm::isa<Float32Type>(*this); }
  bool isF64() { return llvm::isa<Float64Type>(*this); }
  bool isF80() { return llvm::isa<Float80Type>(*this); }
  bool isF128() { return llvm::isa<Float128Type>(*this); }
  bool isInteger(unsigned width = 0) { return __is_integer(width, -1); }
  bool isSignlessInteger(unsigned width = 0) { return __is_integer(width, 0); }
  bool isSignedInteger(unsigned width = 0) { return __is_integer(width, 1); }
  bool isUnsignedInteger(unsigned width = 0) { return __is_integer(width, 2); }
  bool isIntOrIndex() { return isInteger() || isIndex(); }
  bool isIntOrFloat() { return isInteger() || isFloat(); }
  bool isIntOrIndexOrFloat() { return isIntOrFloat() || isIndex(); }
  bool isSignlessIntOrIndex() { return isSignlessInteger() || isIndex(); }
  bool isSignlessIntOrFloat() { return isSignlessInteger() || isFloat(); }
  bool isSignlessIntOrIndexOrFloat() { return isSignlessIntOrFloat() || isIndex(); }
  template <typename Trait> bool hasTrait() { return Trait::__holds_for(*this); }
  Dialect &getDialect() {
    StringRef text = __type_text(*this);
    return __dialect(text.consume_front("!") ? text.split("<").first.split(".").first : "builtin");
  }
};
struct ValueSemantics { static bool __holds_for(Type type) { return isa<TensorType, VectorType>(type); } };
using TypeRange = ArrayRef<Type>;

struct IntegerType : Type {
  enum SignednessSemantics { Signless, Signed, Unsigned };
  static IntegerType get(MLIRContext *context, unsigned width, int signedness = Signless) { return __integer_type(width, signedness); }
  unsigned getWidth() { return getIntOrFloatBitWidth(); }
  bool isSignless() { return isSignlessInteger(); }
  bool isSigned() { return isSignedInteger(); }
  bool isUnsigned() { return isUnsignedInteger(); }
  SignednessSemantics getSignedness() { return isSignless() ? Signless : isSigned() ? Signed : Unsigned; }
};
struct IndexType : Type {
  static constexpr unsigned kInternalStorageBitWidth = 64;
  static IndexType get(MLIRContext *context) { return __type("index"); }
};
struct NoneType : Type { static NoneType get(MLIRContext *context) { return __type("none"); } };
struct FloatType : Type {
  unsigned getWidth() { return getIntOrFloatBitWidth(); }
  FloatType getFloatSemantics() { return *this; }
  static FloatType getF16(MLIRContext *context) { return __type("f16"); }
  static FloatType getBF16(MLIRContext *context) { return __type("bf16"); }
  static FloatType getF32(MLIRContext *context) { return __type("f32"); }
  static FloatType getF64(MLIRContext *context) { return __type("f64"); }
};
#define FLOAT_TYPE(Class, text) struct Class : FloatType { static Class get(MLIRContext *context) { return __type(#text); } };
FLOAT_TYPE(Float16Type, f16) FLOAT_TYPE(BFloat16Type, bf16) FLOAT_TYPE(FloatTF32Type, tf32) FLOAT_TYPE(Float32Type, f32)
FLOAT_TYPE(Float64Type, f64) FLOAT_TYPE(Float80Type, f80) FLOAT_TYPE(Float128Type, f128) FLOAT_TYPE(Float8E5M2Type, f8E5M2)
FLOAT_TYPE(Float8E4M3Type, f8E4M3) FLOAT_TYPE(Float8E3M4Type, f8E3M4) FLOAT_TYPE(Float8E4M3FNType, f8E4M3FN)
FLOAT_TYPE(Float8E5M2FNUZType, f8E5M2FNUZ) FLOAT_TYPE(Float8E4M3FNUZType, f8E4M3FNUZ) FLOAT_TYPE(Float8E8M0FNUType, f8E8M0FNU)
FLOAT_TYPE(Float8E4M3B11FNUZType, f8E4M3B11FNUZ) FLOAT_TYPE(Float6E2M3FNType, f6E2M3FN) FLOAT_TYPE(Float6E3M2FNType, f6E3M2FN)
FLOAT_TYPE(Float4E2M1FNType, f4E2M1FN)
#undef FLOAT_TYPE

struct ComplexType : Type { Type getElementType() { return __inner().front(); } };
struct TupleType : Type {
  TypeRange getTypes() { return __inner(); }
  Type getType(size_t index) { return getTypes()[index]; }
  size_t size() { return getTypes().size(); }
  auto begin() { return getTypes().begin(); }
  auto end() { return getTypes().end(); }
};
struct FunctionType : Type {
  TypeRange getInputs() { return __inner(); }
  TypeRange getResults() { return __inner(true); }
  Type getInput(unsigned index) { return getInputs()[index]; }
  Type getResult(unsigned index) { return getResults()[index]; }
  unsigned getNumInputs() { return getInputs().size(); }
  unsigned getNumResults() { return getResults().size(); }
  FunctionType clone(TypeRange inputs, TypeRange results) { return get(getContext(), inputs, results); }
};
struct __DialectType : Type {};

struct ShapedType : Type {
  static constexpr int64_t kDynamic = INT64_MIN;
  static bool isDynamic(int64_t size) { return size == kDynamic; }
  static bool isStatic(int64_t size) { return size != kDynamic; }
  static bool isDynamicShape(ArrayRef<int64_t> shape) { return is_contained(shape, kDynamic); }
  static bool isStaticShape(ArrayRef<int64_t> shape) { return !isDynamicShape(shape); }
  static int64_t getNumElements(ArrayRef<int64_t> shape) { return product_of(shape); }
  bool hasStaticShape(ArrayRef<int64_t> shape) { return hasStaticShape() && getShape() == shape; }
  bool isDynamicDim(unsigned index) { return getDimSize(index) == kDynamic; }
  bool isStaticDim(unsigned index) { return !isDynamicDim(index); }
  size_t getNumDynamicDims() { return count(getShape(), kDynamic); }
  unsigned getDynamicDimIndex(unsigned index) { return count(getShape().take_front(index), kDynamic); }
  int64_t getElementTypeBitWidth() { return getElementType().getIntOrFloatBitWidth(); }
  ShapedType clone(ArrayRef<int64_t> shape, Type elementType) { return cloneWith(shape, elementType); }
  ShapedType clone(ArrayRef<int64_t> shape) { return cloneWith(shape, getElementType()); }
  ShapedType clone(Type elementType) { return cloneWith(nullopt, elementType); }
};
struct TensorType : ShapedType {
  static bool isValidElementType(Type type) { return !llvm::isa<TensorType, BaseMemRefType, TupleType, FunctionType, NoneType>(type); }
};
struct RankedTensorType : TensorType {
  static RankedTensorType get(ArrayRef<int64_t> shape, Type elementType, Attribute encoding = {}) { return __shaped(0, shape, elementType, {encoding}); }
  static RankedTensorType getChecked(auto location, ArrayRef<int64_t> shape, Type elementType, Attribute encoding = {}) {
    bool isValid = isValidElementType(elementType) && all_of(shape, [](int64_t size) { return size >= 0 || isDynamic(size); });
    return isValid ? get(shape, elementType, encoding) : RankedTensorType();
  }
  Attribute getEncoding() { return __parameters().empty() ? Attribute() : __parameters().front(); }
  RankedTensorType dropEncoding() { return get(getShape(), getElementType()); }
  RankedTensorType cloneWithEncoding(Attribute encoding) { return get(getShape(), getElementType(), encoding); }
  struct Builder {
    SmallVector<int64_t> __shape;
    Type __element;
    Attribute __encoding;
    Builder(RankedTensorType type) : __shape(type.getShape()), __element(type.getElementType()), __encoding(type.getEncoding()) {}
    auto &setShape(ArrayRef<int64_t> shape) { __shape = shape; return *this; }
    auto &setElementType(Type type) { __element = type; return *this; }
    auto &setEncoding(Attribute encoding) { __encoding = encoding; return *this; }
    auto &dropDim(unsigned index) { __shape.erase(__shape.begin() + index); return *this; }
    auto &insertDim(int64_t size, unsigned index) { __shape.insert(__shape.begin() + index, size); return *this; }
    operator RankedTensorType() { return RankedTensorType::get(__shape, __element, __encoding); }
  };
};
struct UnrankedTensorType : TensorType { static UnrankedTensorType get(Type elementType) { return __shaped(0, nullopt, elementType); } };
struct VectorType : ShapedType {
  static VectorType get(ArrayRef<int64_t> shape, Type elementType, ArrayRef<bool> scalable = {}) {
    string sizes;
    for (auto [index, size] : enumerate(shape)) sizes += formatv(!scalable.empty() && scalable[index] ? "[{0}]x" : "{0}x", size);
    return __type("vector<" + sizes + __type_text(elementType) + ">");
  }
  bool isScalable() { return is_contained(getScalableDims(), true); }
};
struct BaseMemRefType : ShapedType {
  static bool __is_layout(Attribute parameter) { return llvm::isa<AffineMapAttr>(parameter) || __text(parameter).starts_with("strided"); }
  Attribute getMemorySpace() { for (Attribute it : __parameters()) if (!__is_layout(it)) return it; return {}; }
  unsigned getMemorySpaceAsInt() { return getMemorySpace() ? llvm::cast<IntegerAttr>(getMemorySpace()).getInt() : 0; }
};
struct MemRefLayoutAttrInterface : Attribute {
  bool isIdentity() { auto map = llvm::dyn_cast<AffineMapAttr>(*this); return map && map.getValue().isIdentity(); }
  AffineMap getAffineMap() { if (!llvm::isa<AffineMapAttr>(*this)) __unsupported("needs the map of a strided layout"); return llvm::cast<AffineMapAttr>(*this).getValue(); }
};
struct MemRefType : BaseMemRefType {
  static MemRefType get(ArrayRef<int64_t> shape, Type elementType, Attribute layout = {}, Attribute memorySpace = {}) {
    bool isIdentity = layout && __view_as<MemRefLayoutAttrInterface>(layout).isIdentity();
    return __shaped(1, shape, elementType, {isIdentity ? Attribute() : layout, memorySpace});
  }
  static MemRefType get(ArrayRef<int64_t> shape, Type elementType, AffineMap map, Attribute memorySpace = {}) {
    return get(shape, elementType, map ? Attribute(AffineMapAttr::get(map)) : Attribute(), memorySpace);
  }
  MemRefLayoutAttrInterface getLayout() {
    for (Attribute it : __parameters()) if (__is_layout(it)) return it;
    return AffineMapAttr::get(AffineMap::getMultiDimIdentityMap(getRank(), getContext()));
  }
};
struct UnrankedMemRefType : BaseMemRefType {
  static UnrankedMemRefType get(Type elementType, Attribute memorySpace) { return __shaped(1, nullopt, elementType, {memorySpace}); }
  static UnrankedMemRefType get(Type elementType, unsigned space) { return get(elementType, space ? __number(__integer_type(64, 0), space) : Attribute()); }
};

struct ShapedTypeComponents {
  optional<SmallVector<int64_t>> __dims;
  Type __element;
  Attribute __encoding;
  ShapedTypeComponents(Type element = {}) : __element(element) {}
  ShapedTypeComponents(ShapedType type) : __element(type.getElementType()) { if (type.hasRank()) __dims = type.getShape(); }
  ShapedTypeComponents(ArrayRef<int64_t> dims, Type element = {}, Attribute encoding = {}) : __dims(dims), __element(element), __encoding(encoding) {}
  Attribute getAttribute() { return __encoding; }
  bool hasRank() { return __dims.has_value(); }
  ArrayRef<int64_t> getDims() { return *__dims; }
  Type getElementType() { return __element; }
};

Type getElementTypeOrSelf(Type type) { return __element_type_or_self(type); }
Type getElementTypeOrSelf(Value value) { return __element_type_or_self(value.getType()); }
Type getElementTypeOrSelf(Attribute attr) { auto typed = dyn_cast<TypedAttr>(attr); return typed ? getElementTypeOrSelf(typed.getType()) : Type(); }
LogicalResult verifyCompatibleShape(ArrayRef<int64_t> a, ArrayRef<int64_t> b) {
  return success(equal(a, b, [](int64_t x, int64_t y) { return x == y || ShapedType::isDynamic(x) || ShapedType::isDynamic(y); }));
}
LogicalResult verifyCompatibleShape(Type first, Type second) {
  auto a = dyn_cast<ShapedType>(first), b = dyn_cast<ShapedType>(second);
  if (!a || !b) return success(!a && !b);
  return !a.hasRank() || !b.hasRank() ? success() : verifyCompatibleShape(a.getShape(), b.getShape());
}
LogicalResult verifyCompatibleShapes(TypeRange types) {
  for (Type a : types) for (Type b : types) if (failed(verifyCompatibleShape(a, b))) return failure();
  return success();
}

namespace OpTrait::util {
bool getBroadcastedShape(ArrayRef<int64_t> a, ArrayRef<int64_t> b, SmallVectorImpl<int64_t> &result) {
  auto shape = __broadcast(a, b);
  result.assign(shape.value_or(SmallVector<int64_t>()));
  return shape.has_value();
}
bool staticallyKnownBroadcastable(ArrayRef<int64_t> a, ArrayRef<int64_t> b) {
  for (auto [x, y] : zip(reverse(a), reverse(b))) if (x != 1 && y != 1 && (x != y || ShapedType::isDynamic(x))) return false;
  return true;
}
bool staticallyKnownBroadcastable(auto shapes) {
  for (auto [index, shape] : enumerate(shapes)) for (auto other : drop_begin(shapes, index + 1)) if (!staticallyKnownBroadcastable(shape, other)) return false;
  return true;
}
Type getBroadcastedType(Type a, Type b, Type elementType = nullptr) {
  if (!elementType && getElementTypeOrSelf(a) != getElementTypeOrSelf(b)) return {};
  if (!elementType) elementType = getElementTypeOrSelf(a);
  if (isa<VectorType>(a) && isa<TensorType>(b) || isa<TensorType>(a) && isa<VectorType>(b)) return {};
  if (isa<UnrankedTensorType>(a) || isa<UnrankedTensorType>(b)) return UnrankedTensorType::get(elementType);
  auto shapeOf = [](Type type) { return isa<ShapedType>(type) ? cast<ShapedType>(type).getShape() : ArrayRef<int64_t>(); };
  auto shape = __broadcast(shapeOf(a), shapeOf(b));
  if (!shape) return {};
  if (isa<VectorType>(a) || isa<VectorType>(b)) return VectorType::get(*shape, elementType);
  return isa<TensorType>(a) || isa<TensorType>(b) ? Type(RankedTensorType::get(*shape, elementType)) : elementType;
}
} // namespace OpTrait::util

namespace quant {
struct QuantizationFlags { enum FlagValue { Signed = 1 }; };
struct QuantizedType : Type {
  static int64_t getDefaultMinimumForInteger(bool isSigned, unsigned width) { return isSigned ? -(int64_t(1) << (width - 1)) : 0; }
  static int64_t getDefaultMaximumForInteger(bool isSigned, unsigned width) { return (int64_t(1) << (width - isSigned)) - 1; }
  static QuantizedType getQuantizedElementType(Type type) { return llvm::dyn_cast<QuantizedType>(getElementTypeOrSelf(type)); }
  static Type __with_element(Type type, Type element) { return llvm::isa<ShapedType>(type) ? Type(llvm::cast<ShapedType>(type).clone(element)) : element; }
  static Type castToStorageType(Type type) { auto it = getQuantizedElementType(type); return it ? __with_element(type, it.getStorageType()) : Type(); }
  static Type castToExpressedType(Type type) { auto it = getQuantizedElementType(type); return it ? __with_element(type, it.getExpressedType()) : Type(); }
  Type castFromExpressedType(Type type) { return getElementTypeOrSelf(type) == getExpressedType() ? __with_element(type, *this) : Type(); }
  Type castFromStorageType(Type type) { return getElementTypeOrSelf(type) == getStorageType() ? __with_element(type, *this) : Type(); }
  Type castExpressedToStorageType(Type type) { Type quantized = castFromExpressedType(type); return quantized ? castToStorageType(quantized) : Type(); }
  bool isCompatibleExpressedType(Type type) { return getElementTypeOrSelf(type) == getExpressedType(); }
  unsigned getFlags() { return isSigned(); }
  Type getStorageType() { return __integer_type(getStorageTypeIntegralWidth(), 0); }
  // What is written in `i8<-127:127>`, if anything is.
  optional<int64_t> __bound(bool isUpper) {
    auto [storage, rest] = __type_text(*this).split("<").second.split("<");
    auto [lower, upper] = rest.split(">").first.split(":");
    return storage.contains(":") ? nullopt : __parse_integer((isUpper ? upper : lower).trim(), 10);
  }
  int64_t getStorageTypeMin() { return __bound(false).value_or(getDefaultMinimumForInteger(isSigned(), getStorageTypeIntegralWidth())); }
  int64_t getStorageTypeMax() { return __bound(true).value_or(getDefaultMaximumForInteger(isSigned(), getStorageTypeIntegralWidth())); }
  static string __start(unsigned flags, Type storage, Type expressed, int64_t min, int64_t max) {
    unsigned width = storage.getIntOrFloatBitWidth();
    bool isWhole = min == getDefaultMinimumForInteger(flags & 1, width) && max == getDefaultMaximumForInteger(flags & 1, width);
    return formatv("!quant.uniform<{0}{1}{2}:{3}", flags & 1 ? "i" : "u", width, isWhole ? "" : formatv("<{0}:{1}>", min, max), expressed);
  }
  static string __scale(double scale, int64_t zeroPoint) {
    return __text(FloatAttr::get(__type("f64"), scale)).split(" ").first + (zeroPoint ? ":" + to_string(zeroPoint) : "");
  }
};
struct UniformQuantizedType : QuantizedType {
  static UniformQuantizedType get(unsigned flags, Type storage, Type expressed, double scale, int64_t zeroPoint, int64_t min, int64_t max) {
    return __type(__start(flags, storage, expressed, min, max) + ", " + __scale(scale, zeroPoint) + ">");
  }
  static UniformQuantizedType getChecked(auto location, auto... arguments) { return get(arguments...); }
  double getScale() { return __scales().front(); }
  int64_t getZeroPoint() { return __zero_points().front(); }
  bool isFixedPoint() { return isSigned() && getZeroPoint() == 0; }
};
struct UniformQuantizedPerAxisType : QuantizedType {
  static UniformQuantizedPerAxisType get(unsigned flags, Type storage, Type expressed, ArrayRef<double> scales, ArrayRef<int64_t> zeroPoints, int32_t axis, int64_t min, int64_t max) {
    string list = join(map_range(zip_equal(scales, zeroPoints), [](auto it) { return __scale(it.first, it.second); }), ",");
    return __type(__start(flags, storage, expressed, min, max) + ":" + to_string(axis) + ", {" + list + "}>");
  }
  static UniformQuantizedPerAxisType getChecked(auto location, auto... arguments) { return get(arguments...); }
  ArrayRef<double> getScales() { return __scales(); }
  ArrayRef<int64_t> getZeroPoints() { return __zero_points(); }
};
struct UniformQuantizedSubChannelType : QuantizedType {};
struct AnyQuantizedType : QuantizedType {};
struct CalibratedQuantizedType : QuantizedType {};
} // namespace quant

enum class AffineExprKind { Add, Mul, Mod, FloorDiv, CeilDiv, Constant, DimId, SymbolId };
struct AffineExpr : __handle, __castable {
  static AffineExpr __of(AffineExpr expr) { return expr; }
  static AffineExpr __of(int64_t value) { return __affine_leaf(5, value); }
  AffineExprKind getKind() { return AffineExprKind(__kind()); }
  AffineExpr operator+(auto other) { return __affine_binary(0, *this, __of(other)); }
  AffineExpr operator*(auto other) { return __affine_binary(1, *this, __of(other)); }
  AffineExpr operator%(auto other) { return __affine_binary(2, *this, __of(other)); }
  AffineExpr floorDiv(auto other) { return __affine_binary(3, *this, __of(other)); }
  AffineExpr ceilDiv(auto other) { return __affine_binary(4, *this, __of(other)); }
  AffineExpr operator-() { return *this * -1; }
  AffineExpr operator-(auto other) { return *this + -other; }
  bool operator==(int64_t value) { return __kind() == 5 && __leaf() == value; }
  bool isFunctionOfDim(unsigned position) {
    return __kind() < 5 ? __side(0).isFunctionOfDim(position) || __side(1).isFunctionOfDim(position) : __kind() == 6 && __leaf() == position;
  }
  AffineExpr replaceDimsAndSymbols(ArrayRef<AffineExpr> dims, ArrayRef<AffineExpr> symbols) {
    if (__kind() < 5) return __affine_binary(__kind(), __side(0).replaceDimsAndSymbols(dims, symbols), __side(1).replaceDimsAndSymbols(dims, symbols));
    auto given = __kind() == 6 ? dims : symbols;
    return __kind() != 5 && __leaf() < given.size() ? given[__leaf()] : *this;
  }
  AffineExpr replaceDims(ArrayRef<AffineExpr> dims) { return replaceDimsAndSymbols(dims, {}); }
};
AffineExpr operator+(int64_t value, AffineExpr expr) { return expr + value; }
AffineExpr operator*(int64_t value, AffineExpr expr) { return expr * value; }
AffineExpr operator-(int64_t value, AffineExpr expr) { return -expr + value; }
struct AffineBinaryOpExpr : AffineExpr {
  static bool classof(AffineExpr expr) { return expr.__kind() < 5; }
  AffineExpr getLHS() { return __side(0); }
  AffineExpr getRHS() { return __side(1); }
};
struct AffineConstantExpr : AffineExpr { static bool classof(AffineExpr expr) { return expr.__kind() == 5; } int64_t getValue() { return __leaf(); } };
struct AffineDimExpr : AffineExpr { static bool classof(AffineExpr expr) { return expr.__kind() == 6; } unsigned getPosition() { return __leaf(); } };
struct AffineSymbolExpr : AffineExpr { static bool classof(AffineExpr expr) { return expr.__kind() == 7; } unsigned getPosition() { return __leaf(); } };
AffineExpr getAffineConstantExpr(int64_t value, MLIRContext *context) { return __affine_leaf(5, value); }
AffineExpr getAffineDimExpr(unsigned position, MLIRContext *context) { return __affine_leaf(6, position); }
AffineExpr getAffineSymbolExpr(unsigned position, MLIRContext *context) { return __affine_leaf(7, position); }
void bindDims(MLIRContext *context, auto &...exprs) { int position = 0; ((exprs = __affine_leaf(6, position++)), ...); }
void bindSymbols(MLIRContext *context, auto &...exprs) { int position = 0; ((exprs = __affine_leaf(7, position++)), ...); }

struct AffineMap : __handle {
  static AffineMap get(MLIRContext *context) { return __affine_map(0, 0, {}); }
  static AffineMap get(unsigned dims, unsigned symbols, MLIRContext *context) { return __affine_map(dims, symbols, {}); }
  static AffineMap get(unsigned dims, unsigned symbols, ArrayRef<AffineExpr> results, MLIRContext *context = nullptr) { return __affine_map(dims, symbols, results); }
  static AffineMap getConstantMap(int64_t value, MLIRContext *context) { return __affine_map(0, 0, {__affine_leaf(5, value)}); }
  static AffineMap getMultiDimMapWithTargets(unsigned dims, auto targets, MLIRContext *context) {
    return __affine_map(dims, 0, map_range(targets, [](int64_t position) { return __affine_leaf(6, position); }));
  }
  static AffineMap getMultiDimIdentityMap(unsigned dims, MLIRContext *context) { return getMultiDimMapWithTargets(dims, seq(dims), context); }
  static AffineMap getMinorIdentityMap(unsigned dims, unsigned results, MLIRContext *context) { return getMultiDimMapWithTargets(dims, seq(dims - results, dims), context); }
  static AffineMap getPermutationMap(auto permutation, MLIRContext *context) { return getMultiDimMapWithTargets(permutation.size(), permutation, context); }
  // How many dimensions (6) or symbols (7) it takes to write `expr`.
  static unsigned __needed(AffineExpr expr, int kind) {
    if (expr.__kind() < 5) return std::max(__needed(expr.__side(0), kind), __needed(expr.__side(1), kind));
    return expr.__kind() == kind ? expr.__leaf() + 1 : 0;
  }
  static SmallVector<AffineMap> inferFromExprList(ArrayRef<ArrayRef<AffineExpr>> lists, MLIRContext *context) {
    unsigned dims = 0, symbols = 0;
    for (auto list : lists) for (AffineExpr expr : list) { dims = std::max(dims, __needed(expr, 6)); symbols = std::max(symbols, __needed(expr, 7)); }
    return map_to_vector(lists, [&](auto list) { return __affine_map(dims, symbols, list); });
  }
  MLIRContext *getContext() { return __context(); }
  unsigned getNumResults() { return getResults().size(); }
  unsigned getNumInputs() { return getNumDims() + getNumSymbols(); }
  AffineExpr getResult(unsigned index) { return getResults()[index]; }
  unsigned getDimPosition(unsigned index) { return cast<AffineDimExpr>(getResult(index)).getPosition(); }
  optional<unsigned> getResultPosition(AffineExpr expr) { for (auto [index, it] : enumerate(getResults())) if (it == expr) return index; return nullopt; }
  bool isEmpty() { return getNumInputs() == 0 && getNumResults() == 0; }
  bool isConstant() { return all_of(getResults(), IsaPred<AffineConstantExpr>); }
  bool isSingleConstant() { return getNumResults() == 1 && isConstant(); }
  int64_t getSingleConstantResult() { return cast<AffineConstantExpr>(getResult(0)).getValue(); }
  bool isMinorIdentity() { return getNumDims() >= getNumResults() && *this == getMinorIdentityMap(getNumDims(), getNumResults(), getContext()); }
  bool isFunctionOfDim(unsigned position) { return any_of(getResults(), [&](AffineExpr it) { return it.isFunctionOfDim(position); }); }
  bool isProjectedPermutation(bool allowsZero = false) {
    auto fits = [&](AffineExpr it) { return isa<AffineDimExpr>(it) ? count(getResults(), it) == 1 : allowsZero && it == 0; };
    return getNumSymbols() == 0 && getNumResults() <= getNumDims() && all_of(getResults(), fits);
  }
  bool isPermutation() { return getNumDims() == getNumResults() && isProjectedPermutation(); }
  AffineMap __with(ArrayRef<AffineExpr> results) { return __affine_map(getNumDims(), getNumSymbols(), results); }
  AffineMap getSubMap(ArrayRef<unsigned> positions) { return __with(map_range(positions, [&](unsigned at) { return getResult(at); })); }
  AffineMap dropResult(int64_t position) { auto results = getResults().vec(); results.erase(results.begin() + position); return __with(results); }
  AffineMap insertResult(AffineExpr expr, unsigned position) { auto results = getResults().vec(); results.insert(results.begin() + position, expr); return __with(results); }
  AffineMap replaceDimsAndSymbols(ArrayRef<AffineExpr> dims, ArrayRef<AffineExpr> symbols, unsigned dimCount, unsigned symbolCount) {
    return __affine_map(dimCount, symbolCount, map_range(getResults(), [&](AffineExpr it) { return it.replaceDimsAndSymbols(dims, symbols); }));
  }
  AffineMap compose(AffineMap inner) {
    if (inner.getNumSymbols()) __unsupported("composes affine maps that have symbols");
    return replaceDimsAndSymbols(inner.getResults(), {}, inner.getNumDims(), getNumSymbols());
  }
};
AffineMap inversePermutation(AffineMap map) {
  SmallVector<int64_t> positions;
  for (unsigned dim : seq(map.getNumDims())) {
    auto position = map.getResultPosition(__affine_leaf(6, dim));
    if (!position) return {};
    positions.push_back(*position);
  }
  return AffineMap::getMultiDimMapWithTargets(map.getNumResults(), positions, map.getContext());
}

bool isPermutationVector(ArrayRef<int64_t> order) { return all_of(seq<int64_t>(order.size()), [&](int64_t at) { return is_contained(order, at); }); }
bool isIdentityPermutation(ArrayRef<int64_t> order) { return equal(order, seq<int64_t>(order.size())); }
auto applyPermutation(auto input, ArrayRef<int64_t> order) { return map_to_vector(order, [&](int64_t at) { return input[at]; }); }
void applyPermutationToVector(auto &input, ArrayRef<int64_t> order) { input = applyPermutation(input, order); }
SmallVector<int64_t> invertPermutationVector(ArrayRef<int64_t> order) {
  SmallVector<int64_t> inverse(order.size());
  for (auto [index, at] : enumerate(order)) inverse[at] = index;
  return inverse;
}
int64_t computeProduct(ArrayRef<int64_t> sizes) { return product_of(sizes); }
SmallVector<int64_t> computeStrides(ArrayRef<int64_t> sizes) {
  return map_to_vector(seq(sizes.size()), [&](size_t at) { return product_of(sizes.drop_front(at + 1)); });
}
int64_t linearize(ArrayRef<int64_t> offsets, ArrayRef<int64_t> strides) {
  return sum_of(map_range(zip_equal(offsets, strides), [](auto it) { return it.first * it.second; }));
}
SmallVector<int64_t> delinearize(int64_t index, ArrayRef<int64_t> strides) {
  return map_to_vector(strides, [&](int64_t stride) { return exchange(index, index % stride) / stride; });
}
using ReassociationIndices = SmallVector<int64_t>;
using ReassociationIndicesRef = ArrayRef<int64_t>;

namespace shape {
RankedTensorType getExtentTensorType(MLIRContext *context, int64_t rank = ShapedType::kDynamic) { return RankedTensorType::get({rank}, __type("index")); }
} // namespace shape
namespace sparse_tensor {
Attribute getSparseTensorEncoding(Type type) {
  Attribute encoding = isa<RankedTensorType>(type) ? cast<RankedTensorType>(type).getEncoding() : Attribute();
  return encoding && __text(encoding).starts_with("#sparse_tensor.encoding") ? encoding : Attribute();
}
} // namespace sparse_tensor
