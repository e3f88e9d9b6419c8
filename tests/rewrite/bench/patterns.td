// The patterns of patterns.pdll, for what `generate --upstream` prints.
include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/Math/IR/MathOps.td"

def IsZero : Constraint<CPred<"cast<IntegerAttr>($0).getValue().isZero()">>;
def IsPowerOfTwo : Constraint<CPred<"cast<IntegerAttr>($0).getValue().isPowerOf2()">>;
def HasOneUse : Constraint<CPred<"$0.hasOneUse()">>;
def Log2 : NativeCodeCall<"$_builder.getIntegerAttr($0.getType(), cast<IntegerAttr>($0).getValue().logBase2())">;
def Sum : NativeCodeCall<
  "$_builder.getIntegerAttr($0.getType(), cast<IntegerAttr>($0).getValue() + cast<IntegerAttr>($1).getValue())">;

def AddZero : Pat<(Arith_AddIOp $x, (Arith_ConstantOp $c), $_), (replaceWithValue $x), [(IsZero $c)], [], (addBenefit 5)>;

def MultiplyToShift : Pat<
  (Arith_MulIOp $x, (Arith_ConstantOp $c), $flags),
  (Arith_ShLIOp $x, (Arith_ConstantOp (Log2 $c)), $flags),
  [(IsPowerOfTwo $c)]>;

def JoinConstants : Pat<
  (Arith_AddIOp (Arith_AddIOp $x, (Arith_ConstantOp $a), $_), (Arith_ConstantOp $b), $flags),
  (Arith_AddIOp $x, (Arith_ConstantOp (Sum $a, $b)), $flags)>;

def XorTwice : Pat<(Arith_XOrIOp (Arith_XOrIOp $x, $key), $key), (replaceWithValue $x)>;

def AbsTwice : Pat<(Math_AbsIOp (Math_AbsIOp:$inner $_)), (replaceWithValue $inner), [(HasOneUse $inner)]>;
