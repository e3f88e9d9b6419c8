"builtin.module"() ({
  "func.func"() <{function_type = (i16, i16) -> (i16, i16, i16), sym_name = "products"}> ({
  ^bb0(%arg2: i16, %arg3: i16):
    %1 = "arith.extui"(%arg2) : (i16) -> i32
    %2 = "arith.extui"(%arg3) : (i16) -> i32
    %3 = "arith.muli"(%1, %2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %4 = "arith.trunci"(%3) <{overflowFlags = #arith.overflow<none>}> : (i32) -> i16
    %5 = "arith.constant"() <{value = 16 : i32}> : () -> i32
    %6 = "arith.shrui"(%3, %5) : (i32, i32) -> i32
    %7 = "arith.trunci"(%6) <{overflowFlags = #arith.overflow<none>}> : (i32) -> i16
    %8 = "arith.muli"(%arg2, %arg3) <{overflowFlags = #arith.overflow<none>}> : (i16, i16) -> i16
    "func.return"(%4, %7, %8) : (i16, i16, i16) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i64, i64) -> (i64, i64), sym_name = "wide"}> ({
  ^bb0(%arg0: i64, %arg1: i64):
    %0:2 = "arith.mului_extended"(%arg0, %arg1) : (i64, i64) -> (i64, i64)
    "func.return"(%0#0, %0#1) : (i64, i64) -> ()
  }) : () -> ()
}) : () -> ()
