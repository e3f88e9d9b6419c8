//! The list of features, and the messages between the page and the workspace, which have a variant for each.

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::feature::{Command, Feature};
use super::inspector::Inspection;
use super::messages::{Drawing, Marks, Pick, Problem, TextKind, TextMark};
use super::sharing::{Transfer, Transferred};
use super::{explore, passes, reproducer, running, stepping};
use crate::ir::OpId;
use crate::layout::{Options, Target};
use crate::patterns::split::needs_full_build;
use crate::source::{Diagnostic, is_bytecode};

/// Declares [`Features`], [`Request`] and [`Response`] from the list at the end of this file.
macro_rules! features {
    ($($field:ident: $feature:ty, $request:ident($command:ty) => $response:ident($update:ty);)*) => {
        #[derive(Default)]
        pub(super) struct Features {
            $(pub $field: $feature,)*
        }

        /// What the page asks. Each gets one list of responses, which the page applies in order.
        #[derive(Debug, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Request {
            /// The bytes of a file or a paste: IR in any encoding, or a dialect table.
            Open(#[serde(with = "serde_bytes")] Vec<u8>),
            /// The names and bytes of several files of IR.
            OpenTogether(Vec<(String, serde_bytes::ByteBuf)>),
            /// The names and texts of `.td` files, whose dialects are to be loaded.
            ImportOds(Vec<(String, String)>),
            /// A new text, to be seen from its start, with the problems met in decoding it.
            Replace {
                text: String,
                problems: Vec<Diagnostic>,
            },
            /// The text after some typing. The view stays as it is.
            Edit(String),
            Options(Options),
            /// Shows another part of the file.
            Part(usize),
            /// Shows one op alone, or the whole part again.
            Enter(Option<OpId>),
            /// Folds or unfolds an op.
            Fold(OpId),
            Select(Pick),
            Hover(Pick),
            Transfer(Transfer),
            $($request($command),)*
        }

        #[derive(Debug, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Response {
            /// The user's text is now this.
            Text(#[serde(with = "utf8")] String),
            /// Show this text, read-only, in place of the user's; or the user's again.
            ReadOnlyText(Option<String>),
            Problems(TextKind, Vec<Problem>),
            Drawing(Box<Drawing>),
            Selected {
                inspection: Option<Box<Inspection>>,
                marks: Vec<TextMark>,
                /// Scroll the IR's editor to this offset.
                reveal_text: Option<u32>,
                reveal_graph: bool,
            },
            Hovered {
                target: Option<Target>,
                marks: Vec<TextMark>,
                /// What the picture abbreviates, in full.
                tooltip: String,
            },
            /// Replaces all marks other than those of the selection.
            Marks(Marks),
            Transferred(Transferred),
            /// The table that was made for [`Request::ImportOds`], and is now in force.
            Imported(String),
            Notice(String),
            $($response($update),)*
        }

        impl Features {
            pub fn all(&mut self) -> Vec<&mut dyn Feature> {
                vec![$(&mut self.$field),*]
            }

            /// Hands `request` to the feature whose it is.
            pub fn handle(&mut self, request: Request, cx: &mut Context) -> Option<Response> {
                match request {
                    $(Request::$request(command) => self.$field.handle(command, cx).map(Response::$response),)*
                    _ => None,
                }
            }

            pub fn report(&mut self, cx: &mut Context) -> Vec<Response> {
                let mut responses = Vec::new();
                $(responses.extend(self.$field.report(cx).into_iter().map(Response::$response));)*
                responses
            }
        }

        impl Request {
            /// The texts that will be read, whose dialects must be loaded first.
            pub(super) fn texts(&self) -> Vec<&str> {
                match self {
                    Request::Replace { text, .. } | Request::Edit(text) => vec![text],
                    Request::Transfer(Transfer::Restore(state)) => vec![&state.ir, &state.patterns],
                    Request::ImportOds(files) => {
                        files.iter().flat_map(|file| file.1.lines()).filter(|line| line.starts_with("include")).collect()
                    }
                    $(Request::$request(command) => command.text().into_iter().collect(),)*
                    _ => Vec::new(),
                }
            }

            /// Whether the user asked for it, and so waits for the answer.
            pub fn is_awaited(&self) -> bool {
                match self {
                    $(Request::$request(command) => command.is_awaited(),)*
                    other => !matches!(other, Request::Hover(_)),
                }
            }

            /// Whether `earlier` need not be sent once this request follows it directly.
            pub fn supersedes(&self, earlier: &Request) -> bool {
                match (earlier, self) {
                    (Request::Hover(_), Request::Hover(_))
                    | (Request::Edit(_), Request::Edit(_))
                    | (Request::Select(_), Request::Select(_))
                    | (Request::Options(_), Request::Options(_)) => true,
                    $((Request::$request(earlier), Request::$request(later)) if later.supersedes(earlier) => true,)*
                    _ => !earlier.is_awaited() && self.is_awaited(),
                }
            }
        }
    };
}

impl Request {
    /// The bytes of the files that it brings.
    pub(super) fn files(&self) -> Vec<&[u8]> {
        match self {
            Request::Open(bytes) => vec![bytes],
            Request::OpenTogether(files) => files.iter().map(|(_, bytes)| &bytes[..]).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether only the worker with the cargo feature `full` can answer it. The other hands it back unanswered.
    pub fn needs_full_worker(&self) -> bool {
        match self {
            Request::ImportOds(_) => true,
            Request::Open(_) | Request::OpenTogether(_) => self.files().into_iter().any(is_bytecode),
            Request::Stepping(stepping::Command::Patterns(text)) => needs_full_build(text),
            Request::Transfer(Transfer::Restore(state)) => {
                needs_full_build(&state.patterns) || state.driver.fold || state.evaluation.is_some()
            }
            Request::Stepping(stepping::Command::Options(options)) => options.fold,
            Request::Stepping(stepping::Command::Check | stepping::Command::Test(_))
            | Request::Passes(passes::Command::Bisect)
            | Request::Running(_) => true,
            _ => false,
        }
    }
}

/// Bytes enter and leave WebAssembly several times faster than a string does.
mod utf8 {
    use serde::{Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(text.as_bytes())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        String::from_utf8(serde_bytes::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

// Those that change the IR come before those that only read it.
features! {
    passes: passes::LogBrowser, Passes(passes::Command) => Passes(Option<Box<passes::Status>>);
    stepper: stepping::Stepper, Stepping(stepping::Command) => Stepping(stepping::Update);
    explorer: explore::Explorer, Explore(explore::Question) => Explored(explore::Answer);
    runner: running::Runner, Running(running::Command) => Running(running::Update);
    copier: reproducer::Copier, Slice(reproducer::Command) => Sliced(String);
}
