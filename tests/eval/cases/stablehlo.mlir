// [7, -7]; [0, 9] => [poison, 0]; [7, 0]
func.func @integers(%a: tensor<2xi8>, %b: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %0 = stablehlo.divide %a, %b : tensor<2xi8>
  %1 = stablehlo.shift_left %a, %b : tensor<2xi8>
  return %0, %1 : tensor<2xi8>, tensor<2xi8>
}
// -----
// [1, 2]; [1, 2, 3] => Undefined: stablehlo.add has operands of different shapes
func.func @shapes(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %0 = stablehlo.add %a, %b : tensor<?xi8>
  return %0 : tensor<?xi8>
}
// -----
// [[1, 2, 3], [4, 5, 6]]; [10, 20] => [[11, 12, 13], [24, 25, 26]]; [[1, 4], [2, 5], [3, 6]]; [6, 15]; [[3, 0, 0], [0, 0, 0], [6, 0, 0]]
func.func @moves(%m: tensor<2x3xi32>, %v: tensor<2xi32>) -> (tensor<2x3xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<3x3xi32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0 = chlo.broadcast_add %m, %v {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2x3xi32>
  %1 = stablehlo.transpose %m, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %2 = stablehlo.reduce(%m init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  %3 = stablehlo.pad %m, %zero, low = [0, -2], high = [0, 2], interior = [1, 0] : (tensor<2x3xi32>, tensor<i32>) -> tensor<3x3xi32>
  return %0, %1, %2, %3 : tensor<2x3xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<3x3xi32>
}
// -----
// [[1, 2], [3, 4], [5, 6]]; [[2], [9], [2]] => [[5, 6], [5, 6], [5, 6]]; [[1, 2], [3, 4], [15, 18]]
!m = tensor<3x2xi32>
func.func @indexing(%m: !m, %at: tensor<3x1xi32>) -> (!m, !m) {
  %0 = "stablehlo.gather"(%m, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}> : (!m, tensor<3x1xi32>) -> !m
  %1 = "stablehlo.scatter"(%m, %at, %0) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (!m, tensor<3x1xi32>, !m) -> !m
  return %0, %1 : !m, !m
}
// -----
// [[[1, 2, 3], [4, 5, 6]]]; [[[1, 10]], [[100, 1000]]] => [[[10.0, 21.0, 32.0], [4000.0, 5400.0, 6500.0]]]
func.func @grouped(%x: tensor<1x2x3xf32>, %w: tensor<2x1x2xf32>) -> tensor<1x2x3xf32> {
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {pad = [[1, 0]]}
      {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x2x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x3xf32>
  return %0 : tensor<1x2x3xf32>
}
// -----
// [[4, 2], [2, 10]] => [[2.0, 0.0], [1.0, 3.0]]; [[(6.0, 0.0), (2.0, 0.0)], [(12.0, 0.0), (-8.0, 0.0)]]; [6.0, 12.0]
!m = tensor<2x2xf32>
func.func @algebra(%m: !m) -> (!m, tensor<2x2xcomplex<f32>>, tensor<2xf32>) {
  %0 = stablehlo.cholesky %m, lower = true : !m
  %1 = stablehlo.fft %m, type = RFFT, length = [2] : (!m) -> tensor<2x2xcomplex<f32>>
  %2 = "stablehlo.unary_einsum"(%m) {einsum_config = "ab->b"} : (!m) -> tensor<2xf32>
  return %0, %1, %2 : !m, tensor<2x2xcomplex<f32>>, tensor<2xf32>
}
// -----
// [[1, 10], [3, 30]]; [1, 2]; [0, 5] => [[-1.0, 3.0], [1.0, 7.0]]; [2.0, 20.0]; [1.0, 100.0]
!m = tensor<2x2xf32>
!v = tensor<2xf32>
func.func @normalized(%m: !m, %scale: !v, %offset: !v) -> (!m, !v, !v) {
  %0:3 = "stablehlo.batch_norm_training"(%m, %scale, %offset) {epsilon = 0.0 : f32, feature_index = 1 : i64} : (!m, !v, !v) -> (!m, !v, !v)
  return %0#0, %0#1, %0#2 : !m, !v, !v
}
// -----
// [1.2, 100, -100] => [-8, 127, -100]; [-6, 127, -100]; [2.0, 68.5, -45.0]
!q = tensor<3x!quant.uniform<i8<-100:127>:f32, 0.5:-10>>
func.func @quantized(%x: tensor<3xf32>) -> (!q, !q, tensor<3xf32>) {
  %0 = stablehlo.uniform_quantize %x : (tensor<3xf32>) -> !q
  %1 = stablehlo.add %0, %0 : !q
  %2 = stablehlo.uniform_dequantize %1 : (!q) -> tensor<3xf32>
  return %0, %1, %2 : !q, !q, tensor<3xf32>
}
// -----
// 1.00001 => 1.00001
// 1.1 => Assertion: check.expect_almost_eq_const fails: element 0 is 1.1, and 1.0 is expected
func.func @checked(%x: tensor<f32>) -> tensor<f32> {
  check.expect_almost_eq_const %x, dense<1.0> : tensor<f32>
  return %x : tensor<f32>
}
