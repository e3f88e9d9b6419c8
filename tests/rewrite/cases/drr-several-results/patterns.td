include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

def NoFlags : NativeCodeCall<"arith::IntegerOverflowFlagsAttr::get($_builder.getContext(), arith::IntegerOverflowFlags::none)">;
def Unused : Constraint<CPred<"$0.use_empty()">>;
def Doubled : NativeCodeCall<"$_builder.getIntegerType(2 * $0.getType().getIntOrFloatBitWidth())">;
def Width : NativeCodeCall<"$_builder.getIntegerAttr($_builder.getI32Type(), $0.getType().getIntOrFloatBitWidth())">;

def OnlyLow : Pattern<
  (Arith_MulSIExtendedOp:$product $a, $b),
  [(Arith_MulIOp $a, $b, (NoFlags)), (replaceWithValue $a)],
  [(Unused $product__1)]>;

def InWideType : Pattern<
  (Arith_MulUIExtendedOp I16:$a, $b),
  [(Arith_MulIOp:$wide
     (Arith_ExtUIOp $a, (returnType (Doubled $a))),
     (Arith_ExtUIOp $b, (returnType "$_builder.getI32Type()")),
     (NoFlags)),
   (Arith_TruncIOp $wide, (NoFlags)),
   (Arith_TruncIOp (Arith_ShRUIOp $wide, (Arith_ConstantOp (Width $a)), ConstantAttr<UnitAttr, "false">), (NoFlags))]>;
