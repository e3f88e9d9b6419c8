// The chain shrinks one link at a time. But its second link
// makes every pixel 0 or 1, and the result no longer does.
func.func @main(%image: tensor<2x8xui8>, %other: tensor<2x8xf16>) -> (tensor<2x8xf32>, tensor<2x8xf64>, tensor<2x8xf32>, tensor<2x8xf64>) {
  %0 = "tf.Cast"(%image) {Truncate = false} : (tensor<2x8xui8>) -> tensor<2x8xi16>
  %1 = "tf.Cast"(%0) {Truncate = false} : (tensor<2x8xi16>) -> tensor<2x8xi1>
  %2 = "tf.Cast"(%1) {Truncate = false} : (tensor<2x8xi1>) -> tensor<2x8xi64>
  %3 = "tf.Cast"(%2) {Truncate = true} : (tensor<2x8xi64>) -> tensor<2x8xf32>
  // Starts at an op.
  %4 = "tf.Relu"(%other) : (tensor<2x8xf16>) -> tensor<2x8xf16>
  %5 = "tf.Cast"(%4) {Truncate = false} : (tensor<2x8xf16>) -> tensor<2x8xf32>
  // Why not here? The chain starts at an op.
  %6 = "tf.Cast"(%5) {Truncate = false} : (tensor<2x8xf32>) -> tensor<2x8xf64>
  // The middle value is needed.
  %7 = "tf.Cast"(%other) {Truncate = false} : (tensor<2x8xf16>) -> tensor<2x8xf32>
  %8 = "tf.Cast"(%7) {Truncate = false} : (tensor<2x8xf32>) -> tensor<2x8xf64>
  return %3, %6, %7, %8 : tensor<2x8xf32>, tensor<2x8xf64>, tensor<2x8xf32>, tensor<2x8xf64>
}
