//// mlir/IR/CommonTypeConstraints.td
include "mlir/IR/Constraints.td"

class Type<Pred condition, string descr = "", string cpp = "::mlir::Type"> : TypeConstraint<condition, descr, cpp> {
  string description = ""; string builderCall = "";
}
class TypeAlias<Type t, string descr = t.summary> : Type<t.predicate, descr, t.cppType> { let builderCall = t.builderCall; }
class DialectType<Dialect d, Pred condition, string descr = "", string cpp = "::mlir::Type">
    : Type<condition, descr, cpp> { Dialect dialect = d; }
class Optional<Type t> : TypeConstraint<t.predicate, t.summary, t.cppType> { Type baseType = t; }
class Variadic<Type t> : TypeConstraint<t.predicate, "any number of " # t.summary, t.cppType> {
  Type baseType = t; int minSize = 0;
}
class VariadicOfVariadic<Type t, string sizes> : Variadic<t> { string segmentAttrName = sizes; }
class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type t, code builder> : BuildableType<!if(!empty(t.builderCall), "", builder)>;

class IrscopeSummary<string given, list<Constraint> parts, string word> {
  string ret = IrscopeOr<given, !interleave(!foreach(part, parts, part.summary), word)>.ret;
}
class AnyTypeOf<list<Type> types, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<!foreach(t, types, t.predicate)>, IrscopeSummary<summary, types, " or ">.ret, cppType> {
  list<Type> allowedTypes = types;
}
class AllOfType<list<Type> types, string summary = "", string cppType = "::mlir::Type">
    : Type<And<!foreach(t, types, t.predicate)>, IrscopeSummary<summary, types, " and ">.ret, cppType> {
  list<Type> allowedTypes = types;
}
class ConfinedType<Type t, list<Pred> predicates, string summary = "", string cppType = t.cppType>
    : Type<And<[t.predicate] # predicates>, summary, cppType> { Type baseType = t; list<Pred> predicateList = predicates; }

// Scalars.
class IrscopeType<string cpp, string descr> : Type<IrscopeIsa<cpp>, descr, "::mlir::" # cpp>;
class IrscopeScalar<string cpp, string descr> : IrscopeType<cpp, descr>, BuildableType<"$_builder.getType<::mlir::" # cpp # ">()">;
def AnyType : Type<CPred<"true">, "any type">;
def NoneType : IrscopeScalar<"NoneType", "none">;
def Index : IrscopeType<"IndexType", "index">, BuildableType<"$_builder.getIndexType()">;
def AnyInteger : IrscopeType<"IntegerType", "integer">;
def AnyFloat : IrscopeType<"FloatType", "float">;
def AnyComplex : IrscopeType<"ComplexType", "complex">;
def FunctionType : IrscopeType<"FunctionType", "function">;
def GraphType : IrscopeType<"GraphType", "graph">;
def AnySignlessInteger : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;
def AnySignlessIntegerOrIndex : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;

class IrscopeInteger<string sign, string prefix, int width, string more>
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">, prefix # width, "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # more # ")"> { int bitwidth = width; }
class I<int width> : IrscopeInteger<"Signless", "i", width, "">;
class SI<int width> : IrscopeInteger<"Signed", "si", width, ", true">;
class UI<int width> : IrscopeInteger<"Unsigned", "ui", width, ", false">;
class AnyI<int width> : Type<CPred<"$_self.isInteger(" # width # ")">, "integer of " # width # " bits"> { int bitwidth = width; }
class F<int width> : Type<CPred<"$_self.isF" # width # "()">, "f" # width, "::mlir::FloatType">,
                     BuildableType<"$_builder.getF" # width # "Type()"> { int bitwidth = width; }
foreach width = [1, 8, 16, 32, 64] in {
  def I # width : I<width>;
  def SI # width : SI<width>;
  def UI # width : UI<width>;
  def AnyI # width : AnyI<width>;
}
def I128 : I<128>;
foreach width = [16, 32, 64, 80, 128] in def F # width : F<width>;
def BF16 : IrscopeScalar<"BFloat16Type", "bf16">;
def TF32 : IrscopeScalar<"FloatTF32Type", "tf32">;
foreach kind = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN", "8E4M3FNUZ", "8E5M2",
                "8E5M2FNUZ", "8E8M0FNU"] in
  def F # kind : IrscopeScalar<"Float" # kind # "Type", "f" # kind>;
class AnyIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, AnyI<width>), "", "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, I<width>)>;
class SignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, SI<width>)>;
class UnsignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, UI<width>)>;
class FloatOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, F<width>)>;
class Complex<Type part>
    : ConfinedType<AnyComplex, [IrscopePart<"ComplexType", "getElementType", part.predicate>], "complex of " # part.summary>,
      SameBuildabilityAs<part, "::mlir::ComplexType::get(" # part.builderCall # ")"> { Type elementType = part; }
class OpaqueType<string dialect, string name, string descr>
    : Type<CPred<"isOpaqueTypeWithName($_self, \"" # dialect # "\", \"" # name # "\")">, descr, "::mlir::OpaqueType">;

// Predicates on containers.
foreach kind = ["Tensor", "RankedTensor", "UnrankedTensor", "MemRef", "UnrankedMemRef", "BaseMemRef", "Shaped", "Tuple"] in
  def Is # kind # TypePred : IrscopeIsa<kind # "Type">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasRankPred : IrscopeAs<"ShapedType", "hasRank()">;
def HasStaticShapePred : IrscopeAs<"ShapedType", "hasStaticShape()">;
def HasStridesPred : IrscopeAs<"MemRefType", "isStrided()">;
def HasValueSemanticsPred : CPred<"$_self.hasTrait<::mlir::ValueSemantics>()">;
class IrscopeOneOf<string getter, list<int> numbers>
    : Or<!foreach(number, numbers, IrscopeAs<"ShapedType", getter # "() == " # number>)>;
class HasAnyRankOfPred<list<int> ranks> : And<[HasRankPred, IrscopeOneOf<"getRank", ranks>]>;
class HasRankGreaterOrEqualPred<int rank> : And<[HasRankPred, IrscopeAs<"ShapedType", "getRank() >= " # rank>]>;
class IsNthDimSizeIsOneOfPred<int n, list<int> sizes> : And<[
  IrscopeAs<"ShapedType", "getRank() >= " # !if(!lt(n, 0), !sub(0, n), !add(n, 1))>,
  CPred<"::llvm::is_contained({" # !interleave(sizes, ", ") # "}, ::llvm::cast<::mlir::ShapedType>($_self).getDimSize("
        # !if(!lt(n, 0), "::llvm::cast<::mlir::ShapedType>($_self).getRank() ", "") # n # "))">]>;
def IsVectorOfAnyRankTypePred : IrscopeIsa<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : IrscopeIsa<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : IrscopeIsa<"ScalableVectorType">;
def IrscopeHasDims : IrscopeAs<"VectorType", "getRank() > 0">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, IrscopeHasDims]>;
def IsFixedVectorOfNonZeroRankTypePred : And<[IsFixedVectorOfAnyRankTypePred, IrscopeHasDims]>;
def IsVectorTypeWithAllDimsScalablePred : And<[IsVectorOfNonZeroRankTypePred, IrscopeAs<"VectorType", "allDimsScalable()">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred : And<[IsVectorOfAnyRankTypePred, IrscopeHasDims,
  IrscopeAs<"VectorType", "getScalableDims().back()">, IrscopeAs<"VectorType", "getNumScalableDims() == 1">]>;
class IsVectorOfRankPred<list<int> n> : And<[IsVectorOfNonZeroRankTypePred, IrscopeOneOf<"getRank", n>]>;
class IsFixedVectorOfRankPred<list<int> n> : And<[IsFixedVectorOfAnyRankTypePred, IrscopeOneOf<"getRank", n>]>;
class IsScalableVectorOfRankPred<list<int> n> : And<[IsVectorTypeWithAnyDimScalablePred, IrscopeOneOf<"getRank", n>]>;
class IsVectorOfLengthPred<list<int> n> : And<[IsVectorOfNonZeroRankTypePred, IrscopeOneOf<"getNumElements", n>]>;
class IsFixedVectorOfLengthPred<list<int> n> : And<[IsFixedVectorOfAnyRankTypePred, IrscopeOneOf<"getNumElements", n>]>;
class IsScalableVectorOfLengthPred<list<int> n> : And<[IsVectorTypeWithAnyDimScalablePred, IrscopeOneOf<"getNumElements", n>]>;
class IsVectorOfMinLengthPred<int n> : And<[IsVectorOfNonZeroRankTypePred, IrscopeAs<"VectorType", "getNumElements() >= " # n>]>;
class IsVectorOfMaxLengthPred<int n> : And<[IsVectorOfNonZeroRankTypePred, IrscopeAs<"VectorType", "getNumElements() <= " # n>]>;
class IsVectorOfShape<list<int> shape>
    : IrscopeAs<"VectorType", "getShape() == ::llvm::ArrayRef<int64_t>({" # !interleave(shape, ", ") # "})">;

// Containers.
class ContainerType<Type element, Pred container, code getter, string descr, string cpp = "::mlir::Type">
    : Type<And<[container, SubstLeaves<"$_self", getter, element.predicate>]>, descr # " of " # element.summary, cpp>;
class ShapedContainerType<list<Type> types, Pred container, string descr, string cpp = "::mlir::Type">
    : ContainerType<AnyTypeOf<types>, container, "::llvm::cast<::mlir::ShapedType>($_self).getElementType()", descr, cpp>;
class ValueSemanticsContainerOf<list<Type> types> : ShapedContainerType<types, HasValueSemanticsPred, "tensor or vector">;
class TensorOrMemRef<list<Type> types>
    : ShapedContainerType<types, IsTensorOrMemRefTypePred, "tensor or memref", "::mlir::ShapedType">;
def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped type", "::mlir::ShapedType">;
class ShapedTypeWithNthDimOfSize<int n, list<int> sizes>
    : Type<IsNthDimSizeIsOneOfPred<n, sizes>, "a size of " # !interleave(sizes, " or ") # " at " # n, "::mlir::ShapedType">;

class IrscopeVectorOf<list<Type> types, Pred kind, string descr> : ShapedContainerType<types, kind, descr, "::mlir::VectorType">;
class IrscopeVector<Pred pred, string noun, list<int> n> : Type<pred, noun # " " # !interleave(n, " or "), "::mlir::VectorType">;
class IrscopeVectorAll<list<Type> parts> : AllOfType<parts, "", "::mlir::VectorType">;
class VectorOfAnyRankOf<list<Type> types> : IrscopeVectorOf<types, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> types> : IrscopeVectorOf<types, IsVectorOfNonZeroRankTypePred, "vector">;
class FixedVectorOfAnyRank<list<Type> types> : IrscopeVectorOf<types, IsFixedVectorOfAnyRankTypePred, "fixed vector">;
class FixedVectorOfNonZeroRankOf<list<Type> types> : IrscopeVectorOf<types, IsFixedVectorOfNonZeroRankTypePred, "fixed vector">;
class ScalableVectorOfAnyRank<list<Type> types> : IrscopeVectorOf<types, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;
class VectorWithTrailingDimScalableOf<list<Type> types>
    : IrscopeVectorOf<types, IsVectorTypeWithOnlyTrailingDimScalablePred, "vector, scalable in its last size,">;
class VectorOfRank<list<int> n> : IrscopeVector<IsVectorOfRankPred<n>, "rank", n>;
class FixedVectorOfRank<list<int> n> : IrscopeVector<IsFixedVectorOfRankPred<n>, "rank", n>;
class ScalableVectorOfRank<list<int> n> : IrscopeVector<IsScalableVectorOfRankPred<n>, "rank", n>;
class VectorOfLength<list<int> n> : IrscopeVector<IsVectorOfLengthPred<n>, "length", n>;
class FixedVectorOfLength<list<int> n> : IrscopeVector<IsFixedVectorOfLengthPred<n>, "length", n>;
class ScalableVectorOfLength<list<int> n> : IrscopeVector<IsScalableVectorOfLengthPred<n>, "length", n>;
class VectorOfMinLength<int n> : IrscopeVector<IsVectorOfMinLengthPred<n>, "length from", [n]>;
class VectorOfMaxLength<int n> : IrscopeVector<IsVectorOfMaxLengthPred<n>, "length up to", [n]>;
class VectorOfRankAndType<list<int> n, list<Type> t> : IrscopeVectorAll<[VectorOfNonZeroRankOf<t>, VectorOfRank<n>]>;
class FixedVectorOfRankAndType<list<int> n, list<Type> t> : IrscopeVectorAll<[FixedVectorOfAnyRank<t>, VectorOfRank<n>]>;
class VectorOfLengthAndType<list<int> n, list<Type> t> : IrscopeVectorAll<[VectorOfNonZeroRankOf<t>, VectorOfLength<n>]>;
class FixedVectorOfLengthAndType<list<int> n, list<Type> t> : IrscopeVectorAll<[FixedVectorOfAnyRank<t>, FixedVectorOfLength<n>]>;
class ScalableVectorOfLengthAndType<list<int> n, list<Type> t>
    : IrscopeVectorAll<[ScalableVectorOfAnyRank<t>, ScalableVectorOfLength<n>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> ranks, list<int> n, list<Type> t>
    : IrscopeVectorAll<[ScalableVectorOfRank<ranks>, ScalableVectorOfAnyRank<t>, ScalableVectorOfLength<n>]>;
class VectorOfMinMaxLengthAndType<int least, int most, list<Type> t>
    : IrscopeVectorAll<[VectorOfNonZeroRankOf<t>, VectorOfMinLength<least>, VectorOfMaxLength<most>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> n, list<Type> t>
    : IrscopeVectorAll<[VectorWithTrailingDimScalableOf<t>, ShapedTypeWithNthDimOfSize<-1, n>]>;
class FixedVectorOfShapeAndType<list<int> shape, Type t>
    : IrscopeVectorOf<[t], And<[IsVectorOfShape<shape>, IsFixedVectorOfAnyRankTypePred]>, !interleave(shape, "x") # " vector">,
      BuildableType<"::mlir::VectorType::get({" # !interleave(shape, ", ") # "}, " # t.builderCall # ")">;
def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;
// The names of older releases.
class VectorOf<list<Type> types> : VectorOfNonZeroRankOf<types>;
def AnyVector : VectorOf<[AnyType]>;

class TensorOf<list<Type> types, list<Pred> preds = [], string summary = "tensor">
    : ShapedContainerType<types, And<[IsTensorTypePred] # preds>, summary, "::mlir::TensorType">;
class RankedTensorOf<list<Type> types, list<Pred> preds = [], string summary = "ranked tensor">
    : ShapedContainerType<types, And<[IsRankedTensorTypePred] # preds>, summary, "::mlir::RankedTensorType">;
class UnrankedTensorOf<list<Type> types, list<Pred> preds = [], string summary = "unranked tensor">
    : ShapedContainerType<types, And<[IsUnrankedTensorTypePred] # preds>, summary, "::mlir::UnrankedTensorType">;
class StaticShapeTensorOf<list<Type> types> : RankedTensorOf<types, [HasStaticShapePred], "static tensor">;
class Non0RankedTensorOf<list<Type> types> : TensorOf<types, [HasRankGreaterOrEqualPred<1>], "tensor with a rank over 0">;
class TensorRankOf<list<Type> types, list<int> ranks>
    : RankedTensorOf<types, [HasAnyRankOfPred<ranks>], "rank " # !interleave(ranks, " or ") # " tensor">;
class 0DTensorOf<list<Type> types> : TensorRankOf<types, [0]>;
class 1DTensorOf<list<Type> types> : TensorRankOf<types, [1]>;
class 2DTensorOf<list<Type> types> : TensorRankOf<types, [2]>;
class 3DTensorOf<list<Type> types> : TensorRankOf<types, [3]>;
class 4DTensorOf<list<Type> types> : TensorRankOf<types, [4]>;

class MemRefOf<list<Type> types> : ShapedContainerType<types, IsMemRefTypePred, "memref", "::mlir::MemRefType">;
class UnrankedMemRefOf<list<Type> types>
    : ShapedContainerType<types, IsUnrankedMemRefTypePred, "unranked memref", "::mlir::UnrankedMemRefType">;
class RankedOrUnrankedMemRefOf<list<Type> types, list<Pred> preds = [], string summary = "any memref">
    : ShapedContainerType<types, And<[IsBaseMemRefTypePred] # preds>, summary, "::mlir::BaseMemRefType">;
class IrscopeMemRefOf<list<Type> types, Pred pred, string descr>
    : ConfinedType<MemRefOf<types>, [pred], descr # " " # MemRefOf<types>.summary>;
class Non0RankedMemRefOf<list<Type> types> : IrscopeMemRefOf<types, HasRankGreaterOrEqualPred<1>, "rank over 0">;
class StaticShapeMemRefOf<list<Type> types> : IrscopeMemRefOf<types, HasStaticShapePred, "static">;
class StridedMemRefOf<list<Type> types> : IrscopeMemRefOf<types, HasStridesPred, "strided">;
class MemRefRankOf<list<Type> types, list<int> ranks>
    : IrscopeMemRefOf<types, HasAnyRankOfPred<ranks>, "rank " # !interleave(ranks, " or ")>;
class StridedMemRefRankOf<list<Type> types, list<int> ranks> : MemRefRankOf<types, ranks>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "", "::mlir::TensorType">;
def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
class AnyStridedMemRefOfRank<int rank> : AllOfType<[AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>]>;
def IndexTensor : TensorOf<[Index]>;
foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def element # Tensor : TensorOf<[element]>;
  def element # MemRef : MemRefOf<[element]>;
}

def AnyTuple : IrscopeType<"TupleType", "tuple">;
class MixedContainerType<Type element, Pred container, code getter, string descr>
    : Type<And<[container, IrscopeAllOf<getter, "Type", element.predicate>]>, descr # " of " # element.summary> {
  Type elementType = element; code getElementTypesCall = getter;
}
class TupleOf<list<Type> types>
    : MixedContainerType<AnyTypeOf<types>, IsTupleTypePred, "::llvm::cast<::mlir::TupleType>($_self).getTypes()", "tuple">;
class NestedTupleOf<list<Type> types> : MixedContainerType<AnyTypeOf<types>, IsTupleTypePred,
  "getFlattenedTypes(::llvm::cast<::mlir::TupleType>($_self))", "tuples">;

class TypeOrValueSemanticsContainer<Type t, string name> : Type<Or<[t.predicate, ValueSemanticsContainerOf<[t]>.predicate]>, name>;
class TypeOrContainer<Type t, string name> : TypeOrValueSemanticsContainer<t, name>;
def BoolLike : TypeOrContainer<I1, "i1 or a container of it">;
def FloatLike : TypeOrContainer<AnyFloat, "floats">;
def SignlessIntegerLike : TypeOrContainer<AnySignlessInteger, "signless integers">;
def SignlessIntegerOrIndexLike : TypeOrContainer<AnySignlessIntegerOrIndex, "signless integers or indices">;
def SignlessIntegerOrFloatLike : AnyTypeOf<[SignlessIntegerLike, FloatLike]>;
def SignlessIntegerOrIndexOrFloatLike : AnyTypeOf<[SignlessIntegerOrIndexLike, FloatLike]>;
