//// mlir/IR/EnumAttr.td
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

// Cases.
class EnumCase<string sym, int number, string text, int size> {
  string symbol = sym; string str = text; int value = number; int width = size;
}
class IntEnumAttrCaseBase<I type, string sym, string text, int number>
    : EnumCase<sym, number, text, type.bitwidth>, SignlessIntegerAttrBase<type, text> {
  let predicate = IrscopeAs<"IntegerAttr", "getValue().eq(::llvm::APInt(" # type.bitwidth # ", " # number # "))">;
}
class BitEnumCaseBase<string sym, int number, string text, int size> : EnumCase<sym, number, text, size>;
class BitEnumAttrCaseBase<I type, string sym, int number, string text = sym>
    : BitEnumCaseBase<sym, number, text, type.bitwidth>, SignlessIntegerAttrBase<type, text>;
class IrscopeBits<list<EnumCase> cases> { int ret = !foldl(0, cases, all, case, !or(all, case.value)); }
class BitEnumCaseNone<string sym, string text, int size> : BitEnumCaseBase<sym, 0, text, size>;
class BitEnumCaseBit<string sym, int pos, string text, int size> : BitEnumCaseBase<sym, !shl(1, pos), text, size>;
class BitEnumCaseGroup<string sym, list<BitEnumCaseBase> cases, string text = sym>
    : BitEnumCaseBase<sym, IrscopeBits<cases>.ret, text, cases[0].width>;
class BitEnumAttrCaseBit<I type, string sym, int pos, string text = sym> : BitEnumAttrCaseBase<type, sym, !shl(1, pos), text>;
class BitEnumAttrCaseGroup<I type, string sym, list<BitEnumCaseBase> cases, string text = sym>
    : BitEnumAttrCaseBase<type, sym, IrscopeBits<cases>.ret, text>;

// Enums.
class EnumInfo<string name, string descr, list<EnumCase> cases, int size> {
  string className = name; string cppNamespace = ""; string summary = descr; string description = "";
  string cppType = !strconcat(cppNamespace, "::", className);
  list<EnumCase> enumerants = cases;
  int bitwidth = size;
  string underlyingType = "uint" # size # "_t";
  string stringToSymbolFnName = "symbolize" # name; string underlyingToSymbolFnName = "symbolize" # name;
  string symbolToStringFnName = "stringify" # name; string symbolToStringFnRetType = "::llvm::StringRef";
  string maxEnumValFnName = "getMaxEnumValFor" # name;
}
class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = IrscopeBits<cases>.ret;
  string separator = "|";
  bit printBitEnumPrimaryGroups = false; bit printBitEnumQuoted = false;
}
class IntEnum<string name, string descr, list<EnumCase> cases, int size> : EnumInfo<name, descr, cases, size>;
class BitEnum<string name, string descr, list<BitEnumCaseBase> cases, int size>
    : EnumInfo<name, descr, cases, size>, BitEnumBase<cases>;

// Enums that are integer attributes.
class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase plain>
    : EnumInfo<name, plain.summary, cases, !cast<I>(plain.valueType).bitwidth>, Attr<?, plain.summary> {
  bit genSpecializedAttr = true;
  Attr baseAttrClass = plain;
  string specializedAttrClassName = name # "Attr";
  string parameterParser = ""; string parameterPrinter = "";
  defvar own = !strconcat(cppNamespace, "::", specializedAttrClassName);
  let valueType = plain.valueType;
  let storageType = !if(genSpecializedAttr, own, plain.storageType);
  let returnType = !if(genSpecializedAttr, cppType, plain.returnType);
  let predicate = !if(genSpecializedAttr, CPred<"::llvm::isa<" # own # ">($_self)">, plain.predicate);
  let constBuilderCall = !if(genSpecializedAttr, own # "::get($_builder.getContext(), $0)", plain.constBuilderCall);
}
class IrscopeIntegerWhere<I type, Pred pred, string descr> : SignlessIntegerAttrBase<type, descr> {
  let predicate = And<[SignlessIntegerAttrBase<type, "">.predicate, pred]>;
}
class IntEnumAttr<I type, string name, string descr, list<IntEnumAttrCaseBase> cases> : EnumAttrInfo<name, cases,
  IrscopeIntegerWhere<type, Or<!foreach(case, cases, case.predicate)>, IrscopeOr<descr, name>.ret>>;
class BitEnumAttr<I type, string name, string descr, list<BitEnumCaseBase> cases> : EnumAttrInfo<name, cases,
  IrscopeIntegerWhere<type, CPred<"(::llvm::cast<::mlir::IntegerAttr>($_self).getValue().getZExtValue() & ~uint64_t("
                                  # IrscopeBits<cases>.ret # ")) == 0">, descr>>, BitEnumBase<cases>;
class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case> : DefaultValuedAttr<attr, attr.cppType # "::" # case.symbol>;

// The same, by width.
class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I8, sym, val, str>;
class I8BitEnumAttrCaseNone<string sym, string str = sym> : I8BitEnumAttrCase<sym, 0, str>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I8BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> of, string str = sym> : BitEnumAttrCaseGroup<I8, sym, of, str>;
class I8BitEnum<string name, string descr, list<BitEnumCaseBase> cases> : BitEnum<name, descr, cases, 8>;
class I8BitEnumAttr<string name, string descr, list<BitEnumCaseBase> cases> : BitEnumAttr<I8, name, descr, cases>;

class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I16, sym, val, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : I16BitEnumAttrCase<sym, 0, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I16BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> of, string str = sym> : BitEnumAttrCaseGroup<I16, sym, of, str>;
class I16BitEnum<string name, string descr, list<BitEnumCaseBase> cases> : BitEnum<name, descr, cases, 16>;
class I16BitEnumAttr<string name, string descr, list<BitEnumCaseBase> cases> : BitEnumAttr<I16, name, descr, cases>;

class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I32EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I32, sym, str, val>;
class I32Enum<string name, string descr, list<EnumCase> cases> : IntEnum<name, descr, cases, 32>;
class I32EnumAttr<string name, string descr, list<I32EnumAttrCase> cases> : IntEnumAttr<I32, name, descr, cases>;
class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I32, sym, val, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : I32BitEnumAttrCase<sym, 0, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I32BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> of, string str = sym> : BitEnumAttrCaseGroup<I32, sym, of, str>;
class I32BitEnum<string name, string descr, list<BitEnumCaseBase> cases> : BitEnum<name, descr, cases, 32>;
class I32BitEnumAttr<string name, string descr, list<BitEnumCaseBase> cases> : BitEnumAttr<I32, name, descr, cases>;

class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;
class I64EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I64, sym, str, val>;
class I64Enum<string name, string descr, list<EnumCase> cases> : IntEnum<name, descr, cases, 64>;
class I64EnumAttr<string name, string descr, list<I64EnumAttrCase> cases> : IntEnumAttr<I64, name, descr, cases>;
class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I64, sym, val, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : I64BitEnumAttrCase<sym, 0, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I64, sym, pos, str>;
class I64BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> of, string str = sym> : BitEnumAttrCaseGroup<I64, sym, of, str>;
class I64BitEnum<string name, string descr, list<BitEnumCaseBase> cases> : BitEnum<name, descr, cases, 64>;
class I64BitEnumAttr<string name, string descr, list<BitEnumCaseBase> cases> : BitEnumAttr<I64, name, descr, cases>;

// Enums in a dialect's attribute, or in a property.
class EnumParameter<EnumInfo info> : AttrParameter<info.cppNamespace # "::" # info.className, info.summary>;
class EnumAttr<Dialect owner, EnumInfo info, string name = "", list<Trait> ownTraits = []>
    : AttrDef<owner, info.className, ownTraits> {
  EnumInfo enum = info;
  let mnemonic = name; let summary = info.summary; let cppNamespace = info.cppNamespace;
  let parameters = (ins EnumParameter<info>:$value);
  let assemblyFormat = "$value";
  let returnType = !strconcat(info.cppNamespace, "::", info.className);
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = !strconcat(cppNamespace, "::", cppClassName, "::get($_builder.getContext(), $0)");
}
class EnumProp<EnumInfo info> : Property<info.cppType, info.summary> { EnumInfo enum = info; }
class EnumPropWithAttrForm<EnumInfo info, Attr form> : EnumProp<info> { Attr attrForm = form; bit storeInCustomAttribute = false; }
class NamedEnumProp<EnumInfo info, string name> : EnumProp<info> { string mnemonic = name; }
class NamedEnumPropWithAttrForm<EnumInfo info, string name, Attr form> : EnumPropWithAttrForm<info, form> { string mnemonic = name; }

// The C++ for `text`, which has the names that cases have in IR, with `|` between flags.
class IrscopeCases<EnumInfo info, string text> {
  defvar bar = !find(text, "|");
  defvar first = !if(!lt(bar, 0), text, !substr(text, 0, bar));
  defvar found = !filter(case, info.enumerants, !eq(case.str, first));
  assert !size(found), "the enum `" # info.className # "` has no case `" # first # "`";
  string ret = !interleave(!foreach(case, found, info.cppType # "::" # case.symbol), "")
               # !if(!lt(bar, 0), "", "|" # IrscopeCases<info, !substr(text, !add(bar, 1))>.ret);
}
class ConstantEnumCaseBase<Attr of, EnumInfo info, string case> : ConstantAttr<of, IrscopeCases<info, case>.ret>;
class ConstantEnumCase<Attr of, string case>
    : ConstantEnumCaseBase<of, !if(!isa<EnumAttr>(of), !cast<EnumAttr>(of).enum, !cast<EnumInfo>(of)), case>;
