// `APInt` and `APFloat`.

struct APInt : __handle {
  static APInt getZero(unsigned width) { return APInt(width, 0); }
  static APInt getAllOnes(unsigned width) { return APInt(width, -1); }
  static APInt getMinValue(unsigned width) { return getZero(width); }
  static APInt getMaxValue(unsigned width) { return getAllOnes(width); }
  static APInt getOneBitSet(unsigned width, unsigned bit) { return APInt(width, 1).shl(bit); }
  static APInt getSignedMinValue(unsigned width) { return getOneBitSet(width, width - 1); }
  static APInt getSignedMaxValue(unsigned width) { return ~getSignedMinValue(width); }
  static APInt getSignMask(unsigned width) { return getSignedMinValue(width); }
  static APInt getLowBitsSet(unsigned width, unsigned count) { return ~getAllOnes(width).shl(count); }
  static APInt getHighBitsSet(unsigned width, unsigned count) { return ~getAllOnes(width).lshr(count); }
  static bool isSameValue(APInt a, APInt b) { return a.getZExtValue() == b.getZExtValue(); }

  APInt __with(uint64_t bits) { return APInt(getBitWidth(), bits); }
  int64_t __signed(APInt other) { return __with(__unsigned(other)).getSExtValue(); }
  int64_t __signed(int64_t other) { return other; }

  uint64_t getLimitedValue(uint64_t limit = -1) { return std::min(getZExtValue(), limit); }
  optional<int64_t> trySExtValue() { return getSExtValue(); }
  optional<uint64_t> tryZExtValue() { return getZExtValue(); }
  bool getBoolValue() { return !isZero(); }
  double roundToDouble(bool isSigned = false) { if (isSigned) return getSExtValue(); return getZExtValue(); }
  double signedRoundToDouble() { return getSExtValue(); }
  unsigned getActiveBits() { return isZero() ? 0 : logBase2() + 1; }
  unsigned getSignificantBits() { return (isNegative() ? ~*this : *this).getActiveBits() + 1; }
  unsigned ceilLogBase2() { return (*this - 1).getActiveBits(); }
  int exactLogBase2() { if (isPowerOf2()) return logBase2(); return -1; }
  unsigned popcount() { return llvm::popcount(getZExtValue()); }
  unsigned countl_zero() { return getBitWidth() - getActiveBits(); }
  unsigned countr_zero() { return (~*this & *this - 1).popcount(); }
  unsigned countLeadingZeros() { return countl_zero(); }
  unsigned countTrailingZeros() { return countr_zero(); }
  bool operator[](unsigned bit) { return getZExtValue() >> bit & 1; }

  bool isAllOnes() { return getSExtValue() == -1; }
  bool isNegative() { return getSExtValue() < 0; }
  bool isNonNegative() { return !isNegative(); }
  bool isNonPositive() { return getSExtValue() <= 0; }
  bool isStrictlyPositive() { return getSExtValue() > 0; }
  bool isMinValue() { return isZero(); }
  bool isMaxValue() { return isAllOnes(); }
  bool isMinSignedValue() { return *this == getSignedMinValue(getBitWidth()); }
  bool isMaxSignedValue() { return *this == getSignedMaxValue(getBitWidth()); }
  bool isIntN(unsigned bits) { return getActiveBits() <= bits; }
  bool isSignedIntN(unsigned bits) { return getSignificantBits() <= bits; }
  bool isMask() { return !isZero() && (*this & *this + 1).isZero(); }
  explicit operator bool() { return !isZero(); }

  bool eq(APInt other) { return *this == other; }
  bool ne(APInt other) { return *this != other; }
  bool ult(auto other) { return getZExtValue() < __unsigned(other); }
  bool ule(auto other) { return getZExtValue() <= __unsigned(other); }
  bool ugt(auto other) { return !ule(other); }
  bool uge(auto other) { return !ult(other); }
  bool slt(auto other) { return getSExtValue() < __signed(other); }
  bool sle(auto other) { return getSExtValue() <= __signed(other); }
  bool sgt(auto other) { return !sle(other); }
  bool sge(auto other) { return !slt(other); }

  APInt operator<<(auto count) { return shl(count); }
  APInt operator-() { return __with(-getZExtValue()); }
  APInt operator~() { return __with(~getZExtValue()); }
  APInt abs() { return isNegative() ? -*this : *this; }
  APInt udiv(auto other) { return __with(getZExtValue() / __unsigned(other)); }
  APInt sdiv(auto other) { return __with(getSExtValue() / __signed(other)); }
  APInt urem(APInt other) { return __with(getZExtValue() % __unsigned(other)); }
  APInt srem(APInt other) { return __with(getSExtValue() % __signed(other)); }
  uint64_t urem(uint64_t other) { return getZExtValue() % other; }
  int64_t srem(int64_t other) { return getSExtValue() % other; }
  APInt shl(uint64_t count) { return __with(count < 64 ? getZExtValue() << count : 0); }
  APInt lshr(uint64_t count) { return __with(count < 64 ? getZExtValue() >> count : 0); }
  APInt ashr(uint64_t count) { return __with(getSExtValue() >> std::min<uint64_t>(count, 63)); }
  APInt shl(APInt count) { return shl(count.getZExtValue()); }
  APInt lshr(APInt count) { return lshr(count.getZExtValue()); }
  APInt ashr(APInt count) { return ashr(count.getZExtValue()); }
  void negate() { *this = -*this; }
  void flipAllBits() { *this = ~*this; }
  void setBit(unsigned bit) { *this = *this | getOneBitSet(getBitWidth(), bit); }
  void clearBit(unsigned bit) { *this = *this & ~getOneBitSet(getBitWidth(), bit); }

  APInt sadd_ov(APInt other, bool &overflow) {
    APInt sum = *this + other;
    overflow = isNegative() == other.isNegative() && sum.isNegative() != isNegative();
    return sum;
  }
  APInt ssub_ov(APInt other, bool &overflow) {
    APInt difference = *this - other;
    overflow = isNegative() != other.isNegative() && difference.isNegative() != isNegative();
    return difference;
  }
  APInt smul_ov(APInt other, bool &overflow) {
    APInt product = *this * other;
    overflow = !other.isZero() && (product.sdiv(other) != *this || isMinSignedValue() && other.isAllOnes());
    return product;
  }
  APInt sdiv_ov(APInt other, bool &overflow) { overflow = isMinSignedValue() && other.isAllOnes(); return sdiv(other); }
  APInt uadd_ov(APInt other, bool &overflow) { overflow = (*this + other).ult(other); return *this + other; }
  APInt usub_ov(APInt other, bool &overflow) { overflow = ult(other); return *this - other; }
  APInt umul_ov(APInt other, bool &overflow) {
    overflow = !other.isZero() && (*this * other).udiv(other) != *this;
    return *this * other;
  }

  APInt zextOrTrunc(unsigned width) { return APInt(width, getZExtValue()); }
  APInt sextOrTrunc(unsigned width) { return APInt(width, getSExtValue()); }
  APInt trunc(unsigned width) { assert(width <= getBitWidth()); return zextOrTrunc(width); }
  APInt zext(unsigned width) { assert(width >= getBitWidth()); return zextOrTrunc(width); }
  APInt sext(unsigned width) { assert(width >= getBitWidth()); return sextOrTrunc(width); }
  APInt truncUSat(unsigned width) { return isIntN(width) ? trunc(width) : getMaxValue(width); }
  APInt truncSSat(unsigned width) { return isSignedIntN(width) ? trunc(width) : isNegative() ? getSignedMinValue(width) : getSignedMaxValue(width); }
  APInt extractBits(unsigned count, unsigned from) { return lshr(from).trunc(count); }
};
APInt operator+(uint64_t a, APInt b) { return b + a; }
APInt operator-(uint64_t a, APInt b) { return -b + a; }
APInt operator*(uint64_t a, APInt b) { return b * a; }

namespace APIntOps {
APInt smin(APInt a, APInt b) { return a.slt(b) ? a : b; }
APInt smax(APInt a, APInt b) { return a.sgt(b) ? a : b; }
APInt umin(APInt a, APInt b) { return a.ult(b) ? a : b; }
APInt umax(APInt a, APInt b) { return a.ugt(b) ? a : b; }
} // namespace APIntOps

struct APSInt {
  APInt __bits;
  bool __is_unsigned;
  APSInt(APInt bits = APInt(), bool isUnsigned = true) : __bits(bits), __is_unsigned(isUnsigned) {}
  APSInt(unsigned width, bool isUnsigned = true) : __bits(width, 0), __is_unsigned(isUnsigned) {}
  static APSInt get(int64_t value) { return APSInt(APInt(64, value), false); }
  static APSInt getUnsigned(uint64_t value) { return APSInt(APInt(64, value), true); }
  operator APInt() { return __bits; }
  APSInt __with(APInt bits) { return APSInt(bits, __is_unsigned); }
  bool isSigned() { return !__is_unsigned; }
  bool isUnsigned() { return __is_unsigned; }
  void setIsSigned(bool isSigned) { __is_unsigned = !isSigned; }
  void setIsUnsigned(bool isUnsigned) { __is_unsigned = isUnsigned; }
  unsigned getBitWidth() { return __bits.getBitWidth(); }
  uint64_t getZExtValue() { return __bits.getZExtValue(); }
  int64_t getSExtValue() { return __bits.getSExtValue(); }
  int64_t getExtValue() { if (__is_unsigned) return getZExtValue(); return getSExtValue(); }
  bool getBoolValue() { return __bits.getBoolValue(); }
  bool isZero() { return __bits.isZero(); }
  bool isOne() { return __bits.isOne(); }
  bool isNegative() { return isSigned() && __bits.isNegative(); }
  APSInt extOrTrunc(unsigned width) { return __with(APInt(width, getExtValue())); }
  APSInt extend(unsigned width) { return extOrTrunc(width); }
  APSInt trunc(unsigned width) { return extOrTrunc(width); }
  APInt abs() { return __bits.abs(); }
  bool operator==(APSInt other) { return __bits == other.__bits; }
  bool operator==(int64_t other) { return getExtValue() == other; }
  bool operator<(APSInt other) { return __is_unsigned ? __bits.ult(other.__bits) : __bits.slt(other.__bits); }
  bool operator>(APSInt other) { return other < *this; }
  bool operator<=(APSInt other) { return !(other < *this); }
  bool operator>=(APSInt other) { return !(*this < other); }
  APSInt operator+(APSInt other) { return __with(__bits + other.__bits); }
  APSInt operator-(APSInt other) { return __with(__bits - other.__bits); }
  APSInt operator*(APSInt other) { return __with(__bits * other.__bits); }
  APSInt operator&(APSInt other) { return __with(__bits & other.__bits); }
  APSInt operator|(APSInt other) { return __with(__bits | other.__bits); }
  APSInt operator^(APSInt other) { return __with(__bits ^ other.__bits); }
  APSInt operator/(APSInt other) { return __with(__is_unsigned ? __bits.udiv(other.__bits) : __bits.sdiv(other.__bits)); }
  APSInt operator%(APSInt other) { return __with(__is_unsigned ? __bits.urem(other.__bits) : __bits.srem(other.__bits)); }
  APSInt operator-() { return __with(-__bits); }
  APSInt operator~() { return __with(~__bits); }
};

template <typename T> using Complex = std::complex<T>;

// The semantics of a float are its type.
using fltSemantics = FloatType;
enum class RoundingMode { TowardZero, NearestTiesToEven, TowardPositive, TowardNegative, NearestTiesToAway };

struct APFloat : __handle {
  enum opStatus { opOK = 0, opInvalidOp = 1, opDivByZero = 2, opOverflow = 4, opUnderflow = 8, opInexact = 16 };
  enum cmpResult { cmpLessThan, cmpEqual, cmpGreaterThan, cmpUnordered };
  using roundingMode = RoundingMode;
  static constexpr RoundingMode rmNearestTiesToEven = RoundingMode::NearestTiesToEven;
  static constexpr RoundingMode rmNearestTiesToAway = RoundingMode::NearestTiesToAway;
  static constexpr RoundingMode rmTowardZero = RoundingMode::TowardZero;
  static constexpr RoundingMode rmTowardPositive = RoundingMode::TowardPositive;
  static constexpr RoundingMode rmTowardNegative = RoundingMode::TowardNegative;
  static FloatType IEEEhalf() { return __type("f16"); }
  static FloatType BFloat() { return __type("bf16"); }
  static FloatType IEEEsingle() { return __type("f32"); }
  static FloatType IEEEdouble() { return __type("f64"); }

  explicit APFloat(float value) { return __float(IEEEsingle(), value); }
  explicit APFloat(double value) { return __float(IEEEdouble(), value); }
  explicit APFloat(FloatType semantics, uint64_t value = 0) { return __float(semantics, value); }
  APFloat(FloatType semantics, APInt bits) { return __float_from_bits(semantics, bits); }
  static APFloat getZero(FloatType semantics, bool isNegative = false) { return __float(semantics, isNegative ? -0.0 : 0.0); }
  static APFloat getOne(FloatType semantics, bool isNegative = false) { return __float(semantics, isNegative ? -1.0 : 1.0); }
  static APFloat getInf(FloatType semantics, bool isNegative = false) { return __float(semantics, (isNegative ? -1.0 : 1.0) / 0.0); }
  static APFloat getNaN(FloatType semantics, bool isNegative = false) { return __float(semantics, copysign(NAN, isNegative ? -1.0 : 1.0)); }
  static APFloat getQNaN(FloatType semantics, bool isNegative = false) { return getNaN(semantics, isNegative); }
  static APFloat getLargest(FloatType semantics, bool isNegative = false) {
    APInt bits = APInt::getSignedMaxValue(semantics.getWidth());
    if (!APFloat(semantics, bits).isFinite()) bits = getInf(semantics).bitcastToAPInt() - 1;
    return isNegative ? -APFloat(semantics, bits) : APFloat(semantics, bits);
  }
  static APFloat getSmallest(FloatType semantics, bool isNegative = false) {
    APFloat smallest(semantics, APInt(semantics.getWidth(), 1));
    return isNegative ? -smallest : smallest;
  }
  static APFloat getSmallestNormalized(FloatType semantics, bool isNegative = false) {
    APFloat smallest(semantics, APInt::getOneBitSet(semantics.getWidth(), semanticsPrecision(semantics) - 1));
    return isNegative ? -smallest : smallest;
  }
  static unsigned semanticsPrecision(FloatType semantics) { return semantics.getFPMantissaWidth(); }
  static unsigned getSizeInBits(FloatType semantics) { return semantics.getWidth(); }

  APFloat __with(double value) { return __float(getSemantics(), value); }
  double __other(APFloat other) {
    if (other.getSemantics() != getSemantics())
      __fault(formatv("combines an `APFloat` of {0} with one of {1}", getSemantics(), other.getSemantics()));
    return other.convertToDouble();
  }
  // Whether a result of `f64` was rounded cannot be told, so it counts as exact.
  opStatus __become(FloatType semantics, double exact, RoundingMode mode) {
    *this = __float(semantics, exact);
    if (isNaN() || convertToDouble() == exact) return opOK;
    if (mode != rmNearestTiesToEven) __unsupported("rounds a float in another mode than to the nearest");
    return opStatus(isInfinity() ? opOverflow | opInexact : opInexact);
  }

  float convertToFloat() { return convertToDouble(); }
  bool isZero() { return convertToDouble() == 0; }
  bool isNonZero() { return !isZero(); }
  bool isNegative() { return signbit(convertToDouble()); }
  bool isPosZero() { return isZero() && !isNegative(); }
  bool isNegZero() { return isZero() && isNegative(); }
  bool isNaN() { return isnan(convertToDouble()); }
  bool isInfinity() { return isinf(convertToDouble()); }
  bool isPosInfinity() { return isInfinity() && !isNegative(); }
  bool isNegInfinity() { return isInfinity() && isNegative(); }
  bool isFinite() { return isfinite(convertToDouble()); }
  bool isFiniteNonZero() { return isFinite() && !isZero(); }
  bool isInteger() { return isFinite() && trunc(convertToDouble()) == convertToDouble(); }
  bool isLargest() { return *this == getLargest(getSemantics(), isNegative()); }
  bool isExactlyValue(double value) { return bitwiseIsEqual(__with(value)); }
  bool bitwiseIsEqual(APFloat other) { return getSemantics() == other.getSemantics() && bitcastToAPInt() == other.bitcastToAPInt(); }
  bool operator==(APFloat other) { return convertToDouble() == __other(other); }
  bool operator<(APFloat other) { return convertToDouble() < __other(other); }
  bool operator<=(APFloat other) { return convertToDouble() <= __other(other); }
  bool operator>(APFloat other) { return other < *this; }
  bool operator>=(APFloat other) { return other <= *this; }
  cmpResult compare(APFloat other) { return *this < other ? cmpLessThan : *this == other ? cmpEqual : *this > other ? cmpGreaterThan : cmpUnordered; }

  APFloat operator+(APFloat other) { return __with(convertToDouble() + __other(other)); }
  APFloat operator-(APFloat other) { return __with(convertToDouble() - __other(other)); }
  APFloat operator*(APFloat other) { return __with(convertToDouble() * __other(other)); }
  APFloat operator/(APFloat other) { return __with(convertToDouble() / __other(other)); }
  APFloat operator-() { return __with(-convertToDouble()); }
  opStatus add(APFloat other, RoundingMode mode) { return __become(getSemantics(), convertToDouble() + __other(other), mode); }
  opStatus subtract(APFloat other, RoundingMode mode) { return __become(getSemantics(), convertToDouble() - __other(other), mode); }
  opStatus multiply(APFloat other, RoundingMode mode) { return __become(getSemantics(), convertToDouble() * __other(other), mode); }
  opStatus divide(APFloat other, RoundingMode mode) { return __become(getSemantics(), convertToDouble() / __other(other), mode); }
  opStatus mod(APFloat other) { return __become(getSemantics(), fmod(convertToDouble(), __other(other)), rmNearestTiesToEven); }
  void changeSign() { *this = -*this; }
  void clearSign() { *this = __with(fabs(convertToDouble())); }
  void copySign(APFloat other) { *this = __with(copysign(convertToDouble(), other.convertToDouble())); }
  opStatus roundToIntegral(RoundingMode mode) {
    double x = convertToDouble();
    double whole[] = {trunc(x), rint(x), ceil(x), floor(x), round(x)};
    *this = __with(whole[int(mode)]);
    return whole[int(mode)] == x ? opOK : opInexact;
  }
  opStatus convert(FloatType semantics, RoundingMode mode, bool *losesInfo) {
    opStatus status = __become(semantics, convertToDouble(), mode);
    *losesInfo = status != opOK;
    return status;
  }
  opStatus convertFromAPInt(APInt value, bool isSigned, RoundingMode mode) { return __become(getSemantics(), value.roundToDouble(isSigned), mode); }
  opStatus convertToInteger(APSInt &result, RoundingMode mode, bool *isExact) {
    APFloat whole = *this;
    opStatus status = whole.roundToIntegral(mode);
    unsigned width = result.getBitWidth();
    double end = exp2(double(width - result.isSigned())), x = whole.convertToDouble();
    if (!(x < end && x >= (result.isSigned() ? -end : 0.0))) {
      APInt most = result.isSigned() ? APInt::getSignedMaxValue(width) : APInt::getMaxValue(width);
      result.__bits = isNaN() ? APInt(width, 0) : x > 0 ? most : ~most;
      status = opInvalidOp;
    } else {
      result.__bits = x < 0 ? APInt(width, int64_t(x)) : APInt(width, uint64_t(x));
    }
    *isExact = status == opOK;
    return status;
  }
};
APFloat abs(APFloat x) { x.clearSign(); return x; }
APFloat neg(APFloat x) { return -x; }
APFloat minnum(APFloat a, APFloat b) { return a.isNaN() || b < a || a == b && b.isNegative() ? b : a; }
APFloat maxnum(APFloat a, APFloat b) { return a.isNaN() || b > a || a == b && a.isNegative() ? b : a; }
APFloat minimum(APFloat a, APFloat b) { return a.isNaN() ? a : b.isNaN() ? b : minnum(a, b); }
APFloat maximum(APFloat a, APFloat b) { return a.isNaN() ? a : b.isNaN() ? b : maxnum(a, b); }
