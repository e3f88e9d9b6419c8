func.func private @first(%a: i32, %b: i32) -> i32 {
  return %a : i32
}
func.func private @outside(i32) -> i32
func.func @calls(%x: i32, %y: i32) -> (i32, i32) {
  %0 = call @first(%x, %y) : (i32, i32) -> i32
  %1 = call @outside(%0) : (i32) -> i32
  return %0, %1 : i32, i32
}
func.func @constants(%i: index) -> (tensor<2x2xf32>, f32, f32, tensor<3xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = arith.constant dense<[[1.5, -2.0], [0.0, 4.25]]> : tensor<2x2xf32>
  %n = arith.negf %m : tensor<2x2xf32>
  %e = tensor.extract %n[%c1, %c0] : tensor<2x2xf32>
  %f = tensor.extract %n[%i, %c0] : tensor<2x2xf32>
  %a = arith.constant dense<[100, -128, 3]> : tensor<3xi8>
  %b = arith.constant dense<100> : tensor<3xi8>
  %s = arith.addi %a, %b : tensor<3xi8>
  %p = arith.muli %s, %b : tensor<3xi8>
  return %n, %e, %f, %p : tensor<2x2xf32>, f32, f32, tensor<3xi8>
}
