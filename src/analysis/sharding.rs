//! How values are spread over devices, where the text says so. Nothing is propagated.

use super::argument_attrs;
use crate::ir::{Attr, AttrId, Context, Def, Ir, NamedAttr, OpId, ValueId};

/// A sharding in a few characters: `[data, _]` for Shardy's `<@mesh, [{"data"}, {}]>`, and the number of tiles along each
/// dimension for XLA's. Of an attribute with one for each result, that of result `index`.
pub fn sharding_text(context: &Context, attr: AttrId, index: usize) -> Option<String> {
    match &context[attr] {
        Attr::Opaque { text, .. } if text.0.starts_with("#sdy.sharding") => {
            let mut lists = text.0.split(", [").skip(1).filter(|rest| rest.starts_with(['{', ']']));
            let list = lists.nth(index)?.split_once(']')?.0;
            let dimension = |rest: &str| match rest.split('}').next().unwrap_or_default() {
                "" => "_".into(),
                axes => axes.replace('"', "").replace(", ", "·"),
            };
            Some(format!("[{}]", list.split('{').skip(1).map(dimension).collect::<Vec<String>>().join(", ")))
        }
        Attr::String(_) if index == 0 => {
            let text = context.as_str(attr)?.strip_prefix('{')?;
            if let Some(word) = ["replicated", "manual"].into_iter().find(|word| text.starts_with(word)) {
                return Some(word.into());
            }
            let (tiles, rest) = text.strip_prefix("devices=[")?.split_once(']')?;
            let mut tiles: Vec<_> = tiles.split(',').collect();
            let extra = rest.split_once("last_tile_dims={").map_or(0, |(_, kinds)| kinds.split(',').count());
            tiles.truncate(tiles.len().saturating_sub(extra + usize::from(rest.contains("last_tile_dim_replicate"))));
            Some(format!("[{}]", tiles.join(", ")))
        }
        _ => None,
    }
}

/// Of those of `attrs` that are about results, the first that is a sharding, with its name.
fn among<'a>(ir: &'a Ir, attrs: &mut dyn Iterator<Item = NamedAttr>, index: usize) -> Option<(&'a str, String)> {
    let mut attrs = attrs.map(|attr| (&ir[attr.name], attr.value));
    attrs.find_map(|(name, value)| {
        let is_wanted = name.contains("harding") && !name.starts_with("in_");
        Some((name, is_wanted.then(|| sharding_text(&ir.context, value, index))??))
    })
}

/// The sharding that the attributes of its op, or of its function, give `value`.
pub fn sharding(ir: &Ir, value: ValueId) -> Option<String> {
    let found = match ir[value].def() {
        Def::Result(op, index) => among(ir, &mut ir.attrs(op), index as usize),
        _ => among(ir, &mut ir.context.entries(argument_attrs(ir, value)?).iter().copied(), 0),
    };
    found.map(|(_, text)| text)
}

/// If `op` may change a sharding: that of its input, where it is known, and that of its first result.
pub fn resharding(ir: &Ir, op: OpId) -> Option<(Option<String>, String)> {
    const FURTHEST: usize = 16;
    let (name, after) = among(ir, &mut ir.attrs(op), 0)?;
    let shape = |value: ValueId| ir.context.shaped(ir[value].ty()?).map(|shaped| &shaped.shape);
    let result = *ir[op].results().first()?;
    // Shardings can be compared only along the same dimensions.
    let inputs = std::iter::successors(ir[op].operand(0), |&value| ir[ir[value].defining_op()?].operand(0));
    let mut inputs = inputs.take(FURTHEST).take_while(|&value| shape(value) == shape(result));
    let declared = ir.attr(op, "in_shardings").and_then(|attr| sharding_text(&ir.context, attr, 0));
    match declared.or_else(|| inputs.find_map(|value| sharding(ir, value))) {
        Some(before) => (before != after).then_some((Some(before), after)),
        // An attribute with a dialect's prefix is a note on any op. Without one, the op is there to set the sharding.
        None => (!name.contains('.')).then_some((None, after)),
    }
}
