//! Colours the ops of a picture by a property of theirs.

use super::counts::{Count, exactly, tally};
use crate::analysis::{bytes_text, is_dynamic, sharding, sharding_text, size_in_bytes};
use crate::ir::{AttrId, Ir, Name, OpId, Type, TypeId, ValueId};
use crate::layout::{Describer, NodeKind, Scene, Tone};
use crate::sort::Sort;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

/// Each class of sizes is this many bits wider than the last, from 1 KiB up.
const SIZE_STEP: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ColorBy {
    /// What kind of work an op does.
    #[default]
    Kind,
    ElementType,
    Shape,
    Size,
    Dialect,
    /// Of the first result, and of arguments.
    Sharding,
    /// The value of this attribute on the op, or else on the nearest op around it.
    Attribute(String),
}

impl ColorBy {
    /// What a link calls it. The usual choice has the empty name.
    pub fn name(&self) -> String {
        match self {
            ColorBy::Kind => String::new(),
            ColorBy::ElementType => "element_type".into(),
            ColorBy::Shape => "shape".into(),
            ColorBy::Size => "size".into(),
            ColorBy::Dialect => "dialect".into(),
            ColorBy::Sharding => "sharding".into(),
            ColorBy::Attribute(name) => format!("attribute:{name}"),
        }
    }

    /// The usual choice, if the name is not known.
    pub fn named(name: &str) -> Self {
        let attribute = ColorBy::Attribute(name.strip_prefix("attribute:").unwrap_or_default().into());
        let all = [ColorBy::ElementType, ColorBy::Shape, ColorBy::Size, ColorBy::Dialect, ColorBy::Sharding, attribute];
        all.into_iter().find(|choice| choice.name() == name).unwrap_or_default()
    }
}

/// What decides the colour of an op. Many ops share one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Basis {
    Type(TypeId),
    Op(Name),
    Attr(AttrId),
    Value(ValueId),
}

/// Ops of one colour.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Class {
    label: String,
    query: String,
    /// Its colour, where classes have an order.
    rank: Option<usize>,
}

impl ColorBy {
    /// Colours the ops of `scene`, and gives the legend.
    pub(in crate::workspace) fn apply(&self, describer: &Describer, scene: &mut Scene) -> Vec<(Tone, Count)> {
        if !cfg!(feature = "full") || *self == ColorBy::Kind {
            return Vec::new();
        }
        let is_op = |kind: NodeKind| kind.is_leaf_op() || kind == NodeKind::Open;
        let own = scene.nodes.iter().zip(0..).filter(|(node, _)| is_op(node.kind)).map(|(node, at)| (node.op, at));
        let grouped = scene.aliases.iter().filter(|alias| scene.nodes[alias.node as usize].copies > 0);
        let ops =
            own.chain(grouped.map(|alias| (alias.op, alias.node))).filter_map(|(op, node)| Some((op.op()?, node)));
        // Of the ops in a box, those count that would have a box of their own.
        let is_box = |&(op, node): &(OpId, u32)| {
            let ir = describer.ir;
            let is_inside = || ir.parent(op).is_some_and(|parent| describer.wrapped(parent).is_some());
            scene.nodes[node as usize].copies == 0 || (describer.chip_constant(op).is_none() && !is_inside())
        };
        let mut bases: Vec<_> =
            ops.filter(is_box).filter_map(|(op, node)| Some((node, self.basis(describer, op)?))).collect();
        let pills = scene
            .nodes
            .iter()
            .zip(0..)
            .filter(|(node, _)| node.kind == NodeKind::Argument && *self == ColorBy::Sharding);
        bases.extend(pills.filter_map(|(node, at)| Some((at, Basis::Value(node.value.value()?)))));
        let mut classes = FxHashMap::default();
        for &(_, basis) in &bases {
            classes.entry(basis).or_insert_with(|| self.class(describer.ir, basis));
        }
        let classed = || bases.iter().filter_map(|(node, basis)| Some((*node, classes[basis].as_ref()?)));
        let mut counts = tally(classed().map(|(_, class)| class));
        counts.order_by_key(|(class, _)| class.rank);
        let counts: IndexMap<_, _, FxBuildHasher> = counts.into_iter().collect();

        // With more classes than colours, the rarest share the last.
        let last = Tone::CLASSES.len() - 1;
        let tone = |class: &Class| Tone::CLASSES[class.rank.or(counts.get_index_of(class).map(spread)).unwrap_or(last)];
        scene.nodes.iter_mut().filter(|node| is_op(node.kind)).for_each(|node| node.tone = Tone::Quiet);
        // A box takes the highest class in it, or where classes have no order, the most frequent.
        let mut shares = tally(classed());
        shares.order_by_key(|&((_, class), count)| (class.rank, count));
        shares.into_iter().for_each(|((node, class), _)| scene.nodes[node as usize].tone = tone(class));
        let mut legend: Vec<(Tone, Count)> = Vec::new();
        for (class, &count) in &counts {
            match legend.last_mut().filter(|(shared, _)| *shared == tone(class)) {
                Some((_, others)) => {
                    *others = Count { label: "others".into(), count: others.count + count, query: String::new() }
                }
                None => {
                    legend.push((tone(class), Count { label: class.label.clone(), count, query: class.query.clone() }))
                }
            }
        }
        legend
    }

    fn basis(&self, describer: &Describer, op: OpId) -> Option<Basis> {
        let ir = describer.ir;
        let op = describer.face(op);
        match self {
            ColorBy::Sharding => ir[op].results().first().copied().map(Basis::Value),
            ColorBy::Dialect => Some(Basis::Op(ir[op].name())),
            ColorBy::Attribute(name) => {
                let own = |op| ir.attr(op, name).filter(|&value| ir.context.as_str(value) != Some(""));
                std::iter::once(op).chain(ir.ancestors(op)).find_map(own).map(Basis::Attr)
            }
            _ => ir[*ir[op].results().first()?].ty().map(Basis::Type),
        }
    }

    fn class(&self, ir: &Ir, basis: Basis) -> Option<Class> {
        let context = &ir.context;
        let (label, query, rank) = match (basis, self) {
            (Basis::Op(name), _) => {
                let dialect = context[name].split('.').next()?;
                (dialect.into(), format!("op:/^{}\\./", regex_lite::escape(dialect)), None)
            }
            (Basis::Value(value), _) => {
                let text = sharding(ir, value)?;
                (text.clone(), exactly("sharding", &text), None)
            }
            (Basis::Attr(value), ColorBy::Attribute(name)) => {
                let query = exactly("attr", &format!("{name}={}", context.attr_preview(value, 500)));
                (sharding_text(context, value, 0).unwrap_or_else(|| context.attr_preview(value, 60)), query, None)
            }
            (Basis::Type(ty), ColorBy::ElementType) => match &context[context.element_type(ty)] {
                Type::Quantized(_) => ("quantized".into(), "is:quantized".into(), None),
                _ => {
                    let text = context.quoted_type(context.element_type(ty));
                    let name = text.split('<').next()?;
                    (name.into(), format!("type:/(^|[x<]){}([,<>]|$)/", regex_lite::escape(name)), None)
                }
            },
            (Basis::Type(ty), ColorBy::Shape) => match is_dynamic(context, context.shaped(ty).map(|_| ty)?) {
                true => ("dynamic".into(), "is:dynamic".into(), Some(5)),
                false => ("static".into(), "is:static".into(), Some(0)),
            },
            (Basis::Type(ty), _) => {
                let last = Tone::CLASSES.len() - 2;
                let rank =
                    ((size_in_bytes(context, ty)?.max(1).ilog2() + SIZE_STEP).saturating_sub(10) / SIZE_STEP) as usize;
                let bound = |rank: usize| bytes_text(1 << (10 + SIZE_STEP as usize * rank));
                let label =
                    if rank < last { format!("under {}", bound(rank)) } else { format!("{} or more", bound(last - 1)) };
                let term = |sign, rank| format!("size:{sign}{}", bound(rank).replace(' ', ""));
                let least = rank.min(last).checked_sub(1).map(|below| term(">=", below));
                let terms: Vec<_> = least.into_iter().chain((rank < last).then(|| term("<", rank))).collect();
                (label, terms.join(" ") + " -is:argument", Some(rank.min(last)))
            }
            _ => return None,
        };
        Some(Class { label, query, rank })
    }
}

/// The colours run from cold to hot. Classes without an order take them far apart.
fn spread(index: usize) -> usize {
    [0, 4, 2, 6, 3, 1, 5].get(index).copied().unwrap_or(Tone::CLASSES.len() - 1)
}
