func.func @f(%x: f32, %y: f32) -> (f32, f32) {
  %0 = math.rsqrt %x : f32
  %1 = math.fma %0, %y, %x : f32
  %2 = math.tanh %1 : f32
  return %1, %2 : f32, f32
}
