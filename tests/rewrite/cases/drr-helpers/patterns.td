include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

def IsPowerOfTwo : Constraint<CPred<"numberIn($0).isPowerOf2()">>;
def Mask : NativeCodeCall<"buildMask($_builder, $_loc, $0, $1.getType())">;
def Remainder : Pat<
  (Arith_RemUIOp $x, (Arith_ConstantOp $divisor)),
  (Arith_AndIOp $x, (Mask $divisor, $x)),
  [(IsPowerOfTwo $divisor)]>;

def Widened : NativeCodeCall<"matchWidened($_self, $0)">;
def CopyNote : NativeCodeCallVoid<"copyNote($0, $1)">;
def WidenOnce : Pattern<
  (Arith_ExtUIOp:$old (Widened AnyType:$narrow)),
  [(Arith_ExtUIOp:$fresh $narrow)],
  [],
  [(CopyNote $old, $fresh)]>;
