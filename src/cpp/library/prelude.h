// The parts of C++'s and LLVM's libraries that are written in C++. `std` and `llvm` are the global namespace here.
// A name that starts with `__` is not for the user's code.

#define assert(...) ((__VA_ARGS__) ? 0 : __fault("fails the assertion " #__VA_ARGS__))
#define llvm_unreachable(...) __fault("comes to llvm_unreachable(" #__VA_ARGS__ ")")
#define LLVM_DEBUG(...) do { __VA_ARGS__; } while (false)
#define LLVM_LIKELY(...) (__VA_ARGS__)
#define LLVM_UNLIKELY(...) (__VA_ARGS__)
#define LLVM_FALLTHROUGH
#define LLVM_ATTRIBUTE_UNUSED
#define INT8_MAX 127
#define INT8_MIN (-128)
#define UINT8_MAX 255
#define INT16_MAX 32767
#define INT16_MIN (-32768)
#define UINT16_MAX 65535
#define INT32_MAX 2147483647
#define INT32_MIN (-2147483647 - 1)
#define INT_MAX INT32_MAX
#define INT_MIN INT32_MIN
#define UINT32_MAX 4294967295u
#define INT64_MAX 9223372036854775807
#define INT64_MIN (-9223372036854775807 - 1)
#define UINT64_MAX 18446744073709551615u
#define CHAR_BIT 8
#define INFINITY numeric_limits<float>::infinity()
#define NAN numeric_limits<float>::quiet_NaN()
#define FLT_MAX numeric_limits<float>::max()
#define FLT_EPSILON numeric_limits<float>::epsilon()
#define M_PI 3.14159265358979323846
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_LN2 0.69314718055994530942
#define M_E 2.7182818284590452354
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

struct __handle {};
struct __reference {};

constexpr auto nullopt = nullptr;
constexpr auto ignore = nullptr;
struct in_place_t {};
constexpr in_place_t in_place = {};

void report_fatal_error(StringRef message, bool crashes = true) { __fault("reports the fatal error \"" + message + "\""); }

// Types

template <bool Holds, typename T = void> struct enable_if { using type = enable_if_t<Holds, T>; };
template <bool Holds, typename A, typename B> struct conditional { using type = conditional_t<Holds, A, B>; };
template <typename T, T Value> struct integral_constant { static constexpr T value = Value; };
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;
template <typename T> struct decay { using type = T; };
template <typename A, typename B> struct is_same { static constexpr bool value = is_same_v<A, B>; };
template <typename T> struct is_integral { static constexpr bool value = is_integral_v<T>; };
template <typename T> struct is_floating_point { static constexpr bool value = is_floating_point_v<T>; };
template <typename T, typename... Ts> struct is_one_of { static constexpr bool value = __is_one_of<T, Ts...>; };
template <typename Base, typename T> constexpr bool is_base_of_v = __derives<T, Base>();
template <typename Base, typename T> struct is_base_of { static constexpr bool value = __derives<T, Base>(); };
template <typename T> constexpr bool is_arithmetic_v = is_integral_v<T> || is_floating_point_v<T>;
template <typename T> constexpr bool is_default_constructible_v = is_arithmetic_v<T> || __unsupported("asks whether a class has a default constructor");

template <typename T> struct numeric_limits {
  static T lowest() { return __limit<T>(0); }
  static T min() { return __limit<T>(1); }
  static T max() { return __limit<T>(2); }
  static T epsilon() { return __limit<T>(3); }
  static T infinity() { return 1.0 / 0.0; }
  static T quiet_NaN() { return fabs(0.0 / 0.0); }
  static constexpr bool is_signed = is_signed_v<T>;
  static constexpr bool is_integer = is_integral_v<T>;
};

// Values

auto &move(auto &&value) { return value; }
template <typename T> auto &forward(auto &&value) { return value; }
auto &as_const(auto &&value) { return value; }
void swap(auto &a, auto &b) { auto first = a; a = b; b = first; }
auto exchange(auto &target, auto value) { auto old = target; target = value; return old; }
auto make_pair(auto first, auto second) { return make_tuple(first, second); }
template <typename T> auto make_unique(auto &&...arguments) { return &T(arguments...); }
template <typename T> auto make_shared(auto &&...arguments) { return &T(arguments...); }
template <typename T> using unique_ptr = T *;
template <typename T> using shared_ptr = T *;
int64_t to_underlying(auto value) { return value; }

template <typename T = auto> T min(T a, T b) { return b < a ? b : a; }
template <typename T = auto> T max(T a, T b) { return a < b ? b : a; }
auto min(auto values) { return *min_element(values); }
auto max(auto values) { return *max_element(values); }
template <typename T = auto> T clamp(T value, T low, T high) { return value < low ? low : high < value ? high : value; }
auto abs(auto x) { if (x == 0) return x - x; return x < 0 ? -x : x; }
int64_t gcd(int64_t a, int64_t b) { return b == 0 ? abs(a) : gcd(b, a % b); }
int64_t lcm(int64_t a, int64_t b) { return a == 0 || b == 0 ? 0 : abs(a / gcd(a, b) * b); }
bool isnan(double x) { return x != x; }
bool isinf(double x) { return fabs(x) == 1.0 / 0.0; }
bool isfinite(double x) { return fabs(x) < 1.0 / 0.0; }
float sqrtf(float x) { return sqrt(x); }
float fabsf(float x) { return fabs(x); }
float powf(float x, float y) { return pow(x, y); }
float ceilf(float x) { return ceil(x); }
float floorf(float x) { return floor(x); }
long lround(double x) { return round(x); }
long long llround(double x) { return round(x); }
bool isPowerOf2_64(uint64_t x) { return popcount(x) == 1; }
bool isPowerOf2_32(uint32_t x) { return popcount(x) == 1; }
unsigned Log2_32(uint32_t x) { return Log2_64(x); }
auto divideCeil(auto a, auto b) { return (a + b - 1) / b; }
int64_t divideFloorSigned(int64_t a, int64_t b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }
int64_t divideCeilSigned(int64_t a, int64_t b) { return a / b + (a % b != 0 && (a < 0) == (b < 0)); }
auto alignTo(auto value, auto alignment) { return divideCeil(value, alignment) * alignment; }
template <unsigned Bits> bool isInt(int64_t x) { return Bits >= 64 || x >> (Bits - 1) == 0 || x >> (Bits - 1) == -1; }
template <unsigned Bits> bool isUInt(uint64_t x) { return Bits >= 64 || x >> Bits == 0; }
int64_t minIntN(int64_t bits) { return bits == 0 ? 0 : INT64_MIN >> (64 - bits); }
int64_t maxIntN(int64_t bits) { return bits == 0 ? 0 : ~minIntN(bits); }
uint64_t maxUIntN(uint64_t bits) { return bits == 0 ? 0 : UINT64_MAX >> (64 - bits); }
bool isIntN(unsigned bits, int64_t x) { return bits >= 64 || minIntN(bits) <= x && x <= maxIntN(bits); }
bool isUIntN(unsigned bits, uint64_t x) { return bits >= 64 || x <= maxUIntN(bits); }

namespace numbers {
constexpr double pi = M_PI;
constexpr double e = M_E;
constexpr double sqrt2 = M_SQRT2;
constexpr double ln2 = M_LN2;
} // namespace numbers

template <typename T = auto> struct plus { T operator()(T a, T b) { return a + b; } };
template <typename T = auto> struct minus { T operator()(T a, T b) { return a - b; } };
template <typename T = auto> struct multiplies { T operator()(T a, T b) { return a * b; } };
template <typename T = auto> struct divides { T operator()(T a, T b) { return a / b; } };
template <typename T = auto> struct modulus { T operator()(T a, T b) { return a % b; } };
template <typename T = auto> struct negate { T operator()(T a) { return -a; } };
template <typename T = auto> struct bit_and { T operator()(T a, T b) { return a & b; } };
template <typename T = auto> struct bit_or { T operator()(T a, T b) { return a | b; } };
template <typename T = auto> struct less { bool operator()(T a, T b) { return a < b; } };
template <typename T = auto> struct greater { bool operator()(T a, T b) { return a > b; } };
template <typename T = auto> struct equal_to { bool operator()(T a, T b) { return a == b; } };

template <typename T> struct complex {
  T __real, __imaginary;
  complex(T real = T(), T imaginary = T()) : __real(real), __imaginary(imaginary) {}
  T real() { return __real; }
  T imag() { return __imaginary; }
  bool operator==(complex other) { return __real == other.__real && __imaginary == other.__imaginary; }
};

struct __iterator {};

struct LogicalResult {
  static LogicalResult success(bool isSuccess = true) { return mlir::success(isSuccess); }
  static LogicalResult failure(bool isFailure = true) { return mlir::failure(isFailure); }
  bool succeeded() { return mlir::succeeded(*this); }
  bool ok() { return succeeded(); }
  bool failed() { return mlir::failed(*this); }
};

struct optional {
  auto &value() { return **this; }
  auto value_or(auto other) {
    if (has_value()) return **this;
    auto filled = *this;
    if constexpr (is_arithmetic_v<decltype(other)>) return filled.emplace(other);
    return other;
  }
  void reset() { *this = nullptr; }
  bool ok() { return has_value(); }
  LogicalResult status() { return success(has_value()); }
};

struct tuple {
  auto index() { return std::get<0>(*this); }
  auto &value() { return std::get<1>(*this); }
  auto getFirst() { return std::get<0>(*this); }
  auto &getSecond() { return std::get<1>(*this); }
  auto getKey() { return std::get<0>(*this); }
  auto &getValue() { return std::get<1>(*this); }
};

struct StringRef {
  static constexpr size_t npos = -1;
  size_t length() { return size(); }
  bool empty() { return size() == 0; }
  StringRef str() { return *this; }
  StringRef c_str() { return *this; }
  StringRef data() { return *this; }
  char front() { return (*this)[0]; }
  char back() { return (*this)[size() - 1]; }
  auto begin() { return __view(*this).begin(); }
  auto end() { return __view(*this).end(); }
  bool equals(StringRef other) { return *this == other; }
  bool equals_insensitive(StringRef other) { return lower() == other.lower(); }
  int compare(StringRef other) { return (*this > other) - (*this < other); }
  bool startswith(StringRef prefix) { return starts_with(prefix); }
  bool endswith(StringRef suffix) { return ends_with(suffix); }
  bool contains(auto text) { return find(text) != npos; }
  StringRef slice(size_t start, size_t end) { return substr(start, end < start ? 0 : end - start); }
  StringRef drop_front(size_t count = 1) { return substr(count); }
  StringRef drop_back(size_t count = 1) { return substr(0, size() - count); }
  StringRef take_front(size_t count = 1) { return substr(0, count); }
  StringRef take_back(size_t count = 1) { return substr(count < size() ? size() - count : 0); }
  bool consume_front(StringRef prefix) { bool has = starts_with(prefix); if (has) *this = substr(prefix.size()); return has; }
  bool consume_back(StringRef suffix) { bool has = ends_with(suffix); if (has) *this = drop_back(suffix.size()); return has; }
  auto split(auto separator) {
    size_t at = find(separator);
    return at == npos ? make_pair(*this, "") : make_pair(substr(0, at), substr(at + __text(separator).size()));
  }
  auto rsplit(auto separator) {
    size_t at = rfind(separator);
    return at == npos ? make_pair(*this, "") : make_pair(substr(0, at), substr(at + __text(separator).size()));
  }
  bool getAsInteger(unsigned radix, auto &result) {
    if (radix == 0 && size() > 1 && drop_front(front() == '-').starts_with("0")) __unsupported("reads a number whose radix is to be told from its prefix");
    auto number = __parse_integer(*this, radix);
    auto narrowed = result;
    if (number) narrowed = *number;
    bool fits = number && front() != '+' && int64_t(narrowed) == *number && (narrowed < 0) == (*number < 0);
    if (fits) result = narrowed;
    return !fits;
  }
  StringRef ltrim(auto blanks = " \t\n\v\f\r") { auto rest = *this; while (!rest.empty() && __text(blanks).contains(rest.front())) rest = rest.drop_front(); return rest; }
  StringRef rtrim(auto blanks = " \t\n\v\f\r") { auto rest = *this; while (!rest.empty() && __text(blanks).contains(rest.back())) rest = rest.drop_back(); return rest; }
  StringRef concat(StringRef other) { return *this + other; }
  auto &append(StringRef other) { return *this += other; }
  void push_back(char character) { *this += character; }
  void clear() { *this = ""; }
};

bool isdigit(int code) { return code >= '0' && code <= '9'; }
bool islower(int code) { return code >= 'a' && code <= 'z'; }
bool isupper(int code) { return code >= 'A' && code <= 'Z'; }
bool isalpha(int code) { return islower(code) || isupper(code); }
StringRef itostr(int64_t number) { return to_string(number); }
StringRef utostr(uint64_t number) { return to_string(number); }
StringRef join(auto parts, StringRef separator) {
  string text;
  for (auto [index, part] : enumerate(parts)) text += (index ? separator : "") + part;
  return text;
}

// Containers

struct __range {
  using iterator = __iterator;
  using const_iterator = __iterator;
  auto cbegin() { return begin(); }
  auto cend() { return end(); }
  auto data() { return begin(); }
  void reserve(size_t count) {}
  void clear() { __splice(0, size(), {}); }
  void pop_back() { back(); __splice(size() - 1, 1, {}); }
  auto pop_back_val() { auto last = back(); pop_back(); return last; }
  auto slice(int64_t start) { return slice(start, size() - start); }
  auto drop_front(int64_t count = 1) { return slice(count, size() - count); }
  auto drop_back(int64_t count = 1) { return slice(0, size() - count); }
  auto take_front(size_t count = 1) { return slice(0, std::min(count, size())); }
  auto take_back(size_t count = 1) { return slice(size() - std::min(count, size())); }
  auto vec() { return to_vector(*this); }
  void swap(auto &other) { std::swap(*this, other); }
};

struct SmallVector : __range {
  auto &at(size_t index) { return __at(index); }
  auto &operator[](size_t index) { return __at(index); }
  auto operator[](ArrayRef<uint64_t> coordinates) { return __unsupported("reads an element of a constant by its coordinates; use `getFlattenedIndex`"); }
  bool equals(auto other) { return *this == other; }
  void append(auto range) { __splice(size(), 0, range); }
  void append(__iterator first, __iterator last) { append(make_range(first, last)); }
  void append(size_t count, auto element) { for (size_t i = 0; i < count; ++i) push_back(element); }
  void assign(auto range) { __splice(0, size(), range); }
  void assign(__iterator first, __iterator last) { assign(to_vector(make_range(first, last))); }
  void assign(size_t count, auto element) { clear(); append(count, element); }
  void truncate(size_t count) { __splice(count, size() - count, {}); }
  void resize(size_t count, auto element) { if (count < size()) truncate(count); else append(count - size(), element); }
  void resize(size_t count) { resize(count, __element()); }
  void resize_for_overwrite(size_t count) { resize(count); }
  void pop_back_n(size_t count) { truncate(size() - count); }
  void pop_front() { __splice(0, 1, {}); }
  void push_front(auto element) { insert(begin(), element); }
  void fill(auto element) { assign(size(), element); }
  auto insert(__iterator at, auto added) {
    if (__is_braces(added)) __splice(__index(at), 0, added);
    else insert(at, 1, added);
    return at;
  }
  auto insert(__iterator at, __iterator first, __iterator last) { __splice(__index(at), 0, to_vector(make_range(first, last))); return at; }
  auto insert(__iterator at, size_t count, auto element) { __splice(__index(at), 0, SmallVector<auto>(count, element)); return at; }
  auto erase(__iterator at) { return erase(at, at + 1); }
  auto erase(__iterator first, __iterator last) { __splice(__index(first), last - first, {}); return first; }

  // As a `BitVector`.
  auto &set(size_t index) { __at(index) = true; return *this; }
  auto &set() { fill(true); return *this; }
  auto &reset(size_t index) { __at(index) = false; return *this; }
  auto &flip() { for (bool &bit : *this) bit = !bit; return *this; }
  bool test(size_t index) { return __at(index); }
  size_t count() { return llvm::count(*this, true); }
  bool any() { return count() > 0; }
  bool none() { return count() == 0; }
  bool all() { return count() == size(); }
  auto set_bits() { return make_filter_range(seq<unsigned>(0, size()), [&](unsigned index) { return test(index); }); }
};

struct __keyed : __range {
  bool contains(auto key) { return find(key) != end(); }
  size_t count(auto key) { return contains(key); }
  auto insert(auto element) { return __insert(element); }
  void insert(__iterator first, __iterator last) { insert_range(make_range(first, last)); }
  void insert_range(auto range) { for (auto element : range) __insert(element); }
  void erase(__iterator at) { __splice(__index(at), 1, {}); }
  bool erase(auto key) { bool has = contains(key); if (has) erase(find(key)); return has; }
};

struct DenseSet : __keyed {
  auto &operator[](size_t index) { return __at(index); }
  auto emplace(auto element) { return __insert(element); }
  bool remove(auto key) { return erase(key); }
  auto getArrayRef() { return slice(0); }
  auto takeVector() { auto all = vec(); clear(); return all; }
};

struct DenseMap : __keyed {
  auto try_emplace(auto key, auto value) { return __insert(make_pair(key, value)); }
  auto emplace(auto key, auto value) { return try_emplace(key, value); }
  auto &operator[](auto key) { return try_emplace(key, __element().second).first->second; }
  auto &at(auto key) { return find(key)->second; }
  auto lookup(auto key) { return contains(key) ? at(key) : __element().second; }
};

template <typename T> struct __adaptor {
  SmallVector<T> __items;
  bool empty() { return __items.empty(); }
  size_t size() { return __items.size(); }
  void push(T item) { __items.push_back(item); }
  void emplace(auto... arguments) { __items.emplace_back(arguments...); }
};
template <typename T> struct queue : __adaptor<T> {
  T &front() { return __items.front(); }
  T &back() { return __items.back(); }
  void pop() { front(); __items.pop_front(); }
};
template <typename T> struct stack : __adaptor<T> {
  T &top() { return __items.back(); }
  void pop() { __items.pop_back(); }
};

// Ranges and iterators

auto begin(auto &&range) { return range.begin(); }
auto end(auto &&range) { return range.end(); }
size_t size(auto &&range) { return __view(range).size(); }
size_t range_size(auto &&range) { return size(range); }
auto next(auto iterator, int64_t count = 1) { return iterator + count; }
auto prev(auto iterator, int64_t count = 1) { return iterator - count; }
void advance(auto &iterator, int64_t count) { iterator += count; }
int64_t distance(auto first, auto last) { return last - first; }

template <int Inline = 0> auto to_vector(auto &&range) { return SmallVector<auto>(__view(range)); }
template <typename T, int Inline = 0> auto to_vector_of(auto &&range) { return SmallVector<T>(__view(range)); }
auto makeArrayRef(auto range) { return ArrayRef<auto>(range); }
template <int Inline = 0> auto map_to_vector(auto &&range, auto function) {
  SmallVector<auto> mapped;
  for (auto &&element : range) mapped.push_back(function(element));
  return to_vector(mapped);
}
auto map_range(auto &&range, auto function) { return map_to_vector(range, function); }
template <int Inline = 0> auto filter_to_vector(auto &&range, auto test) {
  SmallVector<auto> kept;
  for (auto &&element : range) if (test(element)) kept.push_back(element);
  return to_vector(kept);
}
auto make_filter_range(auto &&range, auto test) { return filter_to_vector(range, test); }
auto make_first_range(auto &&range) { return map_range(range, [](auto it) { return it.first; }); }
auto make_second_range(auto &&range) { return map_range(range, [](auto it) { return it.second; }); }
auto make_early_inc_range(auto &&range) { return __view(range); }
auto drop_begin(auto &&range, size_t count = 1) { return __view(range).drop_front(count); }
auto drop_end(auto &&range, size_t count = 1) { return __view(range).drop_back(count); }
template <typename T = auto> auto seq(T first, T last) {
  SmallVector<T> all;
  for (T value = first; value < last; ++value) all.push_back(value);
  return all;
}
template <typename T = auto> auto seq(T count) { return seq<T>(0, count); }
template <typename T = auto> auto seq_inclusive(T first, T last) { return seq<T>(first, last + 1); }
void append_range(auto &container, auto &&range) { container.append(to_vector(range)); }

auto find_if(auto first, auto last, auto test) { while (first != last && !test(*first)) ++first; return first; }
auto find_if(auto &&range, auto test) { return find_if(range.begin(), range.end(), test); }
auto find_if_not(auto &&range, auto test) { return find_if(range, [&](auto &&it) { return !test(it); }); }
auto find_if_not(auto first, auto last, auto test) { return find_if(first, last, [&](auto &&it) { return !test(it); }); }
auto find(auto first, auto last, auto value) { while (first != last && !(*first == value)) ++first; return first; }
auto find(auto &&range, auto value) { return find(range.begin(), range.end(), value); }
auto adjacent_find(auto first, auto last, auto same = equal_to<>()) {
  for (; last - first > 1; ++first) if (same(first[0], first[1])) return first;
  return last;
}
bool any_of(auto &&range, auto test) { for (auto &&element : range) if (test(element)) return true; return false; }
bool all_of(auto &&range, auto test) { for (auto &&element : range) if (!test(element)) return false; return true; }
bool none_of(auto &&range, auto test) { return !any_of(range, test); }
bool any_of(auto first, auto last, auto test) { return any_of(make_range(first, last), test); }
bool all_of(auto first, auto last, auto test) { return all_of(make_range(first, last), test); }
bool none_of(auto first, auto last, auto test) { return none_of(make_range(first, last), test); }
bool all_of_zip(auto &&a, auto &&b, auto test) { return equal(a, b, test); }
bool is_contained(auto &&range, auto value) { for (auto &&element : range) if (element == value) return true; return false; }
bool binary_search(auto &&range, auto value) { return is_contained(range, value); }
int64_t count_if(auto &&range, auto test) { return filter_to_vector(range, test).size(); }
int64_t count_if(auto first, auto last, auto test) { return count_if(make_range(first, last), test); }
int64_t count(auto &&range, auto value) { return count_if(range, [&](auto &&it) { return it == value; }); }
int64_t count(auto first, auto last, auto value) { return count(make_range(first, last), value); }
bool all_equal(auto &&range) { auto all = __view(range); return all.empty() || count(all, all.front()) == all.size(); }
bool hasSingleElement(auto &&range) { return size(range) == 1; }
bool hasNItems(auto &&range, size_t count) { return size(range) == count; }
bool hasNItemsOrMore(auto &&range, size_t count) { return size(range) >= count; }
auto getSingleElement(auto &&range) { assert(size(range) == 1); return __view(range).front(); }
bool equal(auto &&a, auto &&b) { return to_vector(a) == to_vector(b); }
bool equal(auto &&a, auto &&b, function same) {
  return size(a) == size(b) && all_of(zip(a, b), [&](auto it) { return same(it.first, it.second); });
}
bool equal(__iterator first, __iterator last, __iterator other) { return equal(first, last, other, other + (last - first)); }
bool equal(auto first, auto last, auto other, auto end) { return equal(make_range(first, last), make_range(other, end)); }
bool is_permutation(auto first, auto last, auto other) {
  return all_of(first, last, [&](auto it) { return count(first, last, it) == count(other, other + (last - first), it); });
}
void for_each(auto &&range, auto function) { for (auto &&element : range) function(element); }
void for_each(auto first, auto last, auto function) { for_each(make_range(first, last), function); }
auto accumulate(auto &&range, auto total) { return accumulate(range.begin(), range.end(), total); }
auto accumulate(auto &&range, auto total, function combine) { return accumulate(range.begin(), range.end(), total, combine); }
auto accumulate(__iterator first, __iterator last, auto total) { for (; first != last; ++first) total = total + *first; return total; }
auto accumulate(auto first, auto last, auto total, auto combine) { for (; first != last; ++first) total = combine(total, *first); return total; }
auto sum_of(auto &&range, auto total) { return accumulate(range, total); }
auto product_of(auto &&range, auto total) { return accumulate(range.begin(), range.end(), total, multiplies<>()); }
// In the type of the elements.
auto sum_of(auto &&range) { if (size(range) == 0) return int64_t(0); return sum_of(drop_begin(range), *range.begin()); }
auto product_of(auto &&range) { if (size(range) == 0) return int64_t(1); return product_of(drop_begin(range), *range.begin()); }
auto min_element(__iterator first, __iterator last, auto less = std::less<>()) {
  auto best = first;
  for (; first != last; ++first) if (less(*first, *best)) best = first;
  return best;
}
auto max_element(__iterator first, __iterator last, auto less = std::less<>()) {
  return min_element(first, last, [&](auto a, auto b) { return less(b, a); });
}
auto min_element(auto &&range) { return min_element(range.begin(), range.end()); }
auto max_element(auto &&range) { return max_element(range.begin(), range.end()); }

struct __back_inserter { SmallVector<auto> &container; };
auto back_inserter(auto &container) { return __back_inserter{container}; }
auto copy(auto &&range, __back_inserter out) { out.container.append(to_vector(range)); return out; }
auto copy(auto &&range, __iterator out) { for (auto element : to_vector(range)) *out++ = element; return out; }
auto copy(auto first, auto last, auto out) { return copy(make_range(first, last), out); }
auto copy_n(auto first, int64_t count, auto out) { return copy(first, first + count, out); }
auto copy_if(auto &&range, auto out, auto test) { return copy(filter_to_vector(range, test), out); }
auto copy_if(auto first, auto last, auto out, auto test) { return copy_if(make_range(first, last), out, test); }
auto transform(auto &&range, auto out, auto function) { return copy(map_range(range, function), out); }
auto transform(auto first, auto last, auto out, auto function) { return transform(make_range(first, last), out, function); }
void fill(auto first, auto last, auto value) { for (; first != last; ++first) *first = value; }
void fill(auto &&range, auto value) { fill(range.begin(), range.end(), value); }
void fill_n(auto first, int64_t count, auto value) { fill(first, first + count, value); }
void iota(auto first, auto last, auto value) { for (; first != last; ++first) *first = value++; }
void reverse(auto first, auto last) { copy(reverse(make_range(first, last)), first); }
void rotate(auto first, auto middle, auto last) { copy(concat(make_range(middle, last), make_range(first, middle)), first); }
void iter_swap(auto a, auto b) { swap(*a, *b); }
void replace(auto &&range, auto old, auto value) { for (auto &element : range) if (element == old) element = value; }
void replace(auto first, auto last, auto old, auto value) { for (; first != last; ++first) if (*first == old) *first = value; }
auto remove_if(auto first, auto last, auto test) { return copy_if(first, last, first, [&](auto &&it) { return !test(it); }); }
auto remove(auto first, auto last, auto value) { return remove_if(first, last, [&](auto &&it) { return it == value; }); }
void erase_if(auto &range, auto test) { range.erase(remove_if(range.begin(), range.end(), test), range.end()); }
void erase(auto &range, auto value) { range.erase(remove(range.begin(), range.end(), value), range.end()); }
auto unique(auto first, auto last) {
  SmallVector<auto> kept;
  for (auto element : make_range(first, last)) if (kept.empty() || !(kept.back() == element)) kept.push_back(element);
  return copy(kept, first);
}
auto unique(auto &&range) { return unique(range.begin(), range.end()); }
void sort(__iterator first, __iterator last, auto less = std::less<>()) { copy(__sorted(make_range(first, last), less), first); }
void sort(auto &&range, function less = std::less<>()) { sort(range.begin(), range.end(), less); }
void stable_sort(auto &&...arguments) { sort(arguments...); }
auto merge(auto first, auto last, auto other, auto end, auto out, auto less = std::less<>()) {
  return copy(__sorted(concat(make_range(first, last), make_range(other, end)), less), out);
}
bool is_sorted(auto &&range, function less = std::less<>()) { return equal(range, __sorted(range, less)); }
bool is_sorted(__iterator first, __iterator last, auto less = std::less<>()) { return is_sorted(make_range(first, last), less); }
void interleave(auto &&range, function each, function between) { for (auto &&[index, element] : enumerate(range)) { if (index) between(); each(element); } }
void interleave(auto &&range, auto &stream, StringRef separator) { stream << join(map_range(range, __text), separator); }
void interleave(auto &&range, auto &stream, function each, StringRef separator) { interleave(range, each, [&] { stream << separator; }); }
void interleaveComma(auto &&range, auto &stream, function each) { interleave(range, stream, each, ", "); }
void interleaveComma(auto &&range, auto &stream) { stream << join(map_range(range, __text), ", "); }

template <typename T = auto, typename Result = T> struct StringSwitch {
  StringRef __subject;
  optional<Result> __result;
  StringSwitch(StringRef subject) : __subject(subject) {}
  auto &Case(StringRef text, Result value) { if (!__result && __subject == text) __result = value; return *this; }
  auto &Cases(StringRef a, StringRef b, Result value) { return Case(a, value).Case(b, value); }
  auto &Cases(ArrayRef<StringRef> all, Result value) { for (auto text : all) Case(text, value); return *this; }
  Result Default(Result value) { return __result.value_or(value); }
  operator Result() { return *__result; }
};

// What Abseil has under other names. A status that is not ok keeps no message.
#define absl_nullable
#define absl_nonnull
#define CHECK(...) while (!(__VA_ARGS__)) __fault("fails the check " #__VA_ARGS__)
#define CHECK_EQ(a, b) CHECK((a) == (b))
#define CHECK_NE(a, b) CHECK((a) != (b))
#define CHECK_LT(a, b) CHECK((a) < (b))
#define CHECK_LE(a, b) CHECK((a) <= (b))
#define CHECK_GT(a, b) CHECK((a) > (b))
#define CHECK_GE(a, b) CHECK((a) >= (b))
#define DCHECK(...) CHECK(__VA_ARGS__)
#define DCHECK_EQ(a, b) CHECK_EQ(a, b)
#define DCHECK_NE(a, b) CHECK_NE(a, b)
#define DCHECK_LT(a, b) CHECK_LT(a, b)
#define DCHECK_LE(a, b) CHECK_LE(a, b)
#define DCHECK_GT(a, b) CHECK_GT(a, b)
#define DCHECK_GE(a, b) CHECK_GE(a, b)
namespace absl {
template <typename T> using Span = ArrayRef<T>;
template <typename T> using StatusOr = optional<T>;
template <typename T> using flat_hash_set = DenseSet<T>;
template <typename K, typename V> using flat_hash_map = DenseMap<K, V>;
template <typename T, int Inline> using InlinedVector = SmallVector<T>;
using string_view = StringRef;
using Status = LogicalResult;
Status OkStatus() { return success(); }
Status InternalError(StringRef message) { return failure(); }
Status InvalidArgumentError(StringRef message) { return failure(); }
Status UnimplementedError(StringRef message) { return failure(); }
StringRef StrCat(auto... parts) { return join(map_range({parts...}, __text), ""); }
StringRef StrJoin(auto &&parts, StringRef separator) { return join(map_range(parts, __text), separator); }
bool StrContains(StringRef text, auto part) { return text.contains(part); }
bool StartsWith(StringRef text, StringRef prefix) { return text.starts_with(prefix); }
bool EndsWith(StringRef text, StringRef suffix) { return text.ends_with(suffix); }
auto c_find(auto &&range, auto value) { return find(range, value); }
auto c_find_if(auto &&range, auto test) { return find_if(range, test); }
int64_t c_count(auto &&range, auto value) { return count(range, value); }
auto c_transform(auto &&range, auto out, auto function) { return transform(range, out, function); }
bool c_is_sorted(auto &&range) { return is_sorted(range); }
int popcount(uint64_t bits) { return std::popcount(bits); }
bool c_linear_search(auto &&range, auto value) { return is_contained(range, value); }
bool c_all_of(auto &&range, auto test) { return all_of(range, test); }
bool c_any_of(auto &&range, auto test) { return any_of(range, test); }
bool c_none_of(auto &&range, auto test) { return none_of(range, test); }
bool c_equal(auto &&a, auto &&b) { return equal(a, b); }
void c_iota(auto &range, auto first) { iota(range.begin(), range.end(), first); }
void c_sort(auto &&...arguments) { sort(arguments...); }
} // namespace absl

struct scope_exit {
  function __run;
  scope_exit(function run) : __run(run) {}
  void release() { __run = nullptr; }
  ~scope_exit() { if (__run) __run(); }
};
auto make_scope_exit(auto run) { return scope_exit(run); }
