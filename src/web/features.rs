//! The list of the page's features. Their order is that of their parts in a slot, and of their commands.

use super::page::{Entry, Sender, entry};
use super::{
    checks, dialogs, drafts, embed, explore, graph, inspector, intake, notice, panes, passes, reproducer, running,
    sharing, stepping, texts, theme,
};

pub(super) fn all(sender: &Sender) -> Vec<Entry> {
    vec![
        entry(dialogs::Dialogs),
        entry(intake::Intake::new(sender)),
        entry(drafts::Drafts::new(sender)),
        entry(sharing::Sharing::default()),
        entry(panes::Panes::new()),
        entry(texts::Texts::new(sender)),
        entry(graph::Graph::default()),
        entry(inspector::Inspector::default()),
        entry(running::Evaluator::default()),
        entry(explore::Explorer::default()),
        entry(reproducer::Reproducers),
        entry(checks::Checks::default()),
        entry(stepping::Stepper::new()),
        entry(passes::LogView::new()),
        entry(theme::Appearance::new(sender)),
        entry(embed::Embed::new(sender)),
        entry(notice::Notices::default()),
    ]
}
