func.func @absorb(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %or = arith.ori %a, %b : i32
  %0 = arith.andi %a, %or : i32
  %and = arith.andi %a, %b : i32
  %1 = arith.ori %and, %a : i32
  %max = arith.maxsi %a, %b : i32
  %2 = arith.minsi %max, %a : i32
  %3 = arith.minui %max, %a : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
func.func @same(%a: i8, %i: index) -> (i8, i8, index) {
  %0 = arith.maxui %a, %a : i8
  %1 = arith.minui %0, %a : i8
  %2 = arith.maxui %i, %i : index
  return %0, %1, %2 : i8, i8, index
}
