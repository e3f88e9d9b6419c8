//--- patterns.td
include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

def IsPowerOfTwo : Constraint<CPred<"isPowerOfTwo($0)">>;
def OneLess : NativeCodeCall<"oneLess($_builder, $0)">;

def RemainderToMask : Pat<
  (Arith_RemUIOp $x, (Arith_ConstantOp $divisor)),
  (Arith_AndIOp $x, (Arith_ConstantOp (OneLess $divisor))),
  [(IsPowerOfTwo $divisor)]>;
//--- helpers.cc (helpers)
static bool isPowerOfTwo(Attribute attr) {
  auto number = dyn_cast<IntegerAttr>(attr);
  if (!number)
    return false;
  unsigned ones = number.getValue().popcount();
  return ones == 1;
}

static TypedAttr oneLess(Builder &builder, Attribute attr) {
  auto number = cast<IntegerAttr>(attr);
  return builder.getIntegerAttr(number.getType(),
                                number.getValue() - 1);
}
