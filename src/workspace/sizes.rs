//! What is big: bytes and arithmetic, by type, op and scope, and the changes of element type.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use super::view::exactly;
use crate::analysis::{arithmetic, arithmetic_text, bytes_text, conversion, size_in_bytes, symbol_name};
use crate::dialect::Dialects;
use crate::ir::{Ir, OpId, ValueId};
use crate::layout::scopes_of;
use crate::query::SEARCHED;
use crate::sort::Sort;

/// How many levels of name scopes are totalled.
const SCOPE_DEPTH: usize = 3;

/// Every op counts once, as it is written: a loop's body and a callee are not multiplied by their runs.
#[derive(Serialize)]
pub struct Sizes {
    /// Of all ops.
    pub total: Total,
    /// Of the arguments of public functions.
    pub arguments: Total,
    /// How many values have a shape that is not static, and so count as no bytes.
    pub unknown_values: usize,
    /// The shaped types, with the bytes of one value of each.
    pub largest: Vec<Total>,
    pub by_op: Vec<Total>,
    /// Functions, and the name scopes of locations.
    pub by_scope: Vec<Total>,
    /// Such as `bf16 → f32`.
    pub conversions: Vec<Total>,
}

/// Some ops, or some values.
#[derive(Clone, Default, Serialize)]
pub struct Total {
    pub name: String,
    pub count: usize,
    /// Of their results.
    pub bytes: u64,
    pub flops: u64,
    /// Finds them.
    pub query: String,
}

impl Total {
    fn add(&mut self, bytes: u64, flops: u64) {
        self.count += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        self.flops = self.flops.saturating_add(flops);
    }

    /// Its bytes and its arithmetic in words. The second is empty if it has none.
    pub fn figures(&self) -> [String; 2] {
        [bytes_text(self.bytes), if self.flops == 0 { String::new() } else { arithmetic_text(self.flops) }]
    }
}

/// Totals, in the order in which they were first added to.
#[derive(Default)]
struct Totals(IndexMap<String, Total, FxBuildHasher>);

impl Totals {
    fn of(&mut self, name: &str, query: &dyn Fn() -> String) -> &mut Total {
        let index = self.0.get_index_of(name).unwrap_or_else(|| {
            self.0.insert_full(name.into(), Total { name: name.into(), query: query(), ..Total::default() }).0
        });
        &mut self.0[index]
    }

    /// By bytes or by operations, whichever are more, so that neither kind of giant is cut off.
    fn largest(self, rows: usize, drops_empty: bool) -> Vec<Total> {
        let mut totals: Vec<_> = self.0.into_values().collect();
        totals.retain(|total| total.bytes > 0 || total.flops > 0 || !drops_empty);
        totals.order_by_key(|total| Reverse(total.flops.max(total.bytes)));
        totals.truncate(rows);
        totals
    }
}

impl Sizes {
    /// With up to `rows` rows in each list, the largest first.
    pub fn new(ir: &Ir, dialects: &Dialects, rows: usize) -> Self {
        let context = &ir.context;
        let mut sizes = Sizes {
            total: Total { name: "all ops".into(), ..Total::default() },
            arguments: Total { name: "arguments".into(), query: "is:argument".into(), ..Total::default() },
            unknown_values: 0,
            largest: Vec::new(),
            by_op: Vec::new(),
            by_scope: Vec::new(),
            conversions: Vec::new(),
        };
        let mut types = IndexMap::<_, (Option<u64>, usize), FxBuildHasher>::default();
        let mut bytes_of = |value: &ValueId| {
            let ty = ir[*value].ty()?;
            let (bytes, count) = types.entry(ty).or_insert_with(|| (size_in_bytes(context, ty), 0));
            *count += 1;
            *bytes
        };
        let mut defs = FxHashMap::default();
        let mut conversions = FxHashMap::default();
        let [mut by_op, mut by_function, mut by_scope, mut by_conversion] = [(); 4].map(|()| Totals::default());
        let is_function = |&op: &OpId| symbol_name(ir, op).is_some() && ir.attr(op, "function_type").is_some();
        let mut functions = FxHashMap::default();
        for op in ir.all_ops() {
            let name = ir.op_name(op);
            let def = *defs.entry(ir[op].name()).or_insert_with(|| dialects.op(name));
            let flops = def.and_then(|def| arithmetic(ir, def, op)).unwrap_or(0);
            let bytes = ir[op].results().iter().filter_map(&mut bytes_of).fold(0, u64::saturating_add);
            for (index, block) in ir.blocks_of(op).enumerate() {
                let is_private = ir.attr(op, "sym_visibility").and_then(|it| context.as_str(it)) == Some("private");
                let is_counted = index == 0 && is_function(&op) && !is_private;
                for bytes in ir[block].args().iter().map(&mut bytes_of).filter(|_| is_counted) {
                    sizes.arguments.add(bytes.unwrap_or(0), 0);
                }
            }
            sizes.total.add(bytes, flops);
            by_op.of(name, &|| exactly("op", name)).add(bytes, flops);
            let function = *functions
                .entry(ir[op].block())
                .or_insert_with(|| symbol_name(ir, ir.ancestors(op).find(is_function)?));
            if let Some(name) = function {
                by_function.of(name, &|| exactly("in", &format!("@{name}"))).add(bytes, flops);
            }
            for scope in scopes_of(ir, op).take(SCOPE_DEPTH) {
                by_scope.of(scope, &|| format!("loc:\"{}/\"", scope.replace('"', "\\\""))).add(bytes, flops);
            }
            if let Some(types) = conversion(ir, op) {
                let name =
                    conversions.entry(types).or_insert_with(|| types.map(|ty| context.quoted_type(ty)).join(" → "));
                by_conversion.of(name, &|| exactly("cast", &name.replace(" → ", "->"))).add(bytes, flops);
            }
        }
        types.retain(|&ty, _| context.shaped(ty).is_some());
        sizes.unknown_values = types.values().filter(|(bytes, _)| bytes.is_none()).map(|(_, count)| count).sum();
        let mut known: Vec<_> =
            types.into_iter().filter_map(|(ty, (bytes, count))| Some((ty, bytes?, count))).collect();
        known.order_by_key(|&(_, bytes, _)| Reverse(bytes));
        let row = |(ty, bytes, count)| {
            let name = context.type_preview(ty, SEARCHED);
            Total { query: exactly("type", &name), name, count, bytes, flops: 0 }
        };
        sizes.largest = known.into_iter().take(rows).map(row).collect();
        by_function.0.values_mut().for_each(|total| total.name.insert(0, '@'));
        by_scope.0.extend(by_function.0.into_values().map(|total| (total.name.clone(), total)));
        sizes.by_op = by_op.largest(rows, true);
        sizes.by_scope = by_scope.largest(rows, true);
        // A change of a tensor of unknown size is still a change.
        sizes.conversions = by_conversion.largest(rows, false);
        sizes
    }

    /// Each list with its title.
    pub fn lists(&self) -> [(&'static str, &[Total]); 4] {
        [
            ("Largest tensors", &self.largest),
            ("Sizes by op", &self.by_op),
            ("Sizes by scope", &self.by_scope),
            ("Changes of element type", &self.conversions),
        ]
    }
}
