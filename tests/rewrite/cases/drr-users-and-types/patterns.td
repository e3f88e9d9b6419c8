include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

class UsersAre<string op> : Constraint<CPred<
  "llvm::all_of($0.getUsers(), [](Operation *user) { return llvm::isa<" # op # ">(user); })">>;
def IsZero : Constraint<CPred<"matchPattern($0, m_Zero())">>;
def IsEquality : Constraint<Or<[
  CPred<"$0.getValue() == arith::CmpIPredicate::eq">,
  CPred<"$0.getValue() == arith::CmpIPredicate::ne">]>>;

def CompareOperands : Pat<
  (Arith_CmpIOp $predicate, (Arith_SubIOp:$difference $a, $b, $_), $zero),
  (Arith_CmpIOp $predicate, $a, $b),
  [(IsZero $zero), (IsEquality $predicate), (UsersAre<"arith::CmpIOp"> $difference)]>;

def MaximumOfOneMatrix : Pat<(Arith_MaximumFOp 2DTensorOf<[F32]>:$x, $x, $_), (replaceWithValue $x)>;
