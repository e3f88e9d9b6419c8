//! The list of features, and the messages between the page and the workspace, which have a variant for each.

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::feature::{Command, Feature, InFullBuild};
use super::inspector::Inspection;
use super::messages::{Drawing, Marks, Pick, Problem, TextKind, TextMark};
use super::sharing::{Purpose, Transfer, Transferred};
use super::{explore, packed, passes, reproducer, running, stepping};
use crate::ir::OpId;
use crate::layout::{Options, Target};
use crate::passes::may_be_log;
use crate::source::{Diagnostic, bytecode_in, is_gzip};

/// A text of more bytes is drawn before it is verified, counted and searched.
pub(super) const LONG_TEXT: usize = 1 << 20;

/// Declares [`Features`], [`Request`] and [`Response`] from the list at the end of this file.
macro_rules! features {
    ($($field:ident: $feature:ty, $request:ident($(#[$form:meta])? $command:ty) => $response:ident($update:ty);)*) => {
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
                #[serde(with = "packed")]
                problems: Vec<Diagnostic>,
            },
            /// The text after some typing. The view stays as it is.
            Edit(String),
            Options(Options),
            /// Shows another part of the file.
            Part(usize),
            /// Shows one op alone, or the whole part again.
            Enter(#[serde(with = "packed")] Option<OpId>),
            /// Folds or unfolds an op.
            Fold(#[serde(with = "packed")] OpId),
            Select(#[serde(with = "packed")] Pick),
            Hover(#[serde(with = "packed")] Pick),
            Transfer(Transfer),
            /// Asks for what [`Response::PictureFirst`] has put off.
            CatchUp,
            $($request($(#[$form])? $command),)*
        }

        #[derive(Debug, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Response {
            /// The user's text is now this.
            Text(#[serde(with = "utf8")] String),
            /// Show this text, read-only, in place of the user's; or the user's again.
            ReadOnlyText(#[serde(with = "packed")] Option<String>),
            Problems(TextKind, #[serde(with = "packed")] Vec<Problem>),
            Drawing(#[serde(with = "packed")] Box<Drawing>),
            Selected {
                #[serde(with = "packed")]
                inspection: Option<Box<Inspection>>,
                #[serde(with = "packed")]
                marks: Vec<TextMark>,
                /// Scroll the IR's editor to this offset.
                reveal_text: Option<u32>,
                reveal_graph: bool,
            },
            Hovered {
                #[serde(with = "packed")]
                target: Option<Target>,
                #[serde(with = "packed")]
                marks: Vec<TextMark>,
                /// What the picture abbreviates, in full.
                tooltip: String,
            },
            /// Replaces all marks other than those of the selection.
            Marks(#[serde(with = "packed")] Marks),
            Transferred(Transferred),
            /// The table that was made for [`Request::ImportOds`], and is now in force.
            Imported(String),
            Notice(String),
            /// The viewer's whole answer to a request that it has left undone.
            NeedsFullWorker,
            /// Only the text and the picture follow. Forget all else, and send [`Request::CatchUp`] before any other.
            PictureFirst,
            $($response(#[serde(with = "packed")] $update),)*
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
                    Request::Transfer(Transfer::Restore(state) | Transfer::TakeOver(state)) => vec![&state.ir, &state.patterns],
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

    /// Whether it takes the cargo feature `full`. Patterns do not: the viewer draws the IR, and leaves them for later.
    pub fn needs_full_worker(&self) -> bool {
        // The viewer is built to be small. On a long text it would lose more time than it saves.
        let is_beyond = |text: &str| text.len() > LONG_TEXT || may_be_log(text);
        match self {
            Request::Open(bytes) => bytes.len() > LONG_TEXT || is_gzip(bytes) || bytecode_in(bytes).is_some(),
            Request::Replace { text, .. } | Request::Edit(text) => is_beyond(text),
            Request::Transfer(Transfer::Restore(state)) => !state.is_plain_view() || is_beyond(&state.ir),
            Request::Transfer(Transfer::Capture(.., purpose)) => {
                !matches!(purpose, Purpose::Draft(_) | Purpose::Handover)
            }
            Request::Explore(question) => question.is_analysis(),
            Request::Stepping(command) => command.runs_patterns(),
            Request::OpenTogether(_)
            | Request::ImportOds(_)
            | Request::Transfer(Transfer::Export(_))
            | Request::Running(_)
            | Request::Slice(_) => true,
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
    passes: InFullBuild<passes::LogBrowser>, Passes(#[serde(with = "packed")] passes::Command) => Passes(Option<Box<passes::Status>>);
    stepper: stepping::Stepper, Stepping(#[serde(with = "packed")] stepping::Command) => Stepping(stepping::Update);
    explorer: explore::Explorer, Explore(#[serde(with = "packed")] explore::Question) => Explored(explore::Answer);
    runner: InFullBuild<running::Runner>, Running(running::Command) => Running(running::Update);
    copier: InFullBuild<reproducer::Copier>, Slice(reproducer::Command) => Sliced(String);
}
