func.func @powers(%x: i32, %v: vector<4xi16>) -> (i32, i32, i32, vector<4xi16>) {
  %c8 = arith.constant 8 : i32
  %c6 = arith.constant 6 : i32
  %min = arith.constant -2147483648 : i32
  %splat = arith.constant dense<16> : vector<4xi16>
  %0 = arith.remui %x, %c8 : i32
  %1 = arith.remui %x, %c6 : i32
  %2 = arith.remui %x, %min : i32
  %3 = arith.remui %v, %splat : vector<4xi16>
  return %0, %1, %2, %3 : i32, i32, i32, vector<4xi16>
}
func.func @through_casts(%x: i8) -> i64 {
  %0 = arith.extui %x : i8 to i16
  %1 = arith.extui %0 {note = "inner"} : i16 to i32
  %2 = arith.extui %1 {note = "outer"} : i32 to i64
  return %2 : i64
}
