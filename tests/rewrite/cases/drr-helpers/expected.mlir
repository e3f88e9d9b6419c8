"builtin.module"() ({
  "func.func"() <{function_type = (i32, vector<4xi16>) -> (i32, i32, i32, vector<4xi16>), sym_name = "powers"}> ({
  ^bb0(%arg1: i32, %arg2: vector<4xi16>):
    %1 = "arith.constant"() <{value = 6 : i32}> : () -> i32
    %2 = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %3 = "arith.andi"(%arg1, %2) : (i32, i32) -> i32
    %4 = "arith.remui"(%arg1, %1) : (i32, i32) -> i32
    %5 = "arith.constant"() <{value = 2147483647 : i32}> : () -> i32
    %6 = "arith.andi"(%arg1, %5) : (i32, i32) -> i32
    %7 = "arith.constant"() <{value = dense<15> : vector<4xi16>}> : () -> vector<4xi16>
    %8 = "arith.andi"(%arg2, %7) : (vector<4xi16>, vector<4xi16>) -> vector<4xi16>
    "func.return"(%3, %4, %6, %8) : (i32, i32, i32, vector<4xi16>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i8) -> i64, sym_name = "through_casts"}> ({
  ^bb0(%arg0: i8):
    %0 = "arith.extui"(%arg0) {note = "outer"} : (i8) -> i64
    "func.return"(%0) : (i64) -> ()
  }) : () -> ()
}) : () -> ()
