func.func @products(%a: i16, %b: i16) -> (i16, i16, i16) {
  %low, %high = arith.mului_extended %a, %b : i16
  %only, %unused = arith.mulsi_extended %a, %b : i16
  return %low, %high, %only : i16, i16, i16
}
func.func @wide(%a: i64, %b: i64) -> (i64, i64) {
  %low, %high = arith.mului_extended %a, %b : i64
  return %low, %high : i64, i64
}
