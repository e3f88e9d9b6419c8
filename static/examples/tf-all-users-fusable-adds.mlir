// Watch the first two adds do without their broadcast, and
// then fuse into their fully_connected.
!t = tensor<2x4xf32>
func.func @main(%x: tensor<2x8xf32>, %w: tensor<4x8xf32>, %b: tensor<4xf32>, %y: !t) -> (!t, !t, !t, !t, !t, !t) {
  %none = "tfl.no_value"() {value} : () -> none
  %shape = arith.constant dense<[2, 4]> : tensor<2xi32>

  // Both users can fuse.
  %b0 = "tfl.broadcast_to"(%b, %shape) : (tensor<4xf32>, tensor<2xi32>) -> !t
  %f0 = "tfl.fully_connected"(%x, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x8xf32>, tensor<4x8xf32>, none) -> !t
  %0 = "tfl.add"(%f0, %b0) {fused_activation_function = "RELU"} : (!t, !t) -> !t
  %f1 = "tfl.fully_connected"(%x, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x8xf32>, tensor<4x8xf32>, none) -> !t
  %1 = "tfl.add"(%f1, %b0) {fused_activation_function = "NONE"} : (!t, !t) -> !t

  %b1 = "tfl.broadcast_to"(%b, %shape) : (tensor<4xf32>, tensor<2xi32>) -> !t
  %f2 = "tfl.fully_connected"(%x, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x8xf32>, tensor<4x8xf32>, none) -> !t
  // Why not here? The next add takes its operand 0 from a function argument.
  %2 = "tfl.add"(%f2, %b1) {fused_activation_function = "NONE"} : (!t, !t) -> !t
  %3 = "tfl.add"(%y, %b1) {fused_activation_function = "NONE"} : (!t, !t) -> !t

  // The user is not an add.
  %b2 = "tfl.broadcast_to"(%b, %shape) : (tensor<4xf32>, tensor<2xi32>) -> !t
  %f3 = "tfl.fully_connected"(%x, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x8xf32>, tensor<4x8xf32>, none) -> !t
  %4 = "tfl.mul"(%f3, %b2) {fused_activation_function = "NONE"} : (!t, !t) -> !t

  // The fully_connected is operand 1.
  %b3 = "tfl.broadcast_to"(%b, %shape) : (tensor<4xf32>, tensor<2xi32>) -> !t
  %5 = "tfl.add"(%b3, %f3) {fused_activation_function = "NONE"} : (!t, !t) -> !t
  return %0, %1, %2, %3, %4, %5 : !t, !t, !t, !t, !t, !t
}
