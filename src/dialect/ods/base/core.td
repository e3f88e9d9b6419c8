// irscope's own definitions of what MLIR's .td files declare: the same names, parameters and fields, so that ODS and
// DRR files can be read without MLIR. A line that starts with `////` begins a file, and gives the paths that stand for
// it. Names that start with `Irscope` are helpers that MLIR does not have.

//// mlir/IR/Constraints.td mlir/IR/Utils.td mlir/IR/DialectBase.td mlir/IR/Traits.td
def ins;
def outs;
class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }
class StrFunc<string r> { string result = r; }
class CArg<string ty, string value = ""> { string type = ty; string defaultValue = value; }
class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}
class snakeCaseToCamelCase<string str> {
  defvar cut = !find(str, "_");
  string ret = !if(!lt(cut, 0), firstCharToUpper<str>.ret,
                   firstCharToUpper<!substr(str, 0, cut)>.ret # snakeCaseToCamelCase<!substr(str, !add(cut, 1))>.ret);
}

class Pred;
class CPred<code pred> : Pred { code predExpr = !strconcat("(", pred, ")"); }
class PredCombinerKind;
foreach how = ["And", "Or", "Not", "SubstLeaves", "Concat"] in def PredCombiner # how : PredCombinerKind;
class CombinedPred<PredCombinerKind how, list<Pred> parts> : Pred {
  PredCombinerKind kind = how;
  list<Pred> children = parts;
}
class And<list<Pred> parts> : CombinedPred<PredCombinerAnd, parts>;
class Or<list<Pred> parts> : CombinedPred<PredCombinerOr, parts>;
class Neg<Pred child> : CombinedPred<PredCombinerNot, [child]>;
class SubstLeaves<string from, string to, Pred child> : CombinedPred<PredCombinerSubstLeaves, [child]> {
  string pattern = from;
  string replacement = to;
}
class Concat<string before, Pred child, string after> : CombinedPred<PredCombinerConcat, [child]> {
  string prefix = before;
  string suffix = after;
}
defvar TruePred = And<[]>;
defvar False = Or<[]>;

class IrscopeIsa<string cpp> : CPred<"::llvm::isa<::mlir::" # cpp # ">($_self)">;
class IrscopeAs<string cpp, string test> : CPred<"::llvm::cast<::mlir::" # cpp # ">($_self)." # test>;
// `child` holds of what `getter` gives.
class IrscopePart<string cpp, string getter, Pred child>
    : SubstLeaves<"$_self", "::llvm::cast<::mlir::" # cpp # ">($_self)." # getter # "()", child>;
class IrscopeAllOf<string range, string cpp, Pred child>
    : Concat<"::llvm::all_of(" # range # ", [&](::mlir::" # cpp # " item) { return ",
             SubstLeaves<"$_self", "item", child>, "; })">;
class IrscopeOr<string given, string otherwise> { string ret = !if(!empty(given), otherwise, given); }

class Constraint<Pred pred, string desc = ""> { Pred predicate = pred; string summary = desc; }
class AttrTypeConstraint<Pred pred, string summary = "", string function = ""> : Constraint<pred, summary> {
  string cppFunctionName = function;
}
class TypeConstraint<Pred predicate, string summary = "", string cpp = "::mlir::Type", string function = "">
    : AttrTypeConstraint<predicate, summary, function> { string cppType = cpp; }
class AttrConstraint<Pred predicate, string summary = "", string function = "">
    : AttrTypeConstraint<predicate, summary, function>;
class PropConstraint<Pred predicate, string summary = "", string cpp = ""> : Constraint<predicate, summary> {
  code interfaceType = cpp;
}
class RegionConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
class SuccessorConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;

class Dialect {
  string name; string summary; string description;
  string cppNamespace = name;
  list<string> dependentDialects = [];
  dag discardableAttrs = (ins);
  code extraClassDeclaration = "";
  bit usePropertiesForAttributes = true;
  bit hasCanonicalizer = false; bit hasConstantMaterializer = false; bit hasNonDefaultDestructor = false;
  bit hasOperationAttrVerify = false; bit hasRegionArgAttrVerify = false; bit hasRegionResultAttrVerify = false;
  bit hasOperationInterfaceFallback = false; bit isExtensible = false;
  bit useDefaultAttributePrinterParser = false; bit useDefaultTypePrinterParser = false;
  // Older releases have these.
  int emitAccessorPrefix = 1; int useFoldAPI = 1;
}
defvar kEmitAccessorPrefix_Raw = 0;
defvar kEmitAccessorPrefix_Prefixed = 1;
defvar kEmitAccessorPrefix_Both = 2;
defvar kEmitRawAttributesFolder = 0;
defvar kEmitFoldAdaptorFolder = 1;

class Trait;
class TraitList<list<Trait> members> : Trait { list<Trait> traits = members; }
class NativeTrait<string name, string entityType, code declaration = "", code definition = ""> : Trait {
  string trait = name;
  string cppNamespace = !strconcat("::mlir::", entityType, "Trait");
  code extraConcreteClassDeclaration = declaration;
  code extraConcreteClassDefinition = definition;
}
class ParamNativeTrait<string name, string params, string entityType>
    : NativeTrait<!strconcat(name, "<", params, ">::Impl"), entityType>;
class GenInternalTrait<string name, string entityType> : Trait {
  string trait = !strconcat("::mlir::", entityType, "Trait::", name);
}
class PredTrait<string desc, Pred pred> : Trait { string summary = desc; Pred predicate = pred; }

//// mlir/IR/AttrTypeBase.td
include "mlir/IR/CommonAttrConstraints.td"

class NativeAttrTrait<string name, code declaration = "", code definition = "">
    : NativeTrait<name, "Attribute", declaration, definition>;
class NativeTypeTrait<string name, code declaration = "", code definition = "">
    : NativeTrait<name, "Type", declaration, definition>;
class ParamNativeAttrTrait<string name, string params> : ParamNativeTrait<name, params, "Attribute">;
class ParamNativeTypeTrait<string name, string params> : ParamNativeTrait<name, params, "Type">;
class GenInternalAttrTrait<string name> : GenInternalTrait<name, "Attribute">;
class GenInternalTypeTrait<string name> : GenInternalTrait<name, "Type">;
class PredAttrTrait<string desc, Pred pred> : PredTrait<desc, pred>;
class PredTypeTrait<string desc, Pred pred> : PredTrait<desc, pred>;
def MutableType : NativeTypeTrait<"IsMutable">;

class AttrOrTypeBuilder<dag params, code cpp = "", string returns = ""> {
  dag dagParams = params; code body = cpp; string returnType = returns; bit hasInferredContextParam = false;
}
class AttrBuilder<dag params, code cpp = "", string returns = ""> : AttrOrTypeBuilder<params, cpp, returns>;
class TypeBuilder<dag params, code cpp = "", string returns = ""> : AttrOrTypeBuilder<params, cpp, returns>;
let hasInferredContextParam = true in {
  class AttrBuilderWithInferredContext<dag params, code cpp = "", string returns = "">
      : TypeBuilder<params, cpp, returns>;
  class TypeBuilderWithInferredContext<dag params, code cpp = "", string returns = "">
      : TypeBuilder<params, cpp, returns>;
}

class AttrOrTypeDef<string kind, string name, list<Trait> ownTraits, string base> {
  string mnemonic; string assemblyFormat; string description = "";
  dag parameters = (ins);
  list<Trait> traits = ownTraits;
  list<AttrOrTypeBuilder> builders;
  string cppBaseClassName = base;
  string storageClass = !strconcat(name, kind, "Storage");
  string storageNamespace = "detail";
  code extraClassDeclaration = ""; code extraClassDefinition = "";
  bit genStorageClass = true; bit genAccessors = true; bit genVerifyDecl = false; bit genMnemonicAlias = false;
  bit hasCustomAssemblyFormat = false; bit hasStorageCustomConstructor = false; bit skipDefaultBuilders = false;
}
class AttrDef<Dialect owner, string name, list<Trait> ownTraits = [], string base = "::mlir::Attribute">
    : DialectAttr<owner, ?>, AttrOrTypeDef<"Attr", name, ownTraits, base> {
  string cppClassName = name # "Attr";
  defvar qualified = !strconcat(dialect.cppNamespace, "::", cppClassName);
  string cppType = qualified;
  string attrName = !strconcat(dialect.name, ".", !if(!initialized(mnemonic), mnemonic, name));
  let storageType = qualified;
  let returnType = qualified;
  let convertFromStorage = "$_self";
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
}
class LocationAttrDef<Dialect owner, string name, list<Trait> ownTraits = []>
    : AttrDef<owner, name, !listconcat(ownTraits, [NativeAttrTrait<"IsLocation">]), "::mlir::LocationAttr">;
class TypeDef<Dialect owner, string name, list<Trait> ownTraits = [], string base = "::mlir::Type">
    : DialectType<owner, ?>, AttrOrTypeDef<"Type", name, ownTraits, base> {
  string cppClassName = name # "Type";
  string typeName = !strconcat(dialect.name, ".", !if(!initialized(mnemonic), mnemonic, name));
  let cppType = !strconcat(dialect.cppNamespace, "::", cppClassName);
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
  let builderCall = !if(!size(parameters), "", "$_builder.getType<" # cppType # ">()");
}

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string cppType = type; string cppStorageType = cppType; string cppAccessorType = accessorType;
  string summary = desc; string defaultValue = ""; string convertFromStorage = "$_self";
  code allocator; code comparator; string syntax; string parser; string printer;
}
class AttrParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class TypeParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class DefaultValuedParameter<string type, string value, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = value;
}
class OptionalParameter<string type, string desc = ""> : DefaultValuedParameter<type, type # "()", desc>;
class StringRefParameter<string desc = "", string value = ""> : DefaultValuedParameter<"::llvm::StringRef", value, desc>;
class APIntParameter<string desc> : AttrOrTypeParameter<"::llvm::APInt", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"::llvm::APFloat", desc>;
class ArrayRefParameter<string item, string desc = ""> : AttrOrTypeParameter<"::llvm::ArrayRef<" # item # ">", desc>;
class OptionalArrayRefParameter<string item, string desc = ""> : OptionalParameter<"::llvm::ArrayRef<" # item # ">", desc>;
class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
class ArrayRefOfSelfAllocationParameter<string item, string desc> : ArrayRefParameter<item, desc>;
class AttributeSelfTypeParameter<string desc, string derivedType = "::mlir::Type", string typeBuilder = "">
    : DefaultValuedParameter<derivedType, typeBuilder, desc>;
class ArrayOfAttr<Dialect owner, string name, string word, string item, list<Trait> ownTraits = []>
    : AttrDef<owner, name, ownTraits> {
  let mnemonic = word;
  let parameters = (ins OptionalArrayRefParameter<item>:$value);
  let assemblyFormat = "`[` ($value^)? `]`";
  let returnType = "::llvm::ArrayRef<" # item # ">";
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = cppType # "::get($_builder.getContext(), $0)";
}

//// mlir/IR/Properties.td
include "mlir/IR/Constraints.td"

// Their C++ for parsing, printing and converting is left out, since nothing here runs it.
class Property<string storage = "", string desc = "", string cpp = storage> : PropConstraint<TruePred, desc, cpp> {
  code storageType = storage;
  Property baseProperty;
  string description = ""; string defaultValue = ""; string storageTypeValueOverride = "";
  code convertFromStorage = "$_storage"; code assignToStorage = "$_storage = $_value";
  code convertToAttribute = ""; code convertFromAttribute = ""; code hashProperty = "";
  code parser = ""; code optionalParser = ""; code printer = "";
  code readFromMlirBytecode = ""; code writeToMlirBytecode = "";
}
defvar readMlirBytecodeUsingConvertFromAttribute = "";
defvar writeMlirBytecodeWithConvertToAttribute = "";
class IntProp<string storage, string desc = ""> : Property<storage, IrscopeOr<desc, storage>.ret>;
class IntProperty<string storage, string desc = ""> : IntProp<storage, desc>;
class _cls_UnitProp : Property<"bool", "unit"> { let defaultValue = "false"; }
foreach ending = ["Prop", "Property"] in {
  def I32 # ending : IntProp<"int32_t">;
  def I64 # ending : IntProp<"int64_t">;
  def Bool # ending : IntProp<"bool">;
  def String # ending : Property<"std::string", "string", "::llvm::StringRef">;
  def Unit # ending : _cls_UnitProp;
}
class IrscopePropOver<Property p> : Property<p.storageType, p.summary, p.interfaceType> {
  let baseProperty = p; let predicate = p.predicate; let defaultValue = p.defaultValue;
}
class DefaultValuedProp<Property p, string default = "", string storageDefault = ""> : IrscopePropOver<p> {
  let defaultValue = default; let storageTypeValueOverride = storageDefault;
}
class ConfinedProp<Property p, Pred pred, string desc = ""> : IrscopePropOver<p> {
  let predicate = And<[p.predicate, pred]>; let summary = IrscopeOr<desc, p.summary>.ret;
}
class ConstantProp<Property p, string cpp> : ConfinedProp<p, CPred<"$_self == " # cpp>, cpp> { string value = cpp; }
class ArrayProp<Property elem = Property<>, string desc = "">
    : Property<"::llvm::SmallVector<" # elem.storageType # ">", desc, "::llvm::ArrayRef<" # elem.storageType # ">">;
class IntArrayProp<Property elem, string desc = ""> : ArrayProp<elem, desc>;
class OptionalProp<Property p, bit canDelegateParsing = true>
    : Property<"std::optional<" # p.storageType # ">", p.summary, "std::optional<" # p.interfaceType # ">"> {
  let defaultValue = "std::nullopt";
}
class DefaultValuedProperty<Property p, string default = "", string stored = ""> : DefaultValuedProp<p, default, stored>;
class ConfinedProperty<Property p, Pred pred, string desc = ""> : ConfinedProp<p, pred, desc>;
class ArrayProperty<Property elem = Property<>, string desc = ""> : ArrayProp<elem, desc>;
class IntArrayProperty<Property elem, string desc = ""> : IntArrayProp<elem, desc>;
class OptionalProperty<Property p, bit canDelegateParsing = true> : OptionalProp<p, canDelegateParsing>;

//// mlir/IR/Interfaces.td
include "mlir/IR/AttrTypeBase.td"

class InterfaceTrait<string name> : NativeTrait<name # "::Trait", ""> {
  let cppNamespace = "";
  code extraTraitClassDeclaration = "";
}
class OpInterfaceTrait<string name, code verifier = "", list<Trait> needed = []> : InterfaceTrait<name> {
  code verify = verifier; bit verifyWithRegions = false; list<Trait> dependentTraits = needed;
}
class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                      code defaultImplementation = ""> {
  string name = methodName; string description = desc; string returnType = retTy; dag arguments = args;
  code body = methodBody; code defaultBody = defaultImplementation;
}
class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                            code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;
class Interface<string name, list<Interface> bases = []> {
  string cppInterfaceName = name; string cppNamespace = ""; string description = "";
  list<Interface> baseInterfaces = bases;
  list<InterfaceMethod> methods = [];
  code extraClassDeclaration = ""; code extraSharedClassDeclaration = ""; code extraClassOf = "";
}
class IrscopeQualified<string space, string name> { string ret = !if(!empty(space), name, space # "::" # name); }
class OpInterface<string name, list<Interface> bases = []> : Interface<name, bases>, OpInterfaceTrait<name>;
class DialectInterface<string name, list<Interface> bases = []> : Interface<name, bases>, OpInterfaceTrait<name>;
class AttrInterface<string name, list<Interface> bases = []> : Interface<name, bases>, InterfaceTrait<name>, Attr<?, name> {
  defvar cpp = IrscopeQualified<cppNamespace, name>.ret;
  let predicate = CPred<"::llvm::isa<" # cpp # ">($_self)">;
  let storageType = cpp; let returnType = cpp; let convertFromStorage = "$_self";
}
class TypeInterface<string name, list<Interface> bases = []> : Interface<name, bases>, InterfaceTrait<name>, Type<?, name> {
  let cppType = IrscopeQualified<cppNamespace, name>.ret;
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
}
class DeclareInterfaceMethods<list<string> names = []> { list<string> alwaysOverriddenMethods = names; }
class DeclareOpInterfaceMethods<OpInterface of, list<string> names = []>
    : DeclareInterfaceMethods<names>, OpInterface<of.cppInterfaceName, of.baseInterfaces> {
  let cppNamespace = of.cppNamespace; let methods = of.methods;
}
class DeclareAttrInterfaceMethods<AttrInterface of, list<string> names = []>
    : DeclareInterfaceMethods<names>, AttrInterface<of.cppInterfaceName, of.baseInterfaces> {
  let cppNamespace = of.cppNamespace; let methods = of.methods;
}
class DeclareTypeInterfaceMethods<TypeInterface of, list<string> names = []>
    : DeclareInterfaceMethods<names>, TypeInterface<of.cppInterfaceName, of.baseInterfaces> {
  let cppNamespace = of.cppNamespace; let methods = of.methods;
}

//// mlir/IR/PatternBase.td
include "mlir/IR/OpBase.td"

def addBenefit; def either; def location; def replaceWithValue; def returnType; def variadic;
class Pattern<dag source, list<dag> results, list<dag> preds = [], list<dag> supplemental_results = [],
              dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source; list<dag> resultPatterns = results; list<dag> constraints = preds;
  list<dag> supplementalPatterns = supplemental_results; dag benefitDelta = benefitAdded;
}
class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)> : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;
class NativeCodeCall<string expr, int returns = 1> { string expression = expr; int numReturns = returns; }
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;
def ConstantLikeMatcher
    : NativeCodeCall<"::mlir::success(::mlir::matchPattern($_self->getResult(0), ::mlir::m_Constant(&$0)))">;
def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "is unused">;
