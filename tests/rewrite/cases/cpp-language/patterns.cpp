// Writes the value of many expressions into an op, so that the compiler's answers can be compared.
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include <numeric>
#include "mlir/IR/PatternMatch.h"

using namespace mlir;

#define TWICE(x) ((x) + (x))

namespace {

enum class Side { Left = 2, Right, Both = Left | 8 };
constexpr int kBase = 3;

struct Range {
  int64_t low = 0, high = 10;
  int64_t size() const { return high - low; }
  bool operator<(const Range &other) const { return size() < other.size(); }
  Range &grow(int by = 1) { high += by; return *this; }
};

struct Shape {
  virtual ~Shape() = default;
  virtual int corners() const { return 0; }
  int twice() const { return 2 * corners(); }
};
struct Square : Shape {
  int corners() const override { return 4; }
};

template <typename T, int Times = 2> T scaled(T value) { return value * Times; }
template <typename... Ts> int64_t total(Ts... values) { return (values + ... + 0); }
template <typename... Ts> int64_t alternating(Ts... values) { return 100 * (values - ...) + (20 - ... - values); }
int kind(int) { return 1; }
int kind(double) { return 2; }
int kind(StringRef) { return 3; }
int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
void bump(int &count, int *other) { ++count; *other *= 2; }
std::optional<int> half(int n) { if (n % 2) return std::nullopt; return n / 2; }
FailureOr<std::pair<int, int>> divided(int a, int b) { if (!b) return failure(); return std::make_pair(a / b, a % b); }

SmallVector<int64_t> integers() {
  uint8_t small = 250;
  small += 10;
  unsigned none = 0;
  size_t length = 0;
  int8_t narrow = static_cast<int8_t>(200);
  return {small, none - 1, -7 / 2, -7 % 2, -1 < 1u, static_cast<int64_t>(length - 1 > 5), narrow >> 1, 1LL << 40, 0x1F & ~4,
          'a' + 1, true + true, (int)2.9, (int)-2.9, TWICE(kBase + 1), static_cast<int>(Side::Right),
          static_cast<int>(Side::Both), sizeof(int16_t), std::numeric_limits<int32_t>::max(), 1'000 + 0b11 + 010,
          static_cast<int64_t>(llvm::divideCeil(7u, 2u)), llvm::Log2_64(1024), std::abs(-4), std::max<int64_t>(3, 9)};
}

SmallVector<int64_t> control() {
  SmallVector<int64_t> out;
  for (int i = 0; i < 6; ++i) {
    switch (i) {
    case 0: continue;
    case 1: out.push_back(10); [[fallthrough]];
    case 2: out.push_back(20); break;
    default: out.push_back(i);
    }
    if (i == 4) break;
  }
  int count = 0, other = 3;
  do bump(count, &other); while (count < 3);
  auto byCopy = [count]() mutable { return ++count; };
  auto byReference = [&](auto step) { return count += step; };
  byCopy();
  out.push_back(byCopy());
  out.push_back(byReference(10));
  out.append({count, other, fibonacci(10), kind(1), kind(1.0f), kind("x"), scaled(4), scaled<int64_t, 5>(4), total(1, 2, 3)});
  out.push_back(alternating(7, 2, 1));
  if (auto n = half(6); n && *n > 2) out.push_back(*n);
  out.push_back(half(3).value_or(-1));
  auto [quotient, remainder] = *divided(17, 5);
  out.append({quotient, remainder, failed(divided(1, 0))});
  Range range, copy = range;
  range.grow().grow(4);
  Square square;
  const Shape &shape = square;
  out.append({range.size(), copy.size(), copy < range, Range{2, 5}.size(), shape.twice()});
  return out;
}

SmallVector<int64_t> containers() {
  SmallVector<int64_t> values = {5, 3, 8, 3, 1}, out;
  ArrayRef<int64_t> view = values;
  llvm::append_range(out, view.drop_front().take_front(2));
  out.push_back(std::accumulate(values.begin(), values.end(), 1, std::multiplies<int64_t>()));
  out.push_back(llvm::find(values, 8) - values.begin());
  out.push_back(llvm::count_if(values, [](int64_t v) { return v % 2; }));
  out.push_back(*std::max_element(values.begin(), values.end()));
  for (auto [index, value] : llvm::enumerate(llvm::reverse(values))) out.push_back(index * value);
  for (auto [a, b] : llvm::zip(values, llvm::seq<int64_t>(0, 3))) out.push_back(a - b);
  llvm::SetVector<int64_t> distinct(values.begin(), values.end());
  out.push_back(distinct.size());
  DenseMap<int64_t, int> counts;
  for (int64_t v : values) ++counts[v];
  out.append({counts.lookup(3), counts.lookup(4), counts.contains(8), counts.try_emplace(5, 9).second});
  for (int64_t &v : values) v += 1;
  llvm::sort(values, [](int64_t a, int64_t b) { return a > b; });
  values.erase(values.begin() + 1);
  values.insert(values.begin(), 0);
  llvm::erase_if(values, [](int64_t v) { return v == 2; });
  std::swap(values.front(), values.back());
  SmallVector<int64_t> filled(3);
  std::iota(filled.begin(), filled.end(), 7);
  out.append(values.begin(), values.end());
  out.append(filled);
  return out;
}

SmallVector<int64_t> numbers() {
  APInt a(8, 200), b(8, 100);
  bool overflows = false;
  APInt sum = a.uadd_ov(b, overflows);
  APFloat third(1.0f);
  third.divide(APFloat(3.0f), APFloat::rmNearestTiesToEven);
  bool loses = false;
  APFloat narrow = third;
  narrow.convert(APFloat::IEEEhalf(), APFloat::rmNearestTiesToEven, &loses);
  return {sum.getSExtValue(), overflows, a.getSExtValue(), a.slt(b), a.ult(b), a.ashr(2).getSExtValue(),
          a.lshr(2).getSExtValue(), a.sext(16).trunc(12).getSExtValue(), a.countr_zero(), a.sdiv(APInt(8, 5)).getSExtValue(),
          third.bitcastToAPInt().getSExtValue(), narrow.bitcastToAPInt().getSExtValue(), loses, 0.1f + 0.2f == 0.3f, 0.1 + 0.2 == 0.3};
}

std::string texts(Builder &builder) {
  StringRef name = "tf.FusedBatchNormV3";
  auto [dialect, op] = name.split('.');
  std::string text = (dialect + "/" + op.drop_back(2)).str() + std::to_string(op.size());
  text += llvm::StringSwitch<StringRef>(dialect).Case("tfl", "lite").Case("tf", "full").Default("other").str();
  text += name.ends_with("V3") && name.contains("Batch") ? "+" : "-";
  for (Type type : {Type(builder.getF32Type()), Type(builder.getI8Type()), Type(builder.getNoneType())})
    text += llvm::TypeSwitch<Type, std::string>(type)
                .Case<IntegerType>([](IntegerType it) { return "i" + std::to_string(it.getWidth()); })
                .Case([](FloatType) { return "float"; })
                .Default([](Type) { return "?"; });
  return text + llvm::formatv(" {1}-{0}", 1, "two").str();
}

struct Report : RewritePattern {
  Report(MLIRContext *context) : RewritePattern("test.report", 1, context) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    if (op->hasAttr("texts"))
      return failure();
    rewriter.modifyOpInPlace(op, [&] {
      op->setAttr("integers", rewriter.getDenseI64ArrayAttr(integers()));
      op->setAttr("control", rewriter.getDenseI64ArrayAttr(control()));
      op->setAttr("containers", rewriter.getDenseI64ArrayAttr(containers()));
      op->setAttr("numbers", rewriter.getDenseI64ArrayAttr(numbers()));
      op->setAttr("texts", rewriter.getStringAttr(texts(rewriter)));
    });
    return success();
  }
};

} // namespace

void populatePatterns(RewritePatternSet &patterns) { patterns.add<Report>(patterns.getContext()); }
