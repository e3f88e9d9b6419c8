func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
  %0 = scf.if %c -> i32 {
    %1 = arith.subi %a, %b : i32
    %2 = arith.divsi %1, %b : i32
    scf.yield %2 : i32
  } else {
    %1 = arith.subi %b, %a : i32
    scf.yield %1 : i32
  }
  %3 = arith.addi %0, %b : i32
  return %3 : i32
}
