//! What a feature of the workspace provides. Only `handle` is required.

use super::context::Context;
use crate::link::State;

/// What the page can ask of a feature.
pub(super) trait Command {
    /// A text that it brings, whose dialect tables must be loaded first.
    fn text(&self) -> Option<&str> {
        None
    }

    /// Whether the user asked for it. If not, it is dropped when something that they did ask for follows.
    fn is_awaited(&self) -> bool {
        true
    }

    /// Whether `earlier` need not be sent once this follows it directly.
    fn supersedes(&self, _earlier: &Self) -> bool {
        false
    }
}

/// A user's text that a feature holds, since it is not one piece of IR.
pub(super) struct HeldText<'a> {
    pub whole: &'a str,
    /// The same, or a note that stands for a text too large to edit.
    pub for_editor: &'a str,
}

/// Owns some state, and derives it from the snapshot: whatever has keys into the IR is kept under the snapshot's
/// reading or revision.
///
/// For each request, `handle` runs if it is this feature's. Then every feature's `sync` runs, the picture is drawn, and
/// every feature's `report` runs.
pub(super) trait Feature {
    type Command: Command
    where
        Self: Sized;
    type Update
    where
        Self: Sized;

    /// Gives the direct answer, if the command has one.
    fn handle(&mut self, command: Self::Command, cx: &mut Context) -> Option<Self::Update>
    where
        Self: Sized;

    /// Catches up with the snapshot. It may make another.
    fn sync(&mut self, _cx: &mut Context) {}

    /// What the page has yet to hear.
    fn report(&mut self, _cx: &mut Context) -> Vec<Self::Update>
    where
        Self: Sized,
    {
        Vec::new()
    }

    /// Is offered each new text of the user's, and gives it back unless it will put IR in the store itself.
    fn claim(&mut self, text: String) -> Option<String> {
        Some(text)
    }

    /// The text that it has claimed.
    fn held_text(&self) -> Option<HeldText<'_>> {
        None
    }

    /// Adds its part to a link or a draft.
    fn save(&mut self, _state: &mut State, _cx: &mut Context) {}

    /// Takes its part of a link whose text has been read. Tells whether the IR is what the link was made from.
    fn restore(&mut self, _state: &State, _cx: &mut Context) -> bool {
        true
    }
}

/// `F` with the cargo feature `full`. The viewer has a feature in its place that does nothing, and so links none of it.
#[cfg(feature = "full")]
pub(super) type InFullBuild<F> = F;

#[cfg(not(feature = "full"))]
#[derive(Default)]
pub(super) struct InFullBuild<F>(std::marker::PhantomData<F>);

#[cfg(not(feature = "full"))]
impl<F: Feature> Feature for InFullBuild<F> {
    type Command = F::Command;
    type Update = F::Update;

    fn handle(&mut self, _: F::Command, _: &mut Context) -> Option<F::Update> {
        None
    }
}
