//// mlir/IR/OpBase.td
include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"

def region;
def successor;
class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region each> : Region<each.predicate, each.summary>;
class SizedRegion<int n> : Region<CPred<"$_self.getBlocks().size() == " # n>, n # " blocks"> { int blocks = n; }
class MinSizedRegion<int n> : Region<CPred<"$_self.getBlocks().size() >= " # n>, n # " blocks or more">;
class MaxSizedRegion<int n> : Region<CPred<"$_self.getBlocks().size() <= " # n>, n # " blocks or fewer">;
def AnyRegion : Region<CPred<"true">, "any region">;
class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor each> : Successor<each.predicate, each.summary>;
def AnySuccessor : Successor<?, "any block">;

class OpVariableDecorator;
class OpVariable<Constraint of, string desc = "", list<OpVariableDecorator> marks = []> {
  Constraint constraint = of; string summary = desc; list<OpVariableDecorator> decorators = marks;
}
class Arg<Constraint of, string desc = "", list<OpVariableDecorator> marks = []> : OpVariable<of, desc, marks>;
class Res<Constraint of, string desc = "", list<OpVariableDecorator> marks = []> : OpVariable<of, desc, marks>;
class OpBuilder<dag params, code cpp = ""> { dag dagParams = params; code body = cpp; }
class DeprecatedOpBuilder<string reason, dag params, code cpp = ""> : OpBuilder<params, cpp>, CppDeprecated<reason>;
class OpDocGroup { string summary; string description; }
class Arguments<dag all> { dag arguments = all; }
class Results<dag all> { dag results = all; }

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect; string opName = mnemonic; list<Trait> traits = props;
  string cppNamespace = dialect.cppNamespace;
  string summary = ""; string description = ""; OpDocGroup opDocGroup;
  dag arguments = (ins); dag results = (outs); dag regions = (region); dag successors = (successor);
  string assemblyFormat; list<OpBuilder> builders; code extraClassDeclaration; code extraClassDefinition;
  bit hasCustomAssemblyFormat = false; bit skipDefaultBuilders = false; bit useCustomPropertiesEncoding = false;
  bit hasVerifier = false; bit hasRegionVerifier = false;
  bit hasCanonicalizer = false; bit hasCanonicalizeMethod = false; bit hasFolder = false;
}

// Traits.
class StructuralOpTrait;
class IrscopeNeeds<list<Trait> needed> { list<Trait> dependentTraits = needed; }
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "", code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition>, IrscopeNeeds<traits>;
class ParamNativeOpTrait<string name, string params, list<Trait> traits = []>
    : ParamNativeTrait<name, params, "Op">, IrscopeNeeds<traits>;
class GenInternalOpTrait<string name, list<Trait> traits = []> : GenInternalTrait<name, "Op">, IrscopeNeeds<traits>;
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []> : PredTrait<descr, pred>, IrscopeNeeds<traits>;

foreach name = ["AffineScope", "AutomaticAllocationScope", "ConstantLike", "Elementwise", "MemRefsNormalizable",
                "ResultsAreFloatLike", "ResultsBroadcastableShape", "SameOperandsAndResultElementType",
                "SameOperandsAndResultShape", "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands"] in
  def name : NativeOpTrait<name>;
foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def name : NativeOpTrait<"Is" # name>;
foreach name = ["AttrSizedOperandSegments", "AttrSizedResultSegments", "NoRegionArguments", "NoTerminator", "SingleBlock"] in
  def name : NativeOpTrait<name>, StructuralOpTrait;
foreach name = ["FirstAttrDerivedResultType", "SameVariadicOperandSize", "SameVariadicResultSize"] in
  def name : GenInternalOpTrait<name>;
foreach name = ["Scalarizable", "Tensorizable", "Vectorizable"] in def name : NativeOpTrait<name, [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;
class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op, [SingleBlock]>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op> : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;
class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops> : HasParent<!interleave(ops, ", ")>;

class IrscopePromises<Interface of>
    : CPred<"$_self.hasPromiseOrImplementsInterface<" # IrscopeQualified<of.cppNamespace, of.cppInterfaceName>.ret # ">()">;
class HasPromiseOrImplementsTypeInterface<TypeInterface of> : IrscopePromises<of>;
class PromisedTypeInterface<TypeInterface of> : TypeConstraint<IrscopePromises<of>, of.cppInterfaceName>;
class PromisedAttrInterface<AttrInterface of> : AttrConstraint<IrscopePromises<of>, of.cppInterfaceName>;

// Relations between operands and results, by name.
class IrscopeOfShaped<string name, string getter>
    : StrFunc<"::llvm::cast<::mlir::ShapedType>($" # name # ".getType())." # getter # "()">;
class Rank<string name> : IrscopeOfShaped<name, "getRank">;
class Shape<string name> : IrscopeOfShaped<name, "getShape">;
class ElementCount<string name> : IrscopeOfShaped<name, "getNumElements">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;
class AnyPred<list<string> tests> : Or<!foreach(test, tests, CPred<test>)>;
class AllMatchPred<list<string> values> : And<!foreach(i, !range(1, !size(values)),
  CPred<"(" # values[!sub(i, 1)] # ") == (" # values[i] # ")">)>;
class AllMatch<list<string> values, string descr> : PredOpTrait<descr, AllMatchPred<values>>;
class IrscopeOnEach<list<string> names, string cpp> { list<string> ret = !foreach(name, names, !subst("$_self", "$" # name, cpp)); }
class AllMatchSameOperatorPred<list<string> names, string cpp> : AllMatchPred<IrscopeOnEach<names, cpp>.ret>;
class AnyMatchOperatorPred<list<string> names, string cpp> : AnyPred<IrscopeOnEach<names, cpp>.ret>;
class AllMatchSameOperatorTrait<list<string> names, string cpp, string noun>
    : PredOpTrait<!interleave(names, ", ") # " have one " # noun, AllMatchSameOperatorPred<names, cpp>> { list<string> values = names; }
class AnyMatchOperatorTrait<list<string> names, string cpp, string noun>
    : PredOpTrait<!interleave(names, " or ") # " has " # noun, AnyMatchOperatorPred<names, cpp>> { list<string> values = names; }
class AllTypesMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllTypeIDsMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "kind of type">;
class AllElementTypesMatch<list<string> names> : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;
class AllElementCountsMatch<list<string> names> : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count">;
class AllRanksMatch<list<string> names> : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names> : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class TypesMatchWith<string descr, string source, string target, string transform, string comparator = "std::equal_to<>()">
    : PredOpTrait<descr, SubstLeaves<"$_self", "$" # source # ".getType()",
                                     CPred<comparator # "(" # transform # ", $" # target # ".getType())">>> {
  string lhs = source; string rhs = target; string transformer = transform;
}
class RangedTypesMatchWith<string descr, string source, string target, string transform>
    : TypesMatchWith<descr, source, target, transform, "::llvm::equal">;
class OptionalTypesMatchWith<string descr, string source, string target, string transform, string comparator = "std::equal_to<>()">
    : TypesMatchWith<descr, source, target, transform, "!$" # source # " || !$" # target # " || " # comparator>;
class ShapedTypeMatchesElementCountAndTypes<string whole, string parts> : PredOpTrait<whole # " is made of " # parts, And<[
  CPred<ElementCount<whole>.result # " == int64_t($" # parts # ".size())">,
  IrscopeAllOf<"$" # parts # ".getTypes()", "Type", CPred<"$_self == " # ElementType<whole>.result>>]>> {
  string shaped = whole; string elements = parts;
}
class TypeIsPred<string name, Type type> : SubstLeaves<"$_self", "$" # name # ".getType()", type.predicate>;
class IrscopeShapedOf<string value, Type element>
    : SubstLeaves<"$_self", value # ".getType()", ShapedContainerType<[element], IsShapedTypePred, "">.predicate>;
class ElementTypeIsPred<string name, Type type> : IrscopeShapedOf<"$" # name, type>;
class TypeIs<string name, Type type> : PredOpTrait<name # " is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIs<string name, Type type> : PredOpTrait<name # " holds " # type.summary, ElementTypeIsPred<name, type>>;
class IrscopeTypesAre<list<string> names, list<Type> types> : And<!foreach(i, !range(names), TypeIsPred<names[i], types[i]>)>;
class InputMatchesTypes<list<string> names, list<Type> types>
    : PredOpTrait<!interleave(names, ", ") # " have their types", IrscopeTypesAre<names, types>>;
class InputAddressIsCombinationOf<list<string> names, list<list<Type>> choices, string descr = "">
    : PredOpTrait<descr, Or<!foreach(types, choices, IrscopeTypesAre<names, types>)>>;

// The same, by number.
class IrscopeNumbered<string kind, int n> {
  string value = "$_op.get" # kind # "(" # n # ")";
  string element = "::mlir::getElementTypeOrSelf(" # value # ")";
  Pred exists = CPred<"$_op.getNum" # kind # "s() > " # n>;
  Pred isShaped = And<[exists, SubstLeaves<"$_self", value # ".getType()", IsShapedTypePred>]>;
}
class IrscopeOperand<int n> : IrscopeNumbered<"Operand", n>;
class IrscopeResult<int n> : IrscopeNumbered<"Result", n>;
class TCopVTEtIs<int n, Type type> : And<[IrscopeOperand<n>.exists, IrscopeShapedOf<IrscopeOperand<n>.value, type>]>;
class TCopVTEtAreSameAt<list<int> numbers> : AllMatchPred<!foreach(n, numbers, IrscopeOperand<n>.element)>;
class TCopVTEtIsSameAs<int i, int j> : And<[IrscopeOperand<i>.isShaped, IrscopeOperand<j>.isShaped, TCopVTEtAreSameAt<[i, j]>]>;
class TCOpResIsShapedTypePred<int i, int j> : And<[IrscopeResult<i>.isShaped, IrscopeOperand<j>.isShaped]>;
class TCresIsSameAsOpBase<int i, int j> : AllMatchPred<[IrscopeResult<i>.value # ".getType()", IrscopeOperand<j>.value # ".getType()"]>;
class TCresVTEtIsSameAsOpBase<int i, int j> : AllMatchPred<[IrscopeResult<i>.element, IrscopeOperand<j>.element]>;
class TCresVTEtIsSameAsOp<int i, int j> : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;
class TCOpIsBroadcastableToRes<int i, int j> : And<[TCOpResIsShapedTypePred<i, j>, CPred<
  "::mlir::OpTrait::util::getBroadcastedType(" # IrscopeOperand<i>.value # ".getType(), " # IrscopeResult<j>.value # ".getType())">]>;
