// An op that the library must rewrite names its pattern. The others must be left alone.
!f = tensor<2x2xf32>
!i = tensor<2x2xi32>
!b = tensor<2x2xi1>
!q = tensor<2x!quant.uniform<i8:f32, 0.5:-10>>
func.func @main(%x: !f, %y: !f, %n: !i, %p: !b, %row: tensor<2xf32>, %s: tensor<f32>) {
  %c = stablehlo.constant dense<3.0> : tensor<f32>
  %list = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %one = stablehlo.constant dense<1.0> : !f
  %pz = stablehlo.constant dense<0.0> : !f
  %low = stablehlo.constant dense<0xFF800000> : !f
  %zero = stablehlo.constant dense<0> : !i
  %true = stablehlo.constant dense<true> : !b
  %false = stablehlo.constant dense<false> : !b
  %wide = stablehlo.broadcast_in_dim %row, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
  %spread = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2xf32>
  %flat = stablehlo.reshape %x : (!f) -> tensor<4xf32>
  %turned = stablehlo.transpose %x, dims = [1, 0] : (!f) -> !f
  %neg = stablehlo.negate %y : !f
  %q = "test.make"() : () -> !q
  %five = "stablehlo.constant"() <{value = dense<0> : tensor<2xi8>}> : () -> !q
  %plusFive = stablehlo.add %q, %five : !q
  %sharded = stablehlo.multiply %x, %one {mhlo.sharding = "{replicated}"} : !f
  "test.keep"(%plusFive, %sharded) : (!q, !f) -> ()
  %1 = stablehlo.broadcast_in_dim %x, dims = [0, 1] : (!f) -> !f // DropBroadcast
  %2 = stablehlo.broadcast_in_dim %x, dims = [1, 0] : (!f) -> !f
  %3 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<f32>) -> !f // BroadcastSplat
  %4 = stablehlo.broadcast_in_dim %list, dims = [1] : (tensor<2xf32>) -> !f
  %5 = stablehlo.broadcast_in_dim %wide, dims = [0, 1] : (tensor<1x2xf32>) -> !f // MergeBroadcasts
  %6 = stablehlo.broadcast_in_dim %wide, dims = [1, 0] : (tensor<1x2xf32>) -> !f
  %7 = stablehlo.broadcast_in_dim %spread, dims = [1] : (tensor<2xf32>) -> !f // MergeScalarBroadcasts
  %8 = stablehlo.convert %x : !f // DropConvert
  %9 = stablehlo.convert %x : (!f) -> !i
  %10 = stablehlo.reshape %x : (!f) -> !f // DropReshape
  %11 = stablehlo.reshape %flat : (tensor<4xf32>) -> tensor<4x1xf32> // MergeReshapes
  %12 = stablehlo.transpose %x, dims = [0, 1] : (!f) -> !f // DropTranspose
  %13 = stablehlo.transpose %turned, dims = [1, 0] : (!f) -> !f // MergeTransposes
  %14 = stablehlo.maximum %low, %x : !f // MaximumWithNegativeInfinity
  %15 = stablehlo.maximum %pz, %x : !f
  %16 = stablehlo.multiply %x, %one : !f // MultiplyByOne
  %17 = stablehlo.multiply %one, %x : !f // OneTimes
  %18 = stablehlo.multiply %x, %pz : !f
  %19 = stablehlo.divide %x, %one : !f // DivideByOne
  %20 = stablehlo.divide %one, %x : !f
  %21 = stablehlo.add %n, %zero : !i // AddZero
  %22 = stablehlo.add %x, %pz : !f
  %23 = stablehlo.add %x, %neg : !f // AddNegated
  %24 = stablehlo.negate %neg : !f // NegateTwice
  %25 = stablehlo.select %p, %x, %x : !b, !f // SelectSame
  %26 = stablehlo.select %true, %x, %y : !b, !f // SelectTrue
  %27 = stablehlo.select %false, %x, %y : !b, !f // SelectFalse
  "test.keep"(%1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27)
      : (!f, !f, !f, !f, !f, !f, !f, !f, !i, !f, tensor<4x1xf32>, !f, !f, !f, !f, !f, !f, !f, !f, !f, !i, !f, !f, !f, !f, !f, !f) -> ()
  return
}
