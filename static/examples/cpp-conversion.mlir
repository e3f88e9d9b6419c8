// The target has no arithmetic on f16, so that is done in f32.
func.func @axpy(%a: f16, %x: f16, %y: f16, %z: f32) -> (f16, f32) {
  %0 = arith.mulf %a, %x : f16
  %1 = arith.negf %y : f16
  // Why not here? Select the op below to find out.
  %2 = arith.mulf %z, %z : f32
  %3 = arith.mulf %0, %1 : f16
  return %3, %2 : f16, f32
}
