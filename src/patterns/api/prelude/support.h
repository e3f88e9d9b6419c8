// Casts, streams and diagnostics. `mlir` is the global namespace here.

#undef LLVM_DEBUG
#define LLVM_DEBUG(...) __debug([&] { __VA_ARGS__; })
#define DEBUG_WITH_TYPE(type, ...) LLVM_DEBUG(__VA_ARGS__)
#define LDBG(...) dbgs()
// Abseil's logging.
#define VLOG(level) dbgs()
#define LOG(severity) (StringRef(#severity) == "FATAL" ? __fault("comes to LOG(FATAL)") : errs())
#define MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(...)

struct MLIRContext : __reference {
  template <typename... Ts> void loadDialect() {}
  template <typename T> void getOrLoadDialect() {}
};

struct Dialect : __reference {
  MLIRContext *getContext() { return __context(); }
};

template <typename... Ts> bool isa_and_present(auto value) { return isa_and_nonnull<Ts...>(value); }
template <typename T> auto dyn_cast_if_present(auto value) { return dyn_cast_or_null<T>(value); }
template <typename T> auto cast_if_present(auto value) { return cast_or_null<T>(value); }
template <typename... Ts> bool IsaPred(auto value) { return isa<Ts...>(value); }
template <typename T> auto CastTo(auto value) { return cast<T>(value); }

// The members that MLIR had before the free functions.
struct __castable {
  template <typename... Ts> bool isa() { return llvm::isa<Ts...>(*this); }
  template <typename T> auto cast() { return llvm::cast<T>(*this); }
  template <typename T> auto dyn_cast() { return llvm::dyn_cast<T>(*this); }
  template <typename T> auto dyn_cast_or_null() { return llvm::dyn_cast_or_null<T>(*this); }
  MLIRContext *getContext() { return __context(); }
  void dump() { errs() << *this << "\n"; }
  void print(auto &stream) { stream << *this; }
};

template <typename T = auto, typename Result = void> struct TypeSwitch {
  T __subject;
  bool __is_done = false;
  optional<auto> __result;
  TypeSwitch(T subject) : __subject(subject) {}
  void __finish(auto function, auto subject) {
    __is_done = true;
    if constexpr (is_void_v<Result>) function(subject);
    else { Result result = function(subject); __result = make_optional(result); }
  }
  template <typename... Ts> auto &Case(auto function) {
    if (!__is_done) if (auto subject = __cast_for<Ts...>(__subject, function)) __finish(function, subject);
    return *this;
  }
  auto Default(function function) {
    if (!__is_done) __finish(function, __subject);
    if constexpr (!is_void_v<Result>) return *__result;
  }
  Result Default(auto value) { return __result.value_or(value); }
  auto DefaultUnreachable(StringRef message = "") { return Default([](auto) { __fault("comes to `DefaultUnreachable`"); }); }
  operator Result() { return *__result; }
};

struct raw_ostream {
  string *__target = nullptr;
  raw_ostream &operator<<(auto value) {
    if (__target) *__target += __text(value);
    else if (__is_explaining()) __print(__text(value));
    return *this;
  }
  raw_ostream &indent(unsigned count) { return *this << string(count, ' '); }
  void flush() {}
};
struct raw_string_ostream : raw_ostream {
  raw_string_ostream(string &target) { __target = &target; }
  string str() { return *__target; }
};
using raw_svector_ostream = raw_string_ostream;
raw_ostream errs() { return {}; }
raw_ostream outs() { return {}; }
raw_ostream dbgs() { return {}; }
const raw_ostream cerr = {};
const raw_ostream cout = {};
constexpr char endl[] = "\n";

struct Diagnostic {
  string __message;
  bool __prints = false;
  Diagnostic &operator<<(auto value) {
    if (__is_explaining()) __message += __text(value);
    if (__is_explaining() && __prints) { __print(__text(value)); __complain(__message, nullptr); }
    return *this;
  }
  Diagnostic &append(auto... values) { (*this << values, ...); return *this; }
  Diagnostic &attachNote(auto location = nullptr) { return *this << "\nnote: "; }
  string str() { return __message; }
  operator LogicalResult() { return failure(); }
};
using InFlightDiagnostic = Diagnostic;
Diagnostic __emit(StringRef severity, StringRef message) {
  __print("\n" + severity + ": ");
  return Diagnostic{"", true} << message;
}
Diagnostic emitError(Location location, StringRef message = "") { return __emit("error", message); }
Diagnostic emitWarning(Location location, StringRef message = "") { return __emit("warning", message); }
Diagnostic emitRemark(Location location, StringRef message = "") { return __emit("remark", message); }
LogicalResult emitOptionalError(auto location, auto... parts) { return __emit("error", "").append(parts...); }
