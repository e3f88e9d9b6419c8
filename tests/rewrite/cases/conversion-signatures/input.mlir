func.func private @area(%w: f64, %h: f64) -> f64 {
  %0 = arith.mulf %w, %h : f64
  return %0 : f64
}
func.func @main(%x: f64, %n: i32) -> (f64, i32) {
  %half = arith.constant 0.5 : f64
  %0 = call @area(%x, %half) : (f64, f64) -> f64
  %1 = "test.opaque"(%0) : (f64) -> f64
  %2 = arith.addf %1, %x : f64
  return %2, %n : f64, i32
}
