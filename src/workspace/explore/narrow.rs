//! Showing less of a large graph: a focus on one op, and name scopes folded into boxes.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Focused, Narrowing, Scopes};
use crate::ir::OpId;
use crate::layout::{Focus, Reach, Target, View, scopes_of};
use crate::link::{self, Place, Places, State};
use crate::sort::Sort;
use crate::workspace::{Camera, Pick, Response, Workspace};

#[derive(Default)]
pub(super) struct Narrower {
    /// With the ops that it leaves.
    pub focus: Option<(Focus, Rc<FxHashSet<OpId>>)>,
    /// `None` while ops are not grouped.
    open_scopes: Option<FxHashSet<String>>,
    has_scopes: bool,
}

impl Workspace {
    /// `view`, with the focus and the scopes.
    pub(in crate::workspace) fn narrowed(&self, view: View) -> View {
        let narrower = &self.explorer.narrower;
        let only = narrower.focus.as_ref().map(|(_, ops)| ops.clone()).filter(|ops| ops.contains(&view.root));
        View { only, open_scopes: narrower.open_scopes.clone(), ..view }
    }

    pub(in crate::workspace) fn save_narrowing(&self, state: &mut State, places: &Places) {
        let Narrower { focus, open_scopes, .. } = &self.explorer.narrower;
        state.focus = focus.as_ref().and_then(|(Focus { op, reach }, _)| {
            let place = places.of_op(*op)?;
            Some(match *reach {
                Reach::Within(steps) => link::Focus::Within(place, steps),
                Reach::Backward => link::Focus::Backward(place),
                Reach::Forward => link::Focus::Forward(place),
                Reach::Between(end) => link::Focus::Between(place, places.of_op(end)?),
            })
        });
        state.scopes = open_scopes.as_ref().map(|open| open.iter().cloned().collect());
        state.scopes.iter_mut().for_each(|scopes| scopes.order());
    }

    pub(in crate::workspace) fn restore_narrowing(&mut self, state: &State, op: impl Fn(Place) -> Option<OpId>) {
        self.set_focus(state.focus.and_then(|focus| {
            let (place, reach) = match focus {
                link::Focus::Within(place, steps) => (place, Reach::Within(steps)),
                link::Focus::Backward(place) => (place, Reach::Backward),
                link::Focus::Forward(place) => (place, Reach::Forward),
                link::Focus::Between(place, end) => (place, Reach::Between(op(end)?)),
            };
            Some(Focus { op: op(place)?, reach })
        }));
        self.explorer.narrower.open_scopes = state.scopes.as_ref().map(|open| open.iter().cloned().collect());
    }

    /// After the IR has changed.
    pub(super) fn renew_narrowing(&mut self) {
        self.set_focus(self.explorer.narrower.focus.as_ref().map(|(focus, _)| *focus));
        let narrower = &mut self.explorer.narrower;
        narrower.has_scopes = self.ir.all_ops().any(|op| scopes_of(&self.ir, op).next().is_some());
    }

    fn set_focus(&mut self, focus: Option<Focus>) {
        let is_live = |focus: &Focus| match focus.reach {
            Reach::Between(end) if !self.ir.is_live(end) => false,
            _ => self.ir.is_live(focus.op),
        };
        self.explorer.narrower.focus =
            focus.filter(is_live).map(|focus| (focus, Rc::new(focus.ops(&self.ir, &self.dialects))));
    }

    pub(super) fn show_focus(&mut self, focus: Option<Focus>) -> Vec<Response> {
        self.set_focus(focus);
        let Some((Focus { op, .. }, _)) = self.explorer.narrower.focus else {
            return self.redraw(Camera::Keep(self.selected_op()));
        };
        self.uncover(op);
        self.selection = self.resolve(Pick::Link(Target::Op(op)));
        self.drawing(Camera::Start).into_iter().chain([self.selected(Some(Pick::Link(Target::Op(op))))]).collect()
    }

    /// The op to put the focus on: the selected one, or the first user of a selected argument.
    pub(super) fn focus_candidate(&self, target: Target) -> Option<OpId> {
        match target {
            Target::Op(op) | Target::Use(op, _) => Some(op),
            Target::Value(value) => self.ir[value].defining_op().or_else(|| Some(self.ir.uses(value).last()?.op)),
        }
    }

    pub(super) fn group(&mut self, scopes: Scopes) -> Vec<Response> {
        let selected = self.selected_op().map(|op| self.wrapper(op));
        let open = &mut self.explorer.narrower.open_scopes;
        match (scopes, selected, open.as_mut()) {
            (Scopes::FoldSelected, Some(op), Some(open)) => {
                let innermost = scopes_of(&self.ir, op).filter(|scope| open.contains(*scope)).last();
                innermost.map(|scope| open.remove(scope));
                return self.redraw(Camera::Keep(Some(op)));
            }
            (Scopes::Off, ..) => *open = None,
            _ => *open = Some(FxHashSet::default()),
        }
        self.redraw(Camera::Start)
    }

    /// Unfolds the scope that hides `op`, by one level. Tells whether there was one.
    pub(in crate::workspace) fn open_scope(&mut self, op: OpId) -> bool {
        let scope = self.view().filter(|_| self.ir.is_live(op)).and_then(|view| view.folded_scope(&self.ir, op));
        scope.zip(self.explorer.narrower.open_scopes.as_mut()).is_some_and(|(scope, open)| open.insert(scope.into()))
    }

    /// Lets `op` be seen. A neighbourhood moves to it, and any other focus ends. Tells if anything changed.
    pub(in crate::workspace) fn widen_to(&mut self, op: OpId) -> bool {
        let focus = self.explorer.narrower.focus.as_ref().filter(|(_, ops)| !ops.contains(&op)).map(|it| it.0);
        // A chip is seen on its users.
        let focus = focus.filter(|_| self.describer().chip_constant(self.wrapper(op)).is_none());
        if let Some(Focus { reach, .. }) = focus {
            self.set_focus(matches!(reach, Reach::Within(_)).then_some(Focus { op, reach }));
        }
        let mut changed = focus.is_some();
        for around in [op].into_iter().chain(self.ir.ancestors(op)).collect::<Vec<_>>() {
            while self.open_scope(around) {
                changed = true;
            }
        }
        changed
    }

    pub(super) fn narrowing(&self) -> Narrowing {
        let narrower = &self.explorer.narrower;
        let only = self.view().and_then(|view| view.only).filter(|_| !self.explorer.is_call_graph);
        let focused = narrower.focus.as_ref().zip(only).map(|(&(focus, _), ops)| Focused {
            focus,
            name: self.short_name(focus.op),
            ops: ops.len(),
        });
        Narrowing { focused, has_scopes: narrower.has_scopes, is_grouped: narrower.open_scopes.is_some() }
    }
}
