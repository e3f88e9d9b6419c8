"builtin.module"() ({
  "func.func"() <{function_type = (i32, i32) -> (i32, i32, i32, i32), sym_name = "absorb"}> ({
  ^bb0(%arg2: i32, %arg3: i32):
    %1 = "arith.maxsi"(%arg2, %arg3) : (i32, i32) -> i32
    %2 = "arith.minui"(%1, %arg2) : (i32, i32) -> i32
    "func.return"(%arg2, %arg2, %arg2, %2) : (i32, i32, i32, i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i8, index) -> (i8, i8, index), sym_name = "same"}> ({
  ^bb0(%arg0: i8, %arg1: index):
    %0 = "arith.maxui"(%arg1, %arg1) : (index, index) -> index
    "func.return"(%arg0, %arg0, %0) : (i8, i8, index) -> ()
  }) : () -> ()
}) : () -> ()
