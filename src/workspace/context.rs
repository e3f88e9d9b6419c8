//! What a feature is given to do its work with.

use std::rc::Rc;

use super::labels::Labels;
use super::messages::{Camera, Drawing, Marks, Pick, Problem};
use super::snapshot::{Origin, Store};
use super::view::{Carried, ViewState};
use crate::eval::Counterexample;
use crate::ir::OpId;
use crate::layout::Target;
use crate::source::Diagnostic;
use crate::syntax::Parsed;

/// What the page is to be told at the end of a request, besides what has changed in the snapshot.
#[derive(Default)]
pub(super) struct Reply {
    /// A text that is to become the user's, as if they had typed it.
    pub adopted: Option<String>,
    /// Set to have the picture drawn again.
    pub camera: Option<Camera>,
    /// For [`Camera::Follow`].
    pub op_pairs: Vec<[OpId; 2]>,
    /// Set to have the selection and the marks sent again, with the pick that the other panes should scroll to.
    pub selection: Option<Pick>,
    pub pattern_problems: Option<Vec<Problem>>,
    pub notices: Vec<String>,
    /// The new picture, by the time that features report.
    pub drawing: Option<Drawing>,
    /// Features add theirs when they report, if the selection is sent.
    pub marks: Marks,
    /// To be drawn, with which of its two programs the picture shows.
    pub counterexample: Option<(Rc<Counterexample>, usize)>,
}

pub(super) struct Context<'a> {
    pub store: &'a mut Store,
    pub view: &'a mut ViewState,
    pub reply: Reply,
}

impl Context<'_> {
    pub fn labels(&self) -> Labels<'_> {
        Labels::new(self.store, self.view.options)
    }

    pub fn selected_op(&self) -> Option<OpId> {
        self.view.selection.op(self.store.ir())
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.reply.notices.push(notice.into());
    }

    pub fn redraw(&mut self, camera: Camera) {
        self.reply.camera = Some(camera);
    }

    pub fn resend_selection(&mut self) {
        self.reply.selection.get_or_insert(Pick::Nothing);
    }

    /// Selects, and unless that was in the graph, brings the selection into the picture.
    pub fn select(&mut self, pick: Pick) {
        let target = self.labels().resolve(pick);
        self.view.selection.move_to(self.store, target);
        self.reply.selection = Some(pick);
        let op = self.selected_op().filter(|_| !matches!(pick, Pick::Graph(_)));
        let mut has_changed = op.is_some_and(|op| self.view.uncover(self.store, op));
        // A section leaves out its arguments, so one is seen at its first use.
        if let (Some(_), Some(Target::Value(value))) = (op, target)
            && self.store.ir()[value].defining_op().is_none()
            && let Some(first) = self.store.ir().uses(value).last()
        {
            has_changed |= self.view.visit(self.store, first.op);
        }
        if has_changed {
            self.reply.camera.get_or_insert(Camera::Keep(None));
        }
    }

    /// Replaces the IR. Of the view's keys into the old one, only what is `carried` over remains.
    pub fn replace_ir(&mut self, parsed: Parsed, origin: Origin, notes: Vec<Diagnostic>, carried: Carried) {
        self.store.replace(parsed, origin, notes);
        self.view.take_up(carried);
    }
}
