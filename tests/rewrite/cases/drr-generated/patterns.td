include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

class Absorbs<Op outer, Op inner> : Pat<(outer (either (inner $x, $_), $y)), (replaceWithValue $x),
  [(Constraint<CPred<"$0 == $1">> $x, $y)]>;

multiclass Lattice<Op meet, Op join> {
  def Meet : Absorbs<meet, join>;
  def Join : Absorbs<join, meet>;
}
defm Bits : Lattice<Arith_AndIOp, Arith_OrIOp>;
defm Signed : Lattice<Arith_MinSIOp, Arith_MaxSIOp>;

foreach op = [Arith_MinUIOp, Arith_MaxUIOp] in
  def : Pat<(op AnySignlessInteger:$x, $x), (replaceWithValue $x), [], [], (addBenefit 5)>;
