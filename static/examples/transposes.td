include "mlir/IR/PatternBase.td"
include "stablehlo/dialect/StablehloOps.td"

def HasOneUse : Constraint<CPred<"$0.hasOneUse()">>;

// Each dimension ends where it began.
def UndoEachOther : Constraint<CPred<[{
  llvm::all_of(llvm::seq<int64_t>(0, $0.size()),
    [&](int64_t i) { return $0[$1[i]] == i; })
}]>>;

def AccuracyOf : NativeCodeCall<[{
  $0.getDefiningOp()->getAttr("result_accuracy")
}]>;

// tanh works element by element, so two
// transposes around it that undo each other can go.
def CancelTransposes : Pat<
  (StableHLO_TransposeOp
    (StableHLO_TanhOp:$tanh
      (StableHLO_TransposeOp:$before $x, $p), $_),
    $q),
  (StableHLO_TanhOp $x, (AccuracyOf $tanh)),
  [(UndoEachOther $p, $q),
   (HasOneUse $before), (HasOneUse $tanh)]>;

def KeepsOrder : Constraint<CPred<[{
  llvm::equal($0.asArrayRef(), llvm::seq<int64_t>(0, $0.size()))
}]>>;

// JAX adds dimensions of size one, then
// stretches them. One broadcast can do both.
def MergeBroadcasts : Pat<
  (StableHLO_BroadcastInDimOp
    (StableHLO_BroadcastInDimOp $x, $dims), $same),
  (StableHLO_BroadcastInDimOp $x, $dims),
  [(KeepsOrder $same)]>;
