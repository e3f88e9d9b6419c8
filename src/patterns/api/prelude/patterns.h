// The bases of patterns, and how a pass registers and applies them.

struct PatternBenefit {
  unsigned __benefit = 0;
  PatternBenefit(unsigned benefit = 0) : __benefit(benefit) {}
  unsigned getBenefit() { return __benefit; }
  bool operator==(PatternBenefit other) { return __benefit == other.__benefit; }
  bool operator<(PatternBenefit other) { return __benefit < other.__benefit; }
};

struct Pattern {
  struct MatchAnyOpTypeTag {};
  // Empty for any op.
  StringRef __root;
  unsigned __benefit = 1;
  // Whether it is for the ops with some trait or interface.
  bool __is_by_trait = false;
  SmallVector<StringRef> __generated_ops;
  PatternBenefit getBenefit() { return __benefit; }
  MLIRContext *getContext() { return __context(); }
  void setHasBoundedRewriteRecursion(bool isBounded = true) {}
  void setDebugName(StringRef name) {}
  void addDebugLabels(auto labels) {}
};
using MatchAnyOpTypeTag = Pattern::MatchAnyOpTypeTag;

struct RewritePattern : Pattern {
  RewritePattern(StringRef root, PatternBenefit benefit, MLIRContext *context, ArrayRef<StringRef> generated = {}) {
    __root = root;
    __benefit = benefit.getBenefit();
    __generated_ops = generated;
  }
  RewritePattern(MatchAnyOpTypeTag any, PatternBenefit benefit, MLIRContext *context, ArrayRef<StringRef> generated = {}) : RewritePattern("", benefit, context, generated) {}
  // The class of the ops that it is for. The driver calls `__run` if there is one, or else `matchAndRewrite`.
  Operation *__source() { return nullptr; }
  Value __materialize(bool isSource, OpBuilder &builder, Type type, Value input) { return {}; }
  // How a pattern was split in two before MLIR 21.
  LogicalResult matchAndRewrite(auto op, auto &&...rest) {
    if (failed(this->match(op))) return failure();
    this->rewrite(op, rest...);
    return success();
  }
};

template <typename SourceOp> struct OpRewritePattern : RewritePattern {
  using Base = OpRewritePattern;
  OpRewritePattern(MLIRContext *context, PatternBenefit benefit = 1, ArrayRef<StringRef> generated = {})
      : RewritePattern(SourceOp::getOperationName(), benefit, context, generated) {}
  SourceOp __source() { return {}; }
};
template <typename Interface> struct OpInterfaceRewritePattern : RewritePattern {
  using Base = OpInterfaceRewritePattern;
  OpInterfaceRewritePattern(MLIRContext *context, PatternBenefit benefit = 1) : RewritePattern(MatchAnyOpTypeTag(), benefit, context) { __is_by_trait = true; }
  Interface __source() { return {}; }
};
template <typename Trait> struct OpTraitRewritePattern : RewritePattern {
  using Base = OpTraitRewritePattern;
  OpTraitRewritePattern(MLIRContext *context, PatternBenefit benefit = 1) : RewritePattern(MatchAnyOpTypeTag(), benefit, context) { __is_by_trait = true; }
  Trait __source() { return {}; }
};

// A function that is added as a pattern, or a `matchAndRewrite` without its class.
template <typename SourceOp> struct __FunctionPattern : RewritePattern {
  function __function;
  __FunctionPattern(function run, PatternBenefit benefit = 1) : __function(run) {
    if constexpr (!is_same_v<SourceOp, Operation>) __root = SourceOp::getOperationName();
    __benefit = benefit.getBenefit();
  }
  LogicalResult __run(Operation *op, PatternRewriter &rewriter) {
    if (__arity(__function) == 2) return __function(__view_as<SourceOp>(op), rewriter);
    auto operands = map_to_vector(op->getOperands(), [](Value value) { return __remapped(value, nullptr); });
    if constexpr (is_same_v<SourceOp, Operation>) return __function(op, operands, rewriter);
    else return __function(__view_as<SourceOp>(op), __Adaptor(operands, op), rewriter);
  }
};
using OpAdaptor = __Adaptor;

struct RewritePatternSet : __reference {
  MLIRContext *getContext() { return __context(); }
  template <typename... Ts> RewritePatternSet &add(auto &&...arguments) {
    if constexpr (sizeof...(Ts) > 0) return __add<Ts...>(arguments...);
    else return __add_given(arguments...);
  }
  template <typename... Ts> RewritePatternSet &insert(auto &&...arguments) { return add<Ts...>(arguments...); }
  template <typename... Ts> RewritePatternSet &addWithLabel(auto labels, auto &&...arguments) { return add<Ts...>(arguments...); }
};
using FrozenRewritePatternSet = RewritePatternSet;
using OwningRewritePatternList = RewritePatternSet;
void populateWithGenerated(RewritePatternSet &patterns) { __populate_with_generated(patterns); }

enum class GreedySimplifyRegionLevel { Disabled, Normal, Aggressive };
enum class GreedyRewriteStrictness { AnyOp, ExistingAndNewOps, ExistingOps };
// Folding and merging constants are switches of irscope's own.
struct GreedyRewriteConfig {
  static constexpr int64_t kNoLimit = -1;
  bool useTopDownTraversal = false;
  auto &setUseTopDownTraversal(bool isTopDown = true) { useTopDownTraversal = isTopDown; return *this; }
  auto &setRegionSimplificationLevel(auto level) { return *this; }
  auto &setMaxIterations(auto count) { return *this; }
  auto &setMaxNumRewrites(auto count) { return *this; }
  auto &setStrictness(auto strictness) { return *this; }
  auto &enableFolding(bool folds = true) { return *this; }
  auto &enableConstantCSE(bool merges = true) { return *this; }
};
LogicalResult applyPatternsGreedily(auto op, RewritePatternSet &patterns, GreedyRewriteConfig config = {}, bool *changed = nullptr) {
  return __apply(config.useTopDownTraversal, patterns, nullptr);
}
LogicalResult applyPatternsAndFoldGreedily(auto &&...arguments) { return applyPatternsGreedily(arguments...); }
MLIRContext &getContext() { return __context(); }
void signalPassFailure() {}

// The bases of a pass, and options that it declares itself, at their defaults.
struct Pass {};
template <typename Op = void> struct OperationPass : Pass {};
template <typename Interface> struct InterfacePass : Pass {};
template <typename Derived, typename Base> struct PassWrapper : Pass {};
namespace cl {
struct __Initial { auto value; };
auto init(auto value) { return __Initial{value}; }
void desc(StringRef text) {}
} // namespace cl
template <typename T> struct Option {
  T __value = T();
  Option(auto &&...modifiers) { (__take(modifiers), ...); }
  void __take(cl::__Initial initial) { __value = initial.value; }
  void __take(auto other) {}
  operator T() { return __value; }
  T getValue() { return __value; }
};
namespace detail {
struct PassOptions {
  template <typename T> using Option = mlir::Option<T>;
};
} // namespace detail
