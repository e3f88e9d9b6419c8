//! The view or the selection as a file.

use super::excerpt::{excerpt, selected_ops};
use super::protocol::{Export, Format};
use crate::draw::{Theme, to_svg};
use crate::export::{Graph, to_dot};
use crate::syntax;
use crate::workspace::context::Context;
use crate::workspace::{batch, view};

/// `None` before the first reading.
pub(super) fn export(cx: &Context, Export { format, only_selection, dark }: Export) -> Option<String> {
    let labels = cx.labels();
    let snapshot = labels.snapshot;
    let ir = labels.ir;
    let shown = cx.view.layout_view(snapshot)?;
    let theme = if dark { Theme::Dark } else { Theme::Light };
    let read = || {
        let text = match ir[shown.root].span() {
            _ if only_selection => excerpt(snapshot, &selected_ops(&labels, cx.view)),
            _ if cx.view.folds.entered.is_none() && ir.parts().len() == 1 => snapshot.text().into(),
            Some(_) => excerpt(snapshot, &[shown.root]),
            None => excerpt(snapshot, &ir.walk(shown.root).skip(1).collect::<Vec<_>>()),
        };
        syntax::parse(text, snapshot.dialects())
    };
    Some(match format {
        Format::Dot => to_dot(&read().ir),
        Format::Json => serde_json::to_string(&Graph::new(&read())).unwrap_or_default() + "\n",
        _ if only_selection => batch::svg(&read(), snapshot.dialects(), cx.view.options, theme),
        _ => {
            let mut scene = view::scene(&labels, cx.view, &shown);
            cx.view.color_by.apply(&labels.describer, &mut scene);
            to_svg(&[scene], theme)
        }
    })
}
