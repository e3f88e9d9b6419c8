// What a compiler chooses by static types: members, overloads, specialisations and conversions.
#include "mlir/IR/PatternMatch.h"

using namespace mlir;

int origin() { return 1; }
constexpr int kDepth = 1;

namespace inner {
int origin() { return 2; }
constexpr int kDepth = 2;
int both() { return 1000 * ::origin() + 100 * origin() + 10 * ::kDepth + kDepth; }
} // namespace inner

namespace ours {
int64_t computeProduct(ArrayRef<int64_t>) { return 78; }
struct Info { int size = 79; };
} // namespace ours
namespace user {
using ours::computeProduct;
int64_t own() { return computeProduct({2}); }
int64_t other() { struct Info {}; return 0; }
int64_t info() { using namespace ours; return Info().size; }
} // namespace user

namespace {

struct Base {
  int size = 1;
  int plain() { return 1; }
  static int shared() { return 1; }
  virtual int open();
  int all() { return 10000 * plain() + 1000 * this->plain() + 100 * shared() + 10 * open() + size; }
};
int Base::open() { return 1; }
struct Middle : Base {
  int size = 2;
  int plain() { return 2; }
  static int shared() { return 2; }
  int open() { return 2; }
  int own() { return 100 * this->open() + 10 * size + Base::size; }
};
struct Last : Middle {
  int open() { return 3; }
};

int width(long) { return 1; }
int width(int) { return 2; }
template <typename T> int form(T) { return 1; }
template <typename T> int form(T *) { return 2; }
template <typename T> int form(SmallVector<T>) { return 3; }

template <typename A, typename B = int> struct Kind { static constexpr int value = 1; };
template <typename A> struct Kind<A, A> { static constexpr int value = 2; };
template <> struct Kind<int, int> { static constexpr int value = 3; };
template <typename A> struct Kind<A *, char> { static constexpr int value = 4; };
template <typename A, typename B = int, typename C = int> struct Three { static constexpr int value = 1; };
template <> struct Three<long, int> { static constexpr int value = 2; };
template <typename T> struct Nested;
template <typename T> struct Nested<SmallVector<T>> { static int depth(); };
template <typename T> int Nested<SmallVector<T>>::depth() { return 4; }
template <typename T> constexpr int kRank = 1;
template <> constexpr int kRank<long> = 2;
template <typename T> struct Code { static const int value; };
template <> const int Code<int>::value = 1;
template <> const int Code<long>::value = 2;

void mirrorTail(MutableArrayRef<int64_t> items) {
  items = items.drop_front();
  items[0] *= 10;
  std::reverse(items.begin(), items.end());
}
int of(ArrayRef<Type>) { return 1; }
int of(ArrayRef<int64_t>) { return 2; }
int ofView(const MutableArrayRef<int64_t> &items) { if (!items.empty()) items[0] += 100; return of(items); }
void markFirst(int64_t items[]) { items[0] = 7; }

SmallVector<int64_t> choices() {
  short small = 1;
  int number = 3, minus = -1;
  double real = 0;
  size_t length = 0;
  bool yes = true;
  SmallVector<int64_t> items = {1, 2, 3};
  mirrorTail(items);
  SmallVector<int64_t> none;
  int kinds = 10 * ofView(none) + ofView(items);
  int64_t array[2] = {1, 2};
  markFirst(array);
  return {user::own(), user::info(), kinds, Three<long>::value, Nested<SmallVector<int>>::depth(),
          inner::both(), Last().all(), Last().own(), width(small), form(1), form(&number), form(SmallVector<int>{1}),
          Kind<char>::value, Kind<long, long>::value, Kind<int>::value, Kind<float *, char>::value, kRank<int>, kRank<long>,
          Code<int>::value, Code<long>::value, int64_t(items.size()), items[0], items[1], items[2], array[0],
          int64_t((yes ? number : real) / 2 * 10), (yes ? minus : length) > 0,
          int64_t(std::optional<double>().value_or(1) / 2 * 10)};
}

struct Report : RewritePattern {
  Report(MLIRContext *context) : RewritePattern("test.report", 1, context) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    if (op->hasAttr("choices"))
      return failure();
    rewriter.modifyOpInPlace(op, [&] { op->setAttr("choices", rewriter.getDenseI64ArrayAttr(choices())); });
    return success();
  }
};

} // namespace

void populatePatterns(RewritePatternSet &patterns) { patterns.add<Report>(patterns.getContext()); }
