// DivideToShift looks right. Press Step: each step
// is run on inputs, and one shows a difference.
func.func @quarters(%a: i32, %b: i32) -> (i32, i32, i32) {
  %c4 = arith.constant 4 : i32
  %c6 = arith.constant 6 : i32
  %gap = arith.subi %a, %b : i32
  %signed = arith.divsi %gap, %c4 : i32
  %unsigned = arith.divui %a, %c4 : i32
  // Why not here? 6 is no power of two.
  %sixth = arith.divsi %b, %c6 : i32
  return %signed, %unsigned, %sixth : i32, i32, i32
}
