// Less common parts of C++ and of the libraries, written into an op so that the compiler's answers can be compared.
#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"
#include <queue>
#include <stack>

using namespace mlir;

namespace {

using Unary = int (*)(int);
using Plain = int(int);
typedef int (*Binary)(int, int);
int doubled(int x) { return 2 * x; }
int added(int a, int b) { return a + b; }
int twice(int step(int), int x) { return step(step(x)); }
int orZero(std::optional<int>(given)) { return given.value_or(0); }

struct Wheels { int count = 4; };
struct Doors { int count = 3; };
template <typename... Parts> struct Car {
  Car(int seats) : seats(seats) {}
  int seats;
};
template <typename... Parts> struct Car<Wheels, Parts...> : Car<Parts...> {
  Car(int seats) : Car<Parts...>(seats + 10) {}
  Wheels wheels;
};
template <typename... Parts> struct Car<Doors, Parts...> : Car<Parts...> {
  Car(int seats) : Car<Parts...>(seats + 100) {}
  Doors doors;
};
template <typename T> struct IsDoors : std::false_type {};
template <> struct IsDoors<Doors> : std::true_type {};

template <typename Part, int Times> struct Counted { int value = Part().count * Times; };
template <template <typename, int> class Counter> int countAll() { return Counter<Wheels, 10>().value + Counter<Doors, 1>().value; }

template <typename Part> struct Price {
  int net() const { return 1; }
  int tax() const;
  int gross() const { return net() + tax(); }
};
template <> int Price<Wheels>::tax() const { return 20; }
template <> int Price<Doors>::tax() const { return 300; }
template <> int Price<Doors>::net() const { return 4000; }
const Wheels kSpare;

constexpr int Left = 50;
int first() {
  enum Side { Left, Right };
  return 10 * Left + Side::Right;
}
int second() {
  int sum = Left;
  {
    enum Side { Right = 5, Left };
    enum class Kind { Left = 20 };
    enum { Width = 1000 };
    struct Pair {
      Side side;
      int Left;
      int total() const { return side + Left; }
    };
    SmallVector<Pair> pairs = {{Right, 200}};
    switch (pairs[0].side) {
    case Left: return -1;
    case Right: sum += [&] { return pairs[0].total() + pairs[0].Left + Left + int(Kind::Left) + Width; }();
    }
  }
  return sum + Left;
}

SmallVector<int64_t> language() {
  Unary unary = doubled;
  Plain *plain = doubled;
  Binary binary = &added;
  int rounds = 0;
  for ([[maybe_unused]] int index : llvm::seq(0, 3)) ++rounds;
  Car<Doors, Wheels> car(1);
  return {unary(1), plain(2), binary(3, 4), twice(doubled, 5), orZero(6), rounds, car.seats, car.wheels.count, car.doors.count,
          Car<>(7).seats, IsDoors<Doors>::value, IsDoors<Wheels>::value, first(), second(), countAll<Counted>(),
          Price<Wheels>().gross(), Price<Doors>().gross(), Price<int>().net(), kSpare.count};
}

SmallVector<int64_t> containers() {
  std::queue<int> queue;
  std::stack<std::pair<int, int>> stack;
  for (int item : {1, 2, 3}) {
    queue.push(item);
    stack.emplace(item, -item);
  }
  queue.pop();
  stack.pop();
  queue.front() += 10;
  std::optional<SmallVector<int64_t>> zeros(std::in_place, 3);
  SmallVector<int64_t> all = {queue.front(), queue.back(), int64_t(queue.size()), stack.top().second, int64_t(zeros->size())};
  SmallVector<int64_t> odd = {1, 5, 9}, even = {2, 4, 10};
  std::merge(odd.begin(), odd.end(), even.begin(), even.end(), std::back_inserter(all));
  std::replace(all.begin(), all.end(), 2, 22);
  all.push_back(*std::find_if_not(even.begin(), even.end(), [](int64_t it) { return it < 3; }));
  llvm::interleave(odd, [&](int64_t it) { all.push_back(it); }, [&] { all.push_back(0); });
  SmallVector<int64_t>::iterator falls = std::adjacent_find(all.begin(), all.end(), std::greater<int64_t>());
  all.push_back(falls - all.begin() + 10 * (std::adjacent_find(odd.begin(), odd.end()) == odd.end()));
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::interleaveComma(even, stream, [&](int64_t it) { stream << it * it; });
  all.push_back(text.size());
  llvm::SmallDenseMap<int64_t, int64_t> reserved(odd.size());
  all.push_back(reserved.size() + odd.operator[](2));
  llvm::append_range(all, delinearize(17, {12, 4, 1}));
  all.push_back(linearize({1, 2, 3}, {12, 4, 1}));
  return all;
}

SmallVector<int64_t> numbers(Builder &builder) {
  auto smallest = [](auto &semantics) { return APFloat::getSmallestNormalized(semantics).bitcastToAPInt().getSExtValue(); };
  auto broadcasts = [](SmallVector<SmallVector<int64_t, 6>> shapes) { return OpTrait::util::staticallyKnownBroadcastable(shapes); };
  const int64_t unknown = ShapedType::kDynamic;
  Type tensor = RankedTensorType::get({2, 3, 4}, builder.getF32Type());
  return {llvm::minIntN(8), llvm::maxIntN(8), llvm::minIntN(64) + 1, int64_t(llvm::maxUIntN(4)), llvm::isIntN(4, -8), llvm::isIntN(4, 8),
          llvm::isUIntN(4, 15), INT8_MIN, INT16_MAX, std::llround(-2.5), APInt(16, 300).truncSSat(8).getSExtValue(),
          APInt(16, -300, true).truncSSat(8).getSExtValue(), APInt(16, 300).truncUSat(8).getSExtValue(),
          smallest(APFloat::IEEEsingle()), smallest(APFloat::BFloat()), broadcasts({{2, 1}, {3}, {1, 1, 3}}),
          broadcasts({{2, 1}, {3}, {4, 3}}), broadcasts({{unknown}, {1}, {1}}), broadcasts({{unknown}, {1}, {unknown}}),
          int64_t(ElementsAttr::getFlattenedIndex(tensor, {1, 2, 3})), bool(sparse_tensor::getSparseTensorEncoding(tensor)),
          bool(std::isalpha('x')), bool(std::isalpha('_')), int64_t(StringRef("  a b ").ltrim().size()),
          int64_t(StringRef("a00").rtrim('0').size())};
}

template <typename T> int64_t parsed(StringRef text) {
  T number = 5;
  return text.getAsInteger(10, number) ? -1000 - int64_t(number) : number;
}

std::string texts(Builder &builder) {
  NamedAttrList attrs;
  attrs.append("b", builder.getUnitAttr());
  attrs.append("a", builder.getUnitAttr());
  attrs.set("b", builder.getBoolAttr(true));
  return llvm::formatv("{0} {1} {2} {3} {4} {5} {6} {7} {8} {9}", 1.5, true, StringRef("a.b.c").rsplit('.').first,
                       attrs.begin()->getName().getValue(), attrs.begin()->getValue(), parsed<uint8_t>("300"), parsed<uint64_t>("-3"),
                       parsed<int>("-3"), llvm::sum_of(SmallVector<double>{0.5, 0.75}), llvm::product_of(SmallVector<int64_t>{2, 3, 4}))
      .str();
}

struct Report : RewritePattern {
  Report(MLIRContext *context) : RewritePattern("test.report", 1, context) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    if (op->hasAttr("maps"))
      return failure();
    AffineExpr i, j, k;
    bindDims(getContext(), i, j, k);
    SmallVector<SmallVector<AffineExpr, 4>> lists = {{i}, {j, k + rewriter.getAffineSymbolExpr(0)}};
    Type checked = RankedTensorType::getChecked(op->getLoc(), ArrayRef<int64_t>{2, 3}, rewriter.getI8Type());
    rewriter.modifyOpInPlace(op, [&] {
      op->setAttr("language", rewriter.getDenseI64ArrayAttr(language()));
      op->setAttr("containers", rewriter.getDenseI64ArrayAttr(containers()));
      op->setAttr("numbers", rewriter.getDenseI64ArrayAttr(numbers(rewriter)));
      op->setAttr("texts", rewriter.getStringAttr(texts(rewriter)));
      op->setAttr("types", rewriter.getTypeArrayAttr({checked, UnrankedMemRefType::get(rewriter.getI8Type(), 0),
        UnrankedMemRefType::get(rewriter.getI8Type(), 3), shape::getExtentTensorType(getContext()), shape::getExtentTensorType(getContext(), 2)}));
      op->setAttr("maps", rewriter.getAffineMapArrayAttr(AffineMap::inferFromExprList(lists, getContext())));
    });
    return success();
  }
};

} // namespace

void populatePatterns(RewritePatternSet &patterns) { patterns.add<Report>(patterns.getContext()); }
