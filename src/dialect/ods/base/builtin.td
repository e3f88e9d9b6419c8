//// mlir/IR/BuiltinDialect.td
include "mlir/IR/OpBase.td"
def Builtin_Dialect : Dialect { let name = "builtin"; let cppNamespace = "::mlir"; }

//// mlir/IR/BuiltinAttributes.td
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
class Builtin_Attr<string name, string word, list<Trait> ownTraits = [], string base = "::mlir::Attribute">
    : AttrDef<Builtin_Dialect, name, ownTraits, base> { let attrName = "builtin." # word; }
foreach name = ["AffineMap", "Array", "DenseIntOrFPElements", "DenseResourceElements", "DenseStringElements",
                "Dictionary", "Float", "Integer", "IntegerSet", "Opaque", "SparseElements", "String", "SymbolRef",
                "Type", "Unit"] in
  def Builtin_ # name # Attr : Builtin_Attr<name, !tolower(name)>;
def Builtin_DenseArray : Builtin_Attr<"DenseArray", "dense_array">;
def StridedLayoutAttr : Builtin_Attr<"StridedLayout", "strided_layout">;

//// mlir/IR/BuiltinLocationAttributes.td
include "mlir/IR/BuiltinDialect.td"
foreach name = ["CallSiteLoc", "FileLineColRange", "FusedLoc", "NameLoc", "OpaqueLoc", "UnknownLoc"] in
  def name : LocationAttrDef<Builtin_Dialect, name> { let cppClassName = name; }

//// mlir/IR/BuiltinTypes.td
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
def ValueSemantics : NativeTypeTrait<"ValueSemantics"> { let cppNamespace = "::mlir"; }
class Builtin_Type<string name, string word, list<Trait> ownTraits = [], string base = "::mlir::Type">
    : TypeDef<Builtin_Dialect, name, ownTraits, base> { let typeName = "builtin." # word; }
foreach name = ["BFloat16", "Float16", "Float32", "Float64", "Float80", "Float128", "FloatTF32", "Float4E2M1FN",
                "Float6E2M3FN", "Float6E3M2FN", "Float8E3M4", "Float8E4M3", "Float8E4M3B11FNUZ", "Float8E4M3FN",
                "Float8E4M3FNUZ", "Float8E5M2", "Float8E5M2FNUZ", "Float8E8M0FNU", "Index", "None"] in
  def Builtin_ # name : Builtin_Type<name, !tolower(name)>;
// These have parameters, so no builder makes them from nothing.
foreach name = ["Complex", "Function", "Graph", "Integer", "MemRef", "Opaque", "RankedTensor", "Tuple",
                "UnrankedMemRef", "UnrankedTensor", "Vector"] in
  def Builtin_ # name : Builtin_Type<name, !tolower(name)> { let builderCall = ""; }

//// mlir/Pass/PassBase.td
class Option<string variable, string flag, string cpp, string default, string desc, string flags = ""> {
  string cppName = variable; string argument = flag; string type = cpp; string defaultValue = default;
  string description = desc; string additionalOptFlags = flags;
}
class ListOption<string variable, string flag, string cpp, string desc, string flags = "">
    : Option<variable, flag, cpp, "", desc, flags>;
class Statistic<string variable, string label, string desc> { string cppName = variable; string name = label; string description = desc; }
class PassBase<string flag, string base> {
  string argument = flag; string baseClass = base; string summary = ""; string description = ""; code constructor = "";
  list<string> dependentDialects = []; list<Option> options = []; list<Statistic> statistics = [];
}
class Pass<string flag, string op = ""> : PassBase<flag, "::mlir::OperationPass<" # op # ">">;
class InterfacePass<string flag, string cpp> : PassBase<flag, "::mlir::InterfacePass<" # cpp # ">">;

//// irscope/Tables.td
// What the text that is made from a dialect table needs. It must work with MLIR's own files too.
include "mlir/IR/EnumAttr.td"
// Files often count on a dialect's ODS to have included these.
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
class IrscopeTableAttr<Attr like, Pred pred, string descr, string storage = like.storageType, string returns = like.returnType,
                       string builder = like.constBuilderCall, string convert = like.convertFromStorage> : Attr<pred, descr> {
  let storageType = storage; let returnType = returns; let constBuilderCall = builder;
  let convertFromStorage = convert; let valueType = like.valueType;
}
class IrscopeTableTrait<string space, string name> : NativeOpTrait<name> { let cppNamespace = space; }
class IrscopeTableInterface<string space, string name> : OpInterface<name> { let cppNamespace = space; }
