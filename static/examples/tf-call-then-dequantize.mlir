// Watch the callee change, but only where the result goes
// straight to a dequantize.
!q = tensor<1x4x!quant.uniform<i8:f32, 5.000000e-01:-1>>
// The composite function only calls the quantized one, so both give the same.
func.func private @composite_matmul_fn(%x: !q, %w: tensor<4x4xi8>) -> !q {
  %0 = "func.call"(%x, %w) {callee = @quantized_matmul_fn} : (!q, tensor<4x4xi8>) -> !q
  return %0 : !q
}
func.func private @quantized_matmul_fn(!q, tensor<4x4xi8>) -> !q
func.func private @composite_gather_fn(!q, tensor<4x4xi8>) -> !q

func.func @main(%x: !q, %w: tensor<4x4xi8>) -> (tensor<1x4xf32>, !q, tensor<1x4xf32>, tensor<1x4xf32>, tensor<1x4xf32>) {
  // One user of two dequantizes: rewritten.
  %0 = "func.call"(%x, %w) {callee = @composite_matmul_fn} : (!q, tensor<4x4xi8>) -> !q
  %1 = "tfl.dequantize"(%0) : (!q) -> tensor<1x4xf32>
  // Why not here? The dequantize is one op too far away.
  %2 = "func.call"(%0, %w) {callee = @composite_matmul_fn} : (!q, tensor<4x4xi8>) -> !q
  %3 = "tfl.relu"(%2) : (!q) -> !q
  %4 = "tfl.dequantize"(%3) : (!q) -> tensor<1x4xf32>
  // Another callee.
  %5 = "func.call"(%x, %w) {callee = @composite_gather_fn} : (!q, tensor<4x4xi8>) -> !q
  %6 = "tfl.dequantize"(%5) : (!q) -> tensor<1x4xf32>
  // The only user dequantizes: rewritten.
  %7 = "func.call"(%5, %w) {callee = @composite_matmul_fn} : (!q, tensor<4x4xi8>) -> !q
  %8 = "tfl.dequantize"(%7) : (!q) -> tensor<1x4xf32>
  return %1, %2, %4, %6, %8 : tensor<1x4xf32>, !q, tensor<1x4xf32>, tensor<1x4xf32>, tensor<1x4xf32>
}
