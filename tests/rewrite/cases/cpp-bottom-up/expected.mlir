"builtin.module"() ({
  "func.func"() <{function_type = (i1, i32, i32) -> i32, sym_name = "f"}> ({
  ^bb0(%arg0: i1, %arg1: i32, %arg2: i32):
    %0 = "scf.if"(%arg0) ({
      %3 = "arith.subi"(%arg1, %arg2) <{overflowFlags = #arith.overflow<none>}> {test.by = "any", test.turn = 8 : i32} : (i32, i32) -> i32
      %4 = "arith.divsi"(%3, %arg2) {test.by = "any", test.turn = 5 : i32} : (i32, i32) -> i32
      "scf.yield"(%4) {test.by = "any", test.turn = 4 : i32} : (i32) -> ()
    }, {
      %2 = "arith.subi"(%arg2, %arg1) <{overflowFlags = #arith.overflow<none>}> {test.by = "any", test.turn = 3 : i32} : (i32, i32) -> i32
      "scf.yield"(%2) {test.by = "any", test.turn = 2 : i32} : (i32) -> ()
    }) {test.by = "any", test.turn = 7 : i32} : (i1) -> i32
    %1 = "arith.addi"(%0, %arg2) <{overflowFlags = #arith.overflow<none>}> {test.by = "trait", test.turn = 1 : i32} : (i32, i32) -> i32
    "func.return"(%1) {test.by = "any", test.turn = 0 : i32} : (i32) -> ()
  }) {test.by = "any", test.turn = 6 : i32} : () -> ()
}) : () -> ()
