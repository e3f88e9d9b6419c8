// [-7, 7]; 2 => [-4, 3]; [1, 1]; [-1, 1]
!v = tensor<2xi32>
func.func @division(%a: !v, %b: tensor<i32>) -> (!v, !v, !v) {
  %0 = "tf.FloorDiv"(%a, %b) : (!v, tensor<i32>) -> !v
  %1 = "tf.FloorMod"(%a, %b) : (!v, tensor<i32>) -> !v
  %2 = "tf.Mod"(%a, %b) : (!v, tensor<i32>) -> !v
  return %0, %1, %2 : !v, !v, !v
}
// -----
// m[-1, None, ::-1], a reshape to [-1], a sum that keeps its dimension, a gather of columns, and a reflection.
// [[1, 2, 3], [4, 5, 6]] => [[6, 5, 4]]; [1, 2, 3, 4, 5, 6]; [[6], [15]]; [[1, 1, 1], [4, 4, 4]]; [[3, 2, 1, 2, 3, 2], [6, 5, 4, 5, 6, 5]]
!m = tensor<2x3xi32>
!any = tensor<*xi32>
!v = tensor<3xi32>
func.func @shapes(%m: !m) -> (!any, !any, !any, !any, !any) {
  %begin = "tf.Const"() {value = dense<[-1, 0, 0]> : !v} : () -> !v
  %zeros = "tf.Const"() {value = dense<0> : !v} : () -> !v
  %steps = "tf.Const"() {value = dense<[1, 1, -1]> : !v} : () -> !v
  %last = "tf.Const"() {value = dense<-1> : tensor<1xi32>} : () -> tensor<1xi32>
  %edges = "tf.Const"() {value = dense<[[0, 0], [2, 1]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.StridedSlice"(%m, %begin, %zeros, %steps) {shrink_axis_mask = 1 : i64, new_axis_mask = 2 : i64, begin_mask = 4 : i64, end_mask = 4 : i64} : (!m, !v, !v, !v) -> !any
  %1 = "tf.Reshape"(%m, %last) : (!m, tensor<1xi32>) -> !any
  %2 = "tf.Sum"(%m, %last) {keep_dims = true} : (!m, tensor<1xi32>) -> !any
  %3 = "tf.GatherV2"(%m, %zeros, %last) : (!m, !v, tensor<1xi32>) -> !any
  %4 = "tf.MirrorPad"(%m, %edges) {mode = "REFLECT"} : (!m, tensor<2x2xi32>) -> !any
  return %0, %1, %2, %3, %4 : !any, !any, !any, !any, !any
}
// -----
// `SAME` pads at the end first, and an average leaves the padding out.
// 1 2 3; 1 10 => [[[[21.0], [32.0], [3.0]]]]; [[[[6.0], [6.0], [2.0]]]]; [[[[1.5], [3.0]]]]
!x = tensor<1x1x3x1xf32>
!w = tensor<1x2x1x1xf32>
func.func @windows(%x: !x, %w: !w) -> (!x, !x, tensor<1x1x2x1xf32>) {
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!x, !w) -> !x
  %order = arith.constant dense<[3, 0, 1, 2]> : tensor<4xi32>
  %filter = "tfl.transpose"(%w, %order) : (!w, tensor<4xi32>) -> tensor<1x1x2x1xf32>
  %bias = arith.constant dense<-1.0> : tensor<1xf32>
  %1 = "tfl.conv_2d"(%x, %filter, %bias) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "RELU6", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32} : (!x, tensor<1x1x2x1xf32>, tensor<1xf32>) -> !x
  %2 = "tf.AvgPool"(%x) {ksize = [1, 1, 2, 1], padding = "SAME", strides = [1, 1, 2, 1]} : (!x) -> tensor<1x1x2x1xf32>
  return %0, %1, %2 : !x, !x, tensor<1x1x2x1xf32>
}
// -----
// [[1, 2], [3, 4]] => [[10.0, 14.0], [14.0, 20.0]]; [[5.0, 11.0], [11.0, 25.0]]; [[0.26894143, 0.7310586], [0.26894143, 0.7310586]]
!m = tensor<2x2xf32>
func.func @layers(%m: !m) -> (!m, !m, !m) {
  %0 = "tf.MatMul"(%m, %m) {transpose_a = true, transpose_b = false} : (!m, !m) -> !m
  %none = "tfl.no_value"() {value} : () -> none
  %1 = "tfl.fully_connected"(%m, %m, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!m, !m, none) -> !m
  %2 = "tfl.softmax"(%m) {beta = 1.0 : f32} : (!m) -> !m
  return %0, %1, %2 : !m, !m, !m
}
// -----
// TFLite rounds a tie away from zero, and pads with the number 0.
// [0.25, -0.25] => [4, 2]; [3, 4, 2]
!q = !quant.uniform<i8:f32, 0.5:3>
func.func @quantized(%x: tensor<2xf32>) -> (tensor<2x!q>, tensor<3x!q>) {
  %0 = "tfl.quantize"(%x) {qtype = tensor<2x!q>} : (tensor<2xf32>) -> tensor<2x!q>
  %edges = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %1 = "tfl.pad"(%0, %edges) : (tensor<2x!q>, tensor<1x2xi32>) -> tensor<3x!q>
  return %0, %1 : tensor<2x!q>, tensor<3x!q>
}
// -----
// [[0, 3], [-1, 0]] => [[0, 1], [1, 0]]
func.func @where(%m: tensor<2x2xi32>) -> tensor<?x2xi64> {
  %0 = "tf.Where"(%m) : (tensor<2x2xi32>) -> tensor<?x2xi64>
  return %0 : tensor<?x2xi64>
}
