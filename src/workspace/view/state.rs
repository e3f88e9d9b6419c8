//! All that decides what the picture shows, and the ways to bring an op into it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::colors::ColorBy;
use super::folds::Folds;
use super::selection::Selection;
use crate::analysis::symbol_name;
use crate::ir::{Ir, OpId};
use crate::layout::{Focus, Options, Reach, Scene, Target, View};
use crate::workspace::cache::Cache;
use crate::workspace::labels::Labels;
use crate::workspace::snapshot::{Revision, Snapshot};

#[derive(Default)]
pub struct ViewState {
    pub options: Options,
    pub color_by: ColorBy,
    /// The text of the search box.
    pub query: String,
    pub part: usize,
    pub is_call_graph: bool,
    /// The name scopes that are unfolded; `None` while ops are not grouped by them.
    pub open_scopes: Option<FxHashSet<String>>,
    pub selection: Selection,
    pub folds: Folds,
    pub focus: Option<Focus>,
    focused_ops: Cache<(Revision, Focus), FxHashSet<OpId>>,
    /// Those of the steps next to the present one.
    pub(super) prepared_scenes: Cache<(Revision, View), Scene, 3>,
}

/// What goes on from one reading to the next, in the keys of the next.
#[derive(Default)]
pub struct Carried {
    pub selection: Option<Target>,
    pub folds: Folds,
}

/// The first part that has ops.
pub fn first_part(ir: &Ir) -> usize {
    ir.parts().iter().position(|part| ir.walk(part.root).nth(1).is_some()).unwrap_or(0)
}

impl ViewState {
    /// Replaces all that has keys into the IR.
    pub fn take_up(&mut self, Carried { selection, folds }: Carried) {
        self.selection = Selection::new(selection);
        self.folds = folds;
        self.focus = None;
    }

    /// The focus, if its ops exist, with the ops that it leaves.
    pub fn focused(&self, snapshot: &Snapshot) -> Option<(Focus, Rc<FxHashSet<OpId>>)> {
        let ir = snapshot.ir();
        let end = |focus: &Focus| if let Reach::Between(end) = focus.reach { end } else { focus.op };
        let focus =
            self.focus.filter(|focus| cfg!(feature = "full") && ir.is_live(focus.op) && ir.is_live(end(focus)))?;
        Some((focus, self.focused_ops.get((snapshot.revision(), focus), || focus.ops(ir, snapshot.dialects()))))
    }

    /// What to lay out. `None` before the first reading.
    pub fn layout_view(&self, snapshot: &Snapshot) -> Option<View> {
        let ir = snapshot.ir();
        let part = ir.parts().get(self.part).or(ir.parts().last())?;
        let root = self.folds.entered.filter(|&op| ir.is_live(op)).unwrap_or(part.root);
        Some(View {
            root,
            options: self.options,
            toggled: self.folds.toggled.clone(),
            only: self.focused(snapshot).map(|(_, ops)| ops).filter(|ops| ops.contains(&root)),
            open_scopes: self.open_scopes.clone(),
            open_sections: self.folds.sections.ops(),
        })
    }

    pub fn show_part(&mut self, part: usize) {
        self.part = part;
        self.folds.enter(None);
        self.selection = Selection::default();
    }

    pub fn enter(&mut self, op: Option<OpId>) {
        self.folds.enter(op);
        self.is_call_graph = false;
    }

    /// Unfolds the name scope or the section that `op` stands for, or else folds or unfolds `op`.
    pub fn fold(&mut self, snapshot: &Snapshot, op: OpId) {
        let view = self.layout_view(snapshot).filter(|_| snapshot.ir().is_live(op));
        if let Some(key) = view.and_then(|view| view.key_of_box(snapshot.ir(), snapshot.dialects(), op)) {
            self.folds.sections.open(key);
        } else if !self.open_scope(snapshot, op) {
            self.folds.toggle(op);
        }
    }

    /// Opens the sections that hide `op`. Tells whether there were any.
    pub fn visit(&mut self, snapshot: &Snapshot, op: OpId) -> bool {
        let keys = self.layout_view(snapshot).map(|view| view.keys_to(snapshot.ir(), snapshot.dialects(), op));
        keys.filter(|keys| !keys.is_empty()).map(|keys| self.folds.sections.visit(keys)).is_some()
    }

    /// Unfolds the scope that hides `op`, by one level. Tells whether there was one.
    fn open_scope(&mut self, snapshot: &Snapshot, op: OpId) -> bool {
        let view = self.layout_view(snapshot).filter(|_| snapshot.ir().is_live(op));
        let scope = view.and_then(|view| view.folded_scope(snapshot.ir(), op));
        scope.zip(self.open_scopes.as_mut()).is_some_and(|(scope, open)| open.insert(scope.into()))
    }

    /// Changes part, leaves the entered op and unfolds, as far as `op` needs to be seen. Tells if anything changed.
    pub fn uncover(&mut self, snapshot: &Snapshot, op: OpId) -> bool {
        let labels = Labels::new(snapshot, self.options);
        let ir = snapshot.ir();
        let around: Vec<OpId> = ir.ancestors(labels.wrapper(op)).collect();
        let before = (self.part, self.folds.entered, self.is_call_graph);
        // The call graph shows functions, and nothing inside them.
        self.is_call_graph &= symbol_name(ir, op).is_some();
        let top = around.last().copied().unwrap_or(op);
        self.part = ir.parts().iter().position(|part| part.root == top).unwrap_or(self.part);
        self.folds.entered = self.folds.entered.filter(|entered| *entered == op || around.contains(entered));
        let Some(view) = self.layout_view(snapshot) else { return false };
        let folded: Vec<OpId> = around.into_iter().filter(|&outer| view.is_folded(ir, outer)).collect();
        folded.iter().for_each(|&outer| self.folds.toggle(outer));
        let is_widened = self.widen_to(&labels, op);
        self.visit(snapshot, op)
            || is_widened
            || !folded.is_empty()
            || before != (self.part, self.folds.entered, self.is_call_graph)
    }

    /// A neighbourhood moves to `op`, any other focus ends, and its scopes open. Tells if anything changed.
    fn widen_to(&mut self, labels: &Labels, op: OpId) -> bool {
        let hiding = self.focused(labels.snapshot).filter(|(_, ops)| !ops.contains(&op));
        // A chip is seen on its users.
        let hiding = hiding.filter(|_| labels.describer.chip_constant(labels.wrapper(op)).is_none());
        let mut has_changed = hiding.is_some();
        if let Some((Focus { reach, .. }, _)) = hiding {
            self.focus = matches!(reach, Reach::Within(_)).then_some(Focus { op, reach });
        }
        for around in [op].into_iter().chain(labels.ir.ancestors(op)) {
            while self.open_scope(labels.snapshot, around) {
                has_changed = true;
            }
        }
        has_changed
    }
}
