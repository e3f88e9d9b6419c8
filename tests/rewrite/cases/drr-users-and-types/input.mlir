func.func @only_compared(%a: i32, %b: i32) -> (i1, i1) {
  %zero = arith.constant 0 : i32
  %d = arith.subi %a, %b : i32
  %eq = arith.cmpi eq, %d, %zero : i32
  %ne = arith.cmpi ne, %d, %zero : i32
  return %eq, %ne : i1, i1
}
func.func @also_returned(%a: i32, %b: i32) -> (i1, i32) {
  %zero = arith.constant 0 : i32
  %d = arith.subi %a, %b : i32
  %eq = arith.cmpi eq, %d, %zero : i32
  return %eq, %d : i1, i32
}
func.func @ordered(%a: i32, %b: i32) -> i1 {
  %zero = arith.constant 0 : i32
  %d = arith.subi %a, %b : i32
  %lt = arith.cmpi slt, %d, %zero : i32
  return %lt : i1
}
func.func @ranks(%m: tensor<2x3xf32>, %v: tensor<3xf32>, %h: tensor<2x3xf16>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<2x3xf16>) {
  %0 = arith.maximumf %m, %m : tensor<2x3xf32>
  %1 = arith.maximumf %v, %v : tensor<3xf32>
  %2 = arith.maximumf %h, %h : tensor<2x3xf16>
  return %0, %1, %2 : tensor<2x3xf32>, tensor<3xf32>, tensor<2x3xf16>
}
