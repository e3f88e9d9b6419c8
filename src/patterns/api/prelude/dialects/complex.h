namespace complex {
struct NumberAttr : TypedAttr {
  static bool classof(Attribute attr) { return __text(attr).starts_with("#complex.number"); }
  static NumberAttr get(ComplexType type, double real, double imaginary) {
    auto part = [&](double value) { return __text(FloatAttr::get(type.getElementType(), value)).split(" ").first; };
    return __attribute(formatv("#complex.number<:{0} {1}, {2}> : {3}", type.getElementType(), part(real), part(imaginary), type));
  }
  APFloat __part(StringRef text) { return cast<FloatAttr>(__attribute(text + " : " + __text(cast<ComplexType>(getType()).getElementType()))).getValue(); }
  APFloat getReal() { return __part(__text(*this).split(" ").second.split(",").first); }
  APFloat getImag() { return __part(__text(*this).split(",").second.split(">").first); }
  std::complex<APFloat> getValue() { return {getReal(), getImag()}; }
};
} // namespace complex
