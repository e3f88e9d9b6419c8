// Interfaces have their names and bases here, but no methods.

//// mlir/IR/BuiltinAttributeInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def TypedAttrInterface : AttrInterface<"TypedAttr">;
  def BlobAttrInterface : AttrInterface<"BlobAttr">;
  def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]>;
  def MemRefLayoutAttrInterface : AttrInterface<"MemRefLayoutAttrInterface">;
}

//// mlir/IR/BuiltinTypeInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">;
  def FloatTypeInterface : TypeInterface<"FloatType", [VectorElementTypeInterface]>;
  def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;
  def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface">;
  def ShapedTypeInterface : TypeInterface<"ShapedType">;
}

//// mlir/IR/OpAsmInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def OpAsmOpInterface : OpInterface<"OpAsmOpInterface">;
  def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface">;
  def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface">;
}
class ResourceHandleParameter<string handle, string desc = ""> : AttrOrTypeParameter<handle, desc>;

//// mlir/IR/RegionKindInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def RegionKindInterface : OpInterface<"RegionKindInterface">;
}
def HasOnlyGraphRegion : NativeOpTrait<"HasOnlyGraphRegion">;
def GraphRegionNoTerminator : TraitList<[NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion]>;

//// mlir/IR/SymbolInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def Symbol : OpInterface<"SymbolOpInterface">;
  def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface">;
  def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface">;
}
def SymbolTable : NativeOpTrait<"SymbolTable">;

//// mlir/IR/TensorEncoding.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def VerifiableTensorEncoding : AttrInterface<"VerifiableTensorEncoding">;
}

//// mlir/Interfaces/AlignmentAttrInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def AlignmentAttrOpInterface : OpInterface<"AlignmentAttrOpInterface">;
}

//// mlir/Interfaces/CallInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def ArgAndResultAttrsOpInterface : OpInterface<"ArgAndResultAttrsOpInterface">;
  def CallOpInterface : OpInterface<"CallOpInterface", [ArgAndResultAttrsOpInterface]>;
  def CallableOpInterface : OpInterface<"CallableOpInterface", [ArgAndResultAttrsOpInterface]>;
}

//// mlir/Interfaces/CastInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def CastOpInterface : OpInterface<"CastOpInterface">;
}

//// mlir/Interfaces/ControlFlowInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def BranchOpInterface : OpInterface<"BranchOpInterface">;
  def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface">;
  def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface">;
  def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface">;
  def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface">;
  def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface">;
}
def ReturnLike : TraitList<[RegionBranchTerminatorOpInterface, NativeOpTrait<"ReturnLike">]>;

//// mlir/Interfaces/DataLayoutInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface">;
  def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface">;
  def DataLayoutSpecInterface : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]>;
  def TargetDeviceSpecInterface : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]>;
  def TargetSystemSpecInterface : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]>;
  def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface">;
  def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface">;
}

//// mlir/Interfaces/DerivedAttributeOpInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def DerivedAttributeOpInterface : OpInterface<"DerivedAttributeOpInterface">;
}

//// mlir/Interfaces/DestinationStyleOpInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface">;
}

//// mlir/Interfaces/FunctionInterfaces.td
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
let cppNamespace = "::mlir" in {
  def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]>;
}

//// mlir/Interfaces/IndexingMapOpInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def IndexingMapOpInterface : OpInterface<"IndexingMapOpInterface">;
}

//// mlir/Interfaces/InferIntRangeInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def InferIntRangeInterface : OpInterface<"InferIntRangeInterface">;
}

//// mlir/Interfaces/InferStridedMetadataInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def InferStridedMetadataOpInterface : OpInterface<"InferStridedMetadataOpInterface">;
}

//// mlir/Interfaces/InferTypeOpInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def InferTypeOpInterface : OpInterface<"InferTypeOpInterface">;
  def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface">;
  def ReifyRankedShapedTypeOpInterface : OpInterface<"ReifyRankedShapedTypeOpInterface">;
}
def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;
defvar IrscopeInfersTypes = DeclareOpInterfaceMethods<InferTypeOpInterface>;
class IrscopeInfersShapes<list<string> names> : DeclareOpInterfaceMethods<InferShapedTypeOpInterface, names>;
class InferTypeOpAdaptorBase<code more = ""> : TraitList<[IrscopeInfersTypes, NativeOpTrait<"InferTypeOpAdaptor">]>;
class InferShapedTypeOpAdaptorBase<list<string> names = []>
    : TraitList<[IrscopeInfersShapes<names>, NativeOpTrait<"InferShapedTypeOpAdaptor">]>;
class InferTensorTypeBase<list<string> names = []>
    : TraitList<[IrscopeInfersTypes, IrscopeInfersShapes<names>, NativeOpTrait<"InferTensorType">]>;
class InferTensorTypeAdaptorBase<list<string> names = []>
    : TraitList<[IrscopeInfersTypes, InferShapedTypeOpAdaptorBase<names>, NativeOpTrait<"InferTensorType">]>;
def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible : InferTypeOpAdaptorBase;
foreach ending = ["", "WithReify"] in {
  defvar names = ["inferReturnTypeComponents"] # !if(!empty(ending), []<string>, ["reifyReturnTypeShapes"]);
  def InferShapedTypeOpAdaptor # ending : InferShapedTypeOpAdaptorBase<names>;
  def InferTensorType # ending : InferTensorTypeBase<names>;
  def InferTensorTypeAdaptor # ending : InferTensorTypeAdaptorBase<names>;
}

//// mlir/Interfaces/LoopLikeInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface">;
}
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

//// mlir/Interfaces/MemOpInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def MemorySpaceCastConsumerOpInterface : OpInterface<"MemorySpaceCastConsumerOpInterface">;
  def MemorySpaceCastOpInterface : OpInterface<"MemorySpaceCastOpInterface">;
}

//// mlir/Interfaces/MemorySlotInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface">;
  def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface">;
  def PromotableOpInterface : OpInterface<"PromotableOpInterface">;
  def DestructurableAllocationOpInterface : OpInterface<"DestructurableAllocationOpInterface">;
  def SafeMemorySlotAccessOpInterface : OpInterface<"SafeMemorySlotAccessOpInterface">;
  def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface">;
  def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface">;
}

//// mlir/Interfaces/ParallelCombiningOpInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def InParallelOpInterface : OpInterface<"InParallelOpInterface">;
  def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface">;
}

//// mlir/Interfaces/RuntimeVerifiableOpInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def RuntimeVerifiableOpInterface : OpInterface<"RuntimeVerifiableOpInterface">;
}

//// mlir/Interfaces/ShapedOpInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def ShapedDimOpInterface : OpInterface<"ShapedDimOpInterface">;
}

//// mlir/Interfaces/SubsetOpInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def SubsetOpInterface : OpInterface<"SubsetOpInterface">;
  def SubsetExtractionOpInterface : OpInterface<"SubsetExtractionOpInterface", [SubsetOpInterface]>;
  def SubsetInsertionOpInterface : OpInterface<"SubsetInsertionOpInterface", [SubsetOpInterface]>;
}

//// mlir/Interfaces/TilingInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def TilingInterface : OpInterface<"TilingInterface">;
  def PartialReductionOpInterface : OpInterface<"PartialReductionOpInterface", [TilingInterface]>;
}

//// mlir/Interfaces/ValueBoundsOpInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def ValueBoundsOpInterface : OpInterface<"ValueBoundsOpInterface">;
}

//// mlir/Interfaces/VectorInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def VectorUnrollOpInterface : OpInterface<"VectorUnrollOpInterface">;
  def VectorTransferOpInterface : OpInterface<"VectorTransferOpInterface">;
}

//// mlir/Interfaces/ViewLikeInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface">;
  def OffsetSizeAndStrideOpInterface : OpInterface<"OffsetSizeAndStrideOpInterface">;
}
def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

//// mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir::affine" in {
  def AffineReadOpInterface : OpInterface<"AffineReadOpInterface">;
  def AffineWriteOpInterface : OpInterface<"AffineWriteOpInterface">;
  def AffineMapAccessInterface : OpInterface<"AffineMapAccessInterface">;
}

//// mlir/Dialect/Arith/IR/ArithOpsInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir::arith" in {
  def ArithFastMathInterface : OpInterface<"ArithFastMathInterface">;
  def ArithIntegerOverflowFlagsInterface : OpInterface<"ArithIntegerOverflowFlagsInterface">;
  def ArithRoundingModeInterface : OpInterface<"ArithRoundingModeInterface">;
}

//// mlir/Dialect/Bufferization/IR/AllocationOpInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir::bufferization" in {
  def AllocationOpInterface : OpInterface<"AllocationOpInterface">;
}

//// mlir/Dialect/Linalg/IR/LinalgInterfaces.td
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"
let cppNamespace = "::mlir::linalg" in {
  def LinalgContractionOpInterface : OpInterface<"ContractionOpInterface">;
  def LinalgConvolutionOpInterface : OpInterface<"ConvolutionOpInterface">;
  def LinalgFillOpInterface : OpInterface<"FillOpInterface">;
  def LinalgStructuredInterface : OpInterface<"LinalgOp", [DestinationStyleOpInterface, IndexingMapOpInterface]>;
  def AggregatedOpInterface : OpInterface<"AggregatedOpInterface">;
}

//// mlir/Dialect/SCF/IR/DeviceMappingInterface.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir" in {
  def DeviceMappingAttrInterface : AttrInterface<"DeviceMappingAttrInterface">;
  def DeviceMaskingAttrInterface : AttrInterface<"DeviceMaskingAttrInterface">;
}

//// mlir/Dialect/Transform/Interfaces/TransformInterfaces.td
include "mlir/IR/OpBase.td"
let cppNamespace = "::mlir::transform" in {
  def TransformOpInterface : OpInterface<"TransformOpInterface">;
  def TransformHandleTypeInterface : TypeInterface<"TransformHandleTypeInterface">;
  def TransformParamTypeInterface : TypeInterface<"TransformParamTypeInterface">;
  def TransformValueHandleTypeInterface : TypeInterface<"TransformValueHandleTypeInterface">;
  def FindPayloadReplacementOpInterface : OpInterface<"FindPayloadReplacementOpInterface">;
  def PatternDescriptorOpInterface : OpInterface<"PatternDescriptorOpInterface">;
  def TypeConverterBuilderOpInterface : OpInterface<"TypeConverterBuilderOpInterface">;
  def ConversionPatternDescriptorOpInterface : OpInterface<"ConversionPatternDescriptorOpInterface">;
}
def FunctionalStyleTransformOpTrait : NativeOpTrait<"FunctionalStyleTransformOpTrait"> { let cppNamespace = "::mlir::transform"; }
def TransformEachOpTrait : NativeOpTrait<"TransformEachOpTrait"> { let cppNamespace = "::mlir::transform"; }
def NavigationTransformOpTrait : NativeOpTrait<"NavigationTransformOpTrait"> { let cppNamespace = "::mlir::transform"; }
def ParamProducerTransformOpTrait : NativeOpTrait<"ParamProducerTransformOpTrait"> { let cppNamespace = "::mlir::transform"; }
def ReportTrackingListenerFailuresOpTrait : NativeOpTrait<"ReportTrackingListenerFailuresOpTrait"> { let cppNamespace = "::mlir::transform"; }

//// mlir/Interfaces/SideEffectInterfaces.td mlir/Interfaces/SideEffectInterfaceBase.td
include "mlir/IR/OpBase.td"

// Releases after 22 take a second argument.
class Resource<string cpp, code parameter = ""> { string name = cpp; }
class IntrinsicResource<string cpp> : Resource<"::mlir::SideEffects::" # cpp>;
foreach name = ["DefaultResource", "AutomaticAllocationScopeResource"] in def name : IntrinsicResource<name>;
class EffectRange<bits<1> isFull> { bits<1> Value = isFull; }
def PartialEffect : EffectRange<0>;
def FullEffect : EffectRange<1>;
class EffectOpInterfaceBase<string name, string base> : OpInterface<name> { string baseEffectName = base; }
class SideEffect<EffectOpInterfaceBase of, string cpp, Resource on, int at, EffectRange range> : OpVariableDecorator {
  string effect = cpp; string resource = on.name; int stage = at; bit effectOnFullRegion = range.Value;
  string baseEffectName = of.baseEffectName; string interfaceTrait = of.trait; string cppNamespace = of.cppNamespace;
}
class SideEffectsTraitBase<EffectOpInterfaceBase of, list<SideEffect> all> : OpInterfaceTrait<of.cppInterfaceName> {
  list<SideEffect> effects = all; string baseEffectName = of.baseEffectName;
  let cppNamespace = of.cppNamespace;
}
let cppNamespace = "::mlir" in {
  def MemoryEffectsOpInterface : EffectOpInterfaceBase<"MemoryEffectOpInterface", "::mlir::MemoryEffects::Effect">;
  def ConditionallySpeculatable : OpInterface<"ConditionallySpeculatable">;
}
class MemoryEffect<string cpp, Resource on, int at, EffectRange range> : SideEffect<MemoryEffectsOpInterface, cpp, on, at, range>;
class MemoryEffects<list<MemoryEffect> all = []> : SideEffectsTraitBase<MemoryEffectsOpInterface, all>;
class MemAlloc<Resource on, int at = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"::mlir::MemoryEffects::Allocate", on, at, range>;
class MemAllocAt<int at, EffectRange range = PartialEffect> : MemAlloc<DefaultResource, at, range>;
def MemAlloc : MemAllocAt<0>;
class MemFree<Resource on, int at = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"::mlir::MemoryEffects::Free", on, at, range>;
class MemFreeAt<int at, EffectRange range = PartialEffect> : MemFree<DefaultResource, at, range>;
def MemFree : MemFreeAt<0>;
class MemRead<Resource on, int at = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"::mlir::MemoryEffects::Read", on, at, range>;
class MemReadAt<int at, EffectRange range = PartialEffect> : MemRead<DefaultResource, at, range>;
def MemRead : MemReadAt<0>;
class MemWrite<Resource on, int at = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"::mlir::MemoryEffects::Write", on, at, range>;
class MemWriteAt<int at, EffectRange range = PartialEffect> : MemWrite<DefaultResource, at, range>;
def MemWrite : MemWriteAt<0>;
def NoMemoryEffect : MemoryEffects;
def RecursiveMemoryEffects : NativeOpTrait<"HasRecursiveMemoryEffects">;
foreach how = ["Always", "Recursively"] in {
  def how # SpeculatableImplTrait : NativeOpTrait<how # "SpeculatableImplTrait">;
  def how # Speculatable : TraitList<[ConditionallySpeculatable, !cast<Trait>(how # "SpeculatableImplTrait")]>;
}
def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;
// The names of older releases.
def NoSideEffect : MemoryEffects;
def RecursiveSideEffects : NativeOpTrait<"HasRecursiveMemoryEffects">;
