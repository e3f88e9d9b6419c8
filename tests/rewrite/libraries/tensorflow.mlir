// An op that the library must rewrite names its pattern. The others must be left alone.
!f = tensor<2x2xf32>
!i = tensor<2x2xi32>
!b = tensor<2x2xi1>
!d = tensor<?x?xf32>
!p = tensor<2xi32>
func.func @main(%x: !f, %y: !f, %n: !i, %p: !b, %d: !d, %shape: !p) {
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %ones = "tf.Const"() {value = dense<1.0> : !f} : () -> !f
  %pz = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %same = "tf.Const"() {value = dense<[0, 1]> : !p} : () -> !p
  %swap = "tf.Const"() {value = dense<[1, 0]> : !p} : () -> !p
  %shaped = "tf.Reshape"(%d, %shape) : (!d, !p) -> !d
  %turned = "tf.Transpose"(%x, %swap) : (!f, !p) -> !f
  %neg = "tf.Neg"(%y) : (!f) -> !f
  %relu = "tf.Relu"(%x) : (!f) -> !f
  %not = "tf.LogicalNot"(%p) : (!b) -> !b
  %less = "tf.Less"(%n, %zero) : (!i, tensor<i32>) -> !b
  %below = "tf.Less"(%x, %y) : (!f, !f) -> !b
  %1 = "tf.Identity"(%x) {device = ""} : (!f) -> !f // DropIdentity
  %2 = "tf.Identity"(%x) : (!f) -> !f // DropIdentity
  %3 = "tf.Identity"(%x) {device = "GPU:0"} : (!f) -> !f
  %4 = "tf.Cast"(%x) : (!f) -> !f // DropCast
  %5 = "tf.Reshape"(%x, %shape) : (!f, !p) -> !f // DropReshape
  %6 = "tf.Reshape"(%shaped, %shape) : (!d, !p) -> !f // MergeReshapes
  %7 = "tf.Transpose"(%x, %same) : (!f, !p) -> !f // DropTranspose
  %8 = "tf.Transpose"(%turned, %swap) : (!f, !p) -> !f // MergeTransposes
  %9 = "tf.Mul"(%d, %one) : (!d, tensor<f32>) -> !d // MultiplyByOne
  %10 = "tf.Mul"(%d, %ones) : (!d, !f) -> !d
  %11 = "tf.Mul"(%x, %x) : (!f, !f) -> !f // MultiplySelf
  %12 = "tf.AddV2"(%n, %zero) : (!i, tensor<i32>) -> !i // AddZero
  %13 = "tf.AddV2"(%x, %pz) : (!f, tensor<f32>) -> !f
  %14 = "tf.AddV2"(%x, %neg) : (!f, !f) -> !f // AddNegated
  %15 = "tf.Sub"(%x, %neg) : (!f, !f) -> !f // SubtractNegated
  %16 = "tf.Neg"(%neg) : (!f) -> !f // NegateTwice
  %17 = "tf.Relu"(%relu) : (!f) -> !f // ReluTwice
  %18 = "tf.MatMul"(%turned, %y) {transpose_a = false, transpose_b = true} : (!f, !f) -> !f // TransposeIntoMatMul
  %19 = "tf.MatMul"(%turned, %y) {transpose_a = true, transpose_b = true} : (!f, !f) -> !f
  %20 = "tf.LogicalNot"(%not) : (!b) -> !b // NotTwice
  %21 = "tf.LogicalNot"(%less) : (!b) -> !b // NotLess
  %22 = "tf.LogicalNot"(%below) : (!b) -> !b
  %sharded = "tf.Identity"(%x) {_XlaSharding = "\08", device = ""} : (!f) -> !f
  %placed = "tf.Mul"(%x, %x) {device = "/device:GPU:1"} : (!f, !f) -> !f
  %many = "tf.Const"() {value = dense<1.0> : !f} : () -> !d
  %stretched = "tf.Mul"(%d, %many) : (!d, !d) -> !d
  "test.keep"(%sharded, %placed, %stretched) : (!f, !f, !d) -> ()
  "test.keep"(%1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22)
      : (!f, !f, !f, !f, !f, !f, !f, !f, !d, !d, !f, !i, !f, !f, !f, !f, !f, !f, !f, !b, !b, !b) -> ()
  return
}
