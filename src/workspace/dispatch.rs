//! Takes a request to whatever handles it.

use super::context::{Context, Reply};
use super::features::{Features, LONG_TEXT, Request, Response};
use super::messages::Camera;
use super::open::{self, Contents};
use super::reply::{self, Sent};
use super::sharing::{self, Transfer, Transferred};
use super::snapshot::Store;
use super::view::ViewState;
use crate::link;

/// One open document, and how it is being looked at.
#[derive(Default)]
pub struct Workspace {
    store: Store,
    view: ViewState,
    features: Features,
    sent: Sent,
}

/// A request that cannot be answered yet. Hand each table to [`Workspace::add_table`], then send the request again.
#[derive(Debug)]
pub struct NeedsTables {
    pub names: Vec<&'static str>,
    pub request: Request,
}

impl Workspace {
    /// Gives it a clock in milliseconds, so that a slice of a run ends in time however slow the patterns are.
    #[cfg(feature = "full")]
    pub fn with_clock(mut self, clock: fn() -> f64) -> Self {
        self.features.stepper.clock = Some(clock);
        self
    }

    /// Takes the text of a table that [`NeedsTables`] named, or the reason why it could not be had.
    pub fn add_table(&mut self, name: &str, table: Result<String, String>) {
        self.store.tables_mut().add_bundled(name, table);
    }

    pub fn handle(&mut self, request: Request) -> Result<Vec<Response>, NeedsTables> {
        if !cfg!(feature = "full") && request.needs_full_worker() {
            return Ok(vec![Response::NeedsFullWorker]);
        }
        if matches!(request, Request::Transfer(Transfer::Restore(_))) {
            self.store.tables_mut().drop_own();
        }
        let in_bytecode: Vec<_> = request.files().into_iter().filter_map(open::bytecode_dialects).collect();
        let texts: Vec<_> = request.texts().into_iter().chain(in_bytecode.iter().map(String::as_str)).collect();
        let names = self.store.tables_mut().ask_for(&texts);
        if !names.is_empty() {
            return Err(NeedsTables { names, request });
        }
        let contents = match request {
            Request::Open(bytes) => Contents::of(bytes, self.store.dialects()),
            #[cfg(feature = "full")]
            Request::OpenTogether(files) => Contents::of_several(
                files.into_iter().map(|(name, bytes)| (name, bytes.into_vec())),
                self.store.dialects(),
            ),
            request => return Ok(self.answer(|features, cx| dispatch(request, features, cx))),
        };
        Ok(match contents {
            Contents::Text(text, problems) => return self.handle(Request::Replace { text, problems }),
            Contents::Refused(reason) => vec![Response::Notice(format!("Not opened: {reason}"))],
            Contents::Document(_) if !cfg!(feature = "full") => vec![Response::NeedsFullWorker],
            Contents::Document(text) => {
                vec![Response::Transferred(sharing::opened(link::from_document(text.as_bytes()).map(Box::new), false))]
            }
            Contents::Table(table) => self.answer(|features, cx| {
                open::add_table(&mut features.all(), cx, table);
                Some(Response::Transferred(Transferred::Tables(cx.store.tables().own.clone())))
            }),
        })
    }

    /// Runs `act`, lets the features catch up, and tells the page what has changed.
    fn answer(&mut self, act: impl FnOnce(&mut Features, &mut Context) -> Option<Response>) -> Vec<Response> {
        let features = &mut self.features;
        let mut cx = Context { store: &mut self.store, view: &mut self.view, reply: Reply::default() };
        let mut answer = act(features, &mut cx);
        let is_long = |answer: &mut Response| matches!(answer, Response::Text(text) if text.len() > LONG_TEXT);
        let is_opening = cfg!(feature = "full") && cx.reply.camera == Some(Camera::Start);
        if let Some(text) = answer.take_if(|answer| is_opening && is_long(answer)) {
            return reply::picture_first(text, &cx);
        }
        if let Some(text) = cx.reply.adopted.take() {
            answer = Some(Response::Text(text.clone()));
            open::edit(&mut features.all(), &mut cx, text);
        }
        features.all().iter_mut().for_each(|feature| feature.sync(&mut cx));
        reply::compose(answer, features, cx, &mut self.sent)
    }
}

/// Gives the direct answer, if the request has one.
fn dispatch(request: Request, features: &mut Features, cx: &mut Context) -> Option<Response> {
    match request {
        Request::Replace { text, problems } => {
            let mut features = features.all();
            open::replace(&mut features, cx, text, problems);
            return Some(Response::Text(open::user_text(&features, cx.store).for_editor.into()));
        }
        #[cfg(feature = "full")]
        Request::ImportOds(files) => {
            let (table, notice) = super::ods::import(&files, cx.store.dialects());
            let problem = table.clone().and_then(|table| open::load_table(&mut features.all(), cx, table));
            cx.notify(
                notice + &problem.map(|problem| format!(" Its table has a problem on {problem}")).unwrap_or_default(),
            );
            return table.map(Response::Imported);
        }
        Request::Edit(text) => open::edit(&mut features.all(), cx, text),
        Request::Options(options) => {
            cx.view.options = options;
            cx.redraw(Camera::Keep(cx.selected_op()));
        }
        Request::Part(part) => {
            cx.view.show_part(part);
            cx.redraw(Camera::Start);
        }
        Request::Enter(op) => {
            cx.view.enter(op);
            cx.redraw(Camera::Start);
        }
        Request::Fold(op) => {
            cx.view.fold(cx.store, op);
            cx.redraw(Camera::Keep(Some(op)));
        }
        Request::CatchUp => cx.redraw(Camera::Same),
        Request::Select(pick) => cx.select(pick),
        Request::Hover(pick) => return Some(reply::hovered(cx, pick)),
        Request::Transfer(transfer) => {
            return sharing::handle(transfer, &mut features.all(), cx).map(Response::Transferred);
        }
        request => return features.handle(request, cx),
    }
    None
}
