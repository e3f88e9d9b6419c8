// Watch the type of each new tf.Equal: it is i1 in the
// shape that its operands broadcast to.
!any = tensor<*xi1>
func.func @main(%column: tensor<4x1xf32>, %row: tensor<3xf32>, %scalar: tensor<f32>, %batch: tensor<?x1x?xf32>, %unranked: tensor<*xf32>, %five: tensor<5xf32>)
    -> (!any, !any, !any, !any, !any, !any) {
  %0 = "tf.NotEqual"(%column, %row) {incompatible_shape_error = true} : (tensor<4x1xf32>, tensor<3xf32>) -> !any
  %1 = "tf.NotEqual"(%scalar, %row) {incompatible_shape_error = true} : (tensor<f32>, tensor<3xf32>) -> !any
  %2 = "tf.NotEqual"(%batch, %column) {incompatible_shape_error = true} : (tensor<?x1x?xf32>, tensor<4x1xf32>) -> !any
  %3 = "tf.NotEqual"(%batch, %row) {incompatible_shape_error = true} : (tensor<?x1x?xf32>, tensor<3xf32>) -> !any
  %4 = "tf.NotEqual"(%row, %unranked) {incompatible_shape_error = true} : (tensor<3xf32>, tensor<*xf32>) -> !any
  // Why not here? With sizes 3 and 5 this gives one `true`, and no error.
  %5 = "tf.NotEqual"(%row, %five) {incompatible_shape_error = false} : (tensor<3xf32>, tensor<5xf32>) -> !any
  return %0, %1, %2, %3, %4, %5 : !any, !any, !any, !any, !any, !any
}
