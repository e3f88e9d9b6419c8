//// mlir/IR/CommonAttrConstraints.td
include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string descr = ""> : AttrConstraint<condition, descr> {
  code storageType; code returnType; string constBuilderCall; string defaultValue;
  code convertFromStorage = "$_self.getValue()";
  Type valueType; Attr baseAttr;
  bit isOptional = false;
  string cppNamespace = ""; string description = "";
}
class DialectAttr<Dialect d, Pred condition, string descr = ""> : Attr<condition, descr> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}
class DerivedAttr<code returns, code cpp, code convert = ""> : Attr<CPred<"true">, "derived"> {
  code body = cpp;
  let returnType = returns; let convertFromStorage = convert;
}
class DerivedTypeAttr<code cpp> : DerivedAttr<"::mlir::Type", cpp, "::mlir::TypeAttr::get($_self)">;

// Attributes that wrap another.
class IrscopeAttrOver<Attr attr> : Attr<attr.predicate, attr.summary> {
  let baseAttr = attr; let storageType = attr.storageType; let returnType = attr.returnType;
  let valueType = attr.valueType; let constBuilderCall = attr.constBuilderCall;
  let convertFromStorage = attr.convertFromStorage;
}
class DefaultValuedAttr<Attr attr, string val> : IrscopeAttrOver<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : IrscopeAttrOver<attr> { let defaultValue = val; let isOptional = true; }
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, !repr(val)>;
class DefaultValuedOptionalStrAttr<Attr attr, string val> : DefaultValuedOptionalAttr<attr, !repr(val)>;
class OptionalAttr<Attr attr> : IrscopeAttrOver<attr> {
  let isOptional = true;
  let constBuilderCall = ?;
  let returnType = "::std::optional<" # attr.returnType # ">";
  let convertFromStorage = "($_self ? " # returnType # "(" # attr.convertFromStorage # ") : ::std::nullopt)";
}
class AllAttrOf<list<AttrConstraint> parts>
    : AttrConstraint<And<!foreach(part, parts, part.predicate)>, IrscopeSummary<"", parts, " and ">.ret>;
class ConfinedAttr<Attr attr, list<AttrConstraint> constraints> : IrscopeAttrOver<attr> {
  list<AttrConstraint> attrConstraints = constraints;
  let predicate = AllAttrOf<[attr] # constraints>.predicate;
  let summary = AllAttrOf<[attr] # constraints>.summary;
  let defaultValue = attr.defaultValue; let isOptional = attr.isOptional;
}
class AnyAttrOf<list<Attr> attrs, string descr = "", string cpp = "::mlir::Attribute", string fromStorage = "$_self">
    : Attr<Or<!foreach(attr, attrs, attr.predicate)>, IrscopeSummary<descr, attrs, " or ">.ret> {
  list<Attr> allowedAttributes = attrs;
  let returnType = cpp; let convertFromStorage = fromStorage;
}

// One that is stored in the class `cpp`. Without `returns`, its accessor gives the attribute itself.
class IrscopeAttr<string cpp, string returns = "", string builder = ?, Pred condition = IrscopeIsa<cpp>, string descr = cpp>
    : Attr<condition, descr> {
  let storageType = "::mlir::" # cpp;
  let returnType = IrscopeOr<returns, storageType>.ret;
  let convertFromStorage = !if(!empty(returns), "$_self", "$_self.getValue()");
  let constBuilderCall = builder;
}
def AnyAttr : IrscopeAttr<"Attribute", "", "$0", CPred<"true">, "any attribute">;
def LocationAttr : IrscopeAttr<"LocationAttr", "::mlir::Location", "::mlir::LocationAttr($0)"> {
  let convertFromStorage = "::mlir::Location($_self)";
}
def BoolAttr : IrscopeAttr<"BoolAttr", "bool", "$_builder.getBoolAttr($0)"> { let valueType = I1; }
def APIntAttr : IrscopeAttr<"IntegerAttr", "::llvm::APInt">;
def AffineMapAttr : IrscopeAttr<"AffineMapAttr", "::mlir::AffineMap", "::mlir::AffineMapAttr::get($0)"> { let valueType = Index; }
def IntegerSetAttr : IrscopeAttr<"IntegerSetAttr", "::mlir::IntegerSet", "::mlir::IntegerSetAttr::get($0)">;
def SymbolRefAttr : IrscopeAttr<"SymbolRefAttr", "", "::mlir::SymbolRefAttr::get($_builder.getContext(), $0)">;
def FlatSymbolRefAttr : IrscopeAttr<"FlatSymbolRefAttr", "::llvm::StringRef", SymbolRefAttr.constBuilderCall>;
def UnitAttr : IrscopeAttr<"UnitAttr", "bool", "(($0) ? $_builder.getUnitAttr() : nullptr)"> {
  let convertFromStorage = "$_self != nullptr"; let defaultValue = "false"; let isOptional = true;
}
class DictionaryAttrBase<Pred condition, string descr>
    : IrscopeAttr<"DictionaryAttr", "", "$_builder.getDictionaryAttr($0)", condition, descr>;
def DictionaryAttr : DictionaryAttrBase<IrscopeIsa<"DictionaryAttr">, "dictionary">;

// Numbers.
class TypedAttrBase<Type type, string cpp, Pred condition, string descr> : Attr<condition, descr> {
  let valueType = type;
  let storageType = "::mlir::" # cpp;
  let constBuilderCall = !strconcat("$_builder.get", cpp, "(", type.builderCall, ", $0)");
}
class IrscopeNumberAttr<Type type, string cpp, string returns, string descr>
    : TypedAttrBase<type, cpp, And<[IrscopeIsa<cpp>, IrscopePart<cpp, "getType", type.predicate>]>, descr> {
  let returnType = returns;
}
class IrscopeIntegerAttr<Type type, string descr> : IrscopeNumberAttr<type, "IntegerAttr", "::llvm::APInt", descr>;
class AnyIntegerAttrBase<AnyI type, string descr> : IrscopeIntegerAttr<type, descr> { let constBuilderCall = ?; }
class SignlessIntegerAttrBase<I type, string descr> : IrscopeIntegerAttr<type, descr>;
class SignedIntegerAttrBase<SI type, string descr> : IrscopeIntegerAttr<type, descr>;
class UnsignedIntegerAttrBase<UI type, string descr> : IrscopeIntegerAttr<type, descr>;
let convertFromStorage = "$_self.getValue().getZExtValue()" in {
  class TypedSignlessIntegerAttrBase<I type, string cpp, string descr> : SignlessIntegerAttrBase<type, descr> { let returnType = cpp; }
  class TypedUnsignedIntegerAttrBase<UI type, string cpp, string descr> : UnsignedIntegerAttrBase<type, descr> { let returnType = cpp; }
}
let convertFromStorage = "$_self.getValue().getSExtValue()" in
  class TypedSignedIntegerAttrBase<SI type, string cpp, string descr> : SignedIntegerAttrBase<type, descr> { let returnType = cpp; }
class FloatAttrBase<F type, string descr> : IrscopeNumberAttr<type, "FloatAttr", "::llvm::APFloat", descr>;
foreach width = [1, 8, 16, 32, 64] in {
  defvar signed = !if(!eq(width, 1), "bool", "int" # width # "_t");
  defvar unsigned = !if(!eq(width, 1), "bool", "u" # signed);
  def I # width # Attr : TypedSignlessIntegerAttrBase<!cast<I>("I" # width), unsigned, "an i" # width>;
  def UI # width # Attr : TypedUnsignedIntegerAttrBase<!cast<UI>("UI" # width), unsigned, "a ui" # width>;
  def SI # width # Attr : TypedSignedIntegerAttrBase<!cast<SI>("SI" # width), signed, "an si" # width>;
  def AnyI # width # Attr : AnyIntegerAttrBase<AnyI<width>, "an integer of " # width # " bits">;
}
def IndexAttr : IrscopeIntegerAttr<Index, "an index">;
def F32Attr : FloatAttrBase<F32, "an f32">;
def F64Attr : FloatAttrBase<F64, "an f64">;

// Strings and types.
class StringBasedAttr<Pred condition, string descr>
    : IrscopeAttr<"StringAttr", "::llvm::StringRef", "$_builder.getStringAttr($0)", condition, descr>;
def StrAttrPred : IrscopeIsa<"StringAttr">;
def StrAttr : StringBasedAttr<StrAttrPred, "a string">;
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "a string">;
class TypedStrAttr<Type type> : StringBasedAttr<And<[StrAttrPred, IrscopePart<"StringAttr", "getType", type.predicate>]>,
                                                "a string of type " # type.summary> { let valueType = type; }
class TypeAttrBase<string cpp, string descr, Pred pred = CPred<"true">> : IrscopeAttr<"TypeAttr", cpp, ?, And<[
  IrscopeIsa<"TypeAttr">, IrscopePart<"TypeAttr", "getValue", CPred<"::llvm::isa<" # cpp # ">($_self)">>,
  IrscopePart<"TypeAttr", "getValue", pred>]>, descr>;
let constBuilderCall = "::mlir::TypeAttr::get($0)" in {
  def TypeAttr : TypeAttrBase<"::mlir::Type", "a type">;
  class TypeAttrOf<Type type> : TypeAttrBase<type.cppType, "the type " # type.summary, type.predicate>;
}

// Elements.
class ElementsAttrBase<Pred condition, string descr> : IrscopeAttr<"ElementsAttr", "", ?, condition, descr>;
class IrscopeElementsOf<Type element>
    : IrscopePart<"ElementsAttr", "getType", IrscopePart<"ShapedType", "getElementType", element.predicate>>;
class IrscopeShapeIs<list<int> dims> : IrscopeAs<"DenseElementsAttr",
  "getType().getShape() == ::llvm::ArrayRef<int64_t>({" # !interleave(dims, ", ") # "})">;
class IrscopeDense<Type element, list<int> dims> {
  string ret = "::mlir::DenseElementsAttr::get(::mlir::RankedTensorType::get({" # !interleave(dims, ", ") # "}, "
               # element.builderCall # "), ::llvm::ArrayRef($0))";
}
def ElementsAttr : ElementsAttrBase<IrscopeIsa<"ElementsAttr">, "elements">;
let storageType = "::mlir::DenseIntElementsAttr" in class IntElementsAttrBase<Pred condition, string descr>
    : ElementsAttrBase<And<[IrscopeIsa<"DenseIntElementsAttr">, condition]>, descr>;
class IntElementsAttrOf<int width> : IntElementsAttrBase<IrscopeElementsOf<AnyI<width>>, "elements of " # width # " bits">;
class SignlessIntElementsAttr<int width> : IntElementsAttrBase<IrscopeElementsOf<I<width>>, "elements of i" # width> {
  let constBuilderCall = IrscopeDense<I<width>, []>.ret;
}
class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  let predicate = And<[SignlessIntElementsAttr<width>.predicate, IrscopeShapeIs<dims>]>;
  let constBuilderCall = IrscopeDense<I<width>, dims>.ret;
}
let storageType = "::mlir::DenseElementsAttr" in {
  def StringElementsAttr : ElementsAttrBase<IrscopeIsa<"DenseStringElementsAttr">, "elements that are strings">;
  class FloatElementsAttr<int width>
      : ElementsAttrBase<And<[IrscopeIsa<"DenseFPElementsAttr">, IrscopeElementsOf<F<width>>]>, "elements of f" # width> {
    let constBuilderCall = IrscopeDense<F<width>, []>.ret;
  }
}
class RankedFloatElementsAttr<int width, list<int> dims> : FloatElementsAttr<width> {
  let storageType = "::mlir::DenseFPElementsAttr";
  let predicate = And<[FloatElementsAttr<width>.predicate, IrscopePart<"ElementsAttr", "getType", HasRankPred>, IrscopeShapeIs<dims>]>;
  let constBuilderCall = IrscopeDense<F<width>, dims>.ret;
}
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
def AnyIntElementsAttr : IntElementsAttrBase<CPred<"true">, "elements that are integers">;
def IndexElementsAttr : IntElementsAttrBase<IrscopeElementsOf<Index>, "elements that are indices">;
def F64ElementsAttr : FloatElementsAttr<64>;
foreach width = [32, 64] in {
  def I # width # ElementsAttr : SignlessIntElementsAttr<width>;
  def AnyI # width # ElementsAttr : IntElementsAttrOf<width>;
}

// Arrays.
class DenseArrayAttrBase<string cpp, string item, string descr> : ElementsAttrBase<IrscopeIsa<cpp>, "a dense array of " # descr> {
  let storageType = "::mlir::" # cpp;
  let returnType = "::llvm::ArrayRef<" # item # ">";
  let constBuilderCall = "$_builder.get" # cpp # "($0)";
}
foreach kind = [["Bool", "bool"], ["I8", "int8_t"], ["I16", "int16_t"], ["I32", "int32_t"], ["I64", "int64_t"],
                ["F32", "float"], ["F64", "double"]] in
  def Dense # kind[0] # ArrayAttr : DenseArrayAttrBase<"Dense" # kind[0] # "ArrayAttr", kind[1], kind[1]>;
class ArrayAttrBase<Pred condition, string descr> : IrscopeAttr<"ArrayAttr", "", "$_builder.getArrayAttr($0)", condition, descr>;
def ArrayAttr : ArrayAttrBase<IrscopeIsa<"ArrayAttr">, "a list">;
class TypedArrayAttrBase<Attr element, string descr> : ArrayAttrBase<And<[
  IrscopeIsa<"ArrayAttr">, IrscopeAllOf<"::llvm::cast<::mlir::ArrayAttr>($_self)", "Attribute", element.predicate>]>, descr> {
  Attr elementAttr = element;
}
class IrscopeListOf<Attr element> : TypedArrayAttrBase<element, "a list, each " # element.summary>;
foreach kind = ["AffineMap", "Bool", "F32", "F64", "I32", "I64", "Str", "Type"] in
  def kind # ArrayAttr : IrscopeListOf<!cast<Attr>(kind # "Attr")> { let constBuilderCall = "$_builder.get" # kind # "ArrayAttr($0)"; }
def DictArrayAttr : IrscopeListOf<DictionaryAttr>;
def IndexListArrayAttr : IrscopeListOf<I64ArrayAttr>;
def LocationArrayAttr : IrscopeListOf<LocationAttr>;
def SymbolRefArrayAttr : IrscopeListOf<SymbolRefAttr> { let constBuilderCall = ?; }
def FlatSymbolRefArrayAttr : IrscopeListOf<FlatSymbolRefAttr> { let constBuilderCall = ?; }
def I64SmallVectorArrayAttr : IrscopeListOf<I64Attr> {
  let returnType = "::llvm::SmallVector<int64_t, 8>";
  let constBuilderCall = I64ArrayAttr.constBuilderCall;
  let convertFromStorage = "::llvm::map_to_vector($_self, [](auto item) { return ::llvm::cast<::mlir::IntegerAttr>(item).getInt(); })";
}

// Constants.
class ConstantAttr<Attr of, string cpp> : AttrConstraint<CPred<"$_self == " # !subst("$0", cpp, of.constBuilderCall)>, cpp> {
  Attr attr = of; string value = cpp;
}
class ConstantStrAttr<Attr of, string text> : ConstantAttr<of, "\"" # text # "\"">;
class ConstF32Attr<string cpp> : ConstantAttr<F32Attr, cpp>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;
def IsNullAttr : AttrConstraint<CPred<"!$_self">, "absent">;

// What `ConfinedAttr` adds.
class IrscopeBound<string cpp, string getter, string relation, int n>
    : AttrConstraint<IrscopeAs<cpp, getter # "() " # relation # " " # n>, !if(!eq(getter, "size"), "size ", "") # relation # " " # n>;
class IntNEQValue<int n> : IrscopeBound<"IntegerAttr", "getInt", "!=", n>;
class IntMinValue<int n> : IrscopeBound<"IntegerAttr", "getInt", ">=", n>;
class IntMaxValue<int n> : IrscopeBound<"IntegerAttr", "getInt", "<=", n>;
class ArrayCount<int n> : IrscopeBound<"ArrayAttr", "size", "==", n>;
class ArrayMinCount<int n> : IrscopeBound<"ArrayAttr", "size", ">=", n>;
class ArrayMaxCount<int n> : IrscopeBound<"ArrayAttr", "size", "<=", n>;
class DenseArrayCount<int n> : IrscopeBound<"DenseArrayAttr", "size", "==", n>;
class DenseArrayMinCt<int n> : IrscopeBound<"DenseArrayAttr", "size", ">=", n>;
class DenseArrayMaxCt<int n> : IrscopeBound<"DenseArrayAttr", "size", "<=", n>;
def IntNonNegative : AttrConstraint<Neg<IrscopeAs<"IntegerAttr", "getValue().isNegative()">>, ">= 0">;
def IntPositive : AttrConstraint<IrscopeAs<"IntegerAttr", "getValue().isStrictlyPositive()">, "> 0">;
def IntPowerOf2 : AttrConstraint<IrscopeAs<"IntegerAttr", "getValue().isPowerOf2()">, "a power of two">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;
class IntIsOneOf<list<int> values> : AttrConstraint<CPred<
  "::llvm::is_contained({" # !interleave(values, ", ") # "}, ::llvm::cast<::mlir::IntegerAttr>($_self).getInt())">,
  !interleave(values, " or ")>;
class IrscopeEachNumber<Attr array, string test> : AttrConstraint<CPred<
  "::llvm::all_of(::llvm::cast<" # array.storageType # ">($_self).asArrayRef(), [](auto n) { return n " # test # "; })">,
  "each " # test>;
class DenseArrayNonNegative<DenseArrayAttrBase array> : IrscopeEachNumber<array, ">= 0">;
class DenseArrayStrictlyPositive<DenseArrayAttrBase array> : IrscopeEachNumber<array, "> 0">;
class IrscopeOrdered<Attr array, string relation, string descr> : AttrConstraint<CPred<
  "[](auto n) { for (size_t i = 1; i < n.size(); ++i) if (!(n[i - 1] " # relation # " n[i])) return false; return true; }"
  "(::llvm::cast<" # array.storageType # ">($_self).asArrayRef())">, descr>;
class DenseArraySorted<DenseArrayAttrBase array> : IrscopeOrdered<array, "<=", "sorted">;
class DenseArrayStrictlySorted<DenseArrayAttrBase array> : IrscopeOrdered<array, "<", "sorted, without repeats">;
class IrscopeNth<int index, list<string> tests> : AttrConstraint<And<
  [IrscopeAs<"ArrayAttr", "size() > " # index>] # !foreach(test, tests, CPred<
    "::llvm::cast<::mlir::IntegerAttr>(::llvm::cast<::mlir::ArrayAttr>($_self)[" # index # "]).getInt() " # test>)>,
  "item " # index # " " # !interleave(tests, " and ")>;
class IntArrayNthElemEq<int index, int n> : IrscopeNth<index, ["== " # n]>;
class IntArrayNthElemMinValue<int index, int n> : IrscopeNth<index, [">= " # n]>;
class IntArrayNthElemMaxValue<int index, int n> : IrscopeNth<index, ["<= " # n]>;
class IntArrayNthElemInRange<int index, int least, int most> : IrscopeNth<index, [">= " # least, "<= " # most]>;
