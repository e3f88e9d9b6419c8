//! Questions about the IR as it is shown: find, follow, verify, and names in the editor.

mod call_graph;
mod colors;
mod details;
mod names;
mod narrow;
mod protocol;

pub use protocol::{
    Answer, ColorBy, Count, Details, Focused, Narrowing, Overlay, Question, Scopes, Stop, Summary, Trail,
};

use super::{Camera, Link, Pick, Response, Workspace};
use crate::analysis::{self, Finding, Symbols, TrailOptions};
use crate::draw::{Mark, MarkKind};
use crate::ir::{OpId, ValueId};
use crate::layout::{Target, hue};
use crate::query::{self, Hit};
use crate::source::Diagnostic;

/// How many hits around the present one are lit. More would stall the page, and could not be on the screen together.
const LIT_HITS: usize = 2000;
/// How many stops of a trail are listed, and how many are lit.
const LISTED_STOPS: usize = 300;
const LIT_STOPS: usize = 3000;

#[derive(Default)]
pub(super) struct Explorer {
    symbols: Symbols,
    findings: Vec<Finding>,
    /// The uses that the reader objected to.
    misused: Vec<Target>,
    pub query: String,
    hits: Vec<Target>,
    hit: Option<usize>,
    query_error: Option<String>,
    followed: Option<(ValueId, TrailOptions)>,
    color_by: ColorBy,
    narrower: narrow::Narrower,
    pub is_call_graph: bool,
    /// The ops whose references were followed to a symbol, and that symbol.
    jumps: Vec<(OpId, OpId)>,
    /// Whether the page has yet to hear that the IR has changed.
    is_stale: bool,
}

impl Explorer {
    /// Takes the query and the colours of a link, for the reading that is about to follow.
    pub fn restore(&mut self, state: &crate::link::State) {
        (self.query, self.color_by) = (state.query.clone(), ColorBy::named(&state.color));
    }

    /// Keys do not outlive a reading.
    pub fn forget_keys(&mut self) {
        (self.followed, self.jumps, self.narrower.focus) = (None, Vec::new(), None);
    }
}

impl Workspace {
    /// Looks anew at the IR after it has changed. Gives `diagnostics` with what the verifier finds.
    pub(super) fn examine(&mut self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        self.explorer.findings = self.still(self.step).map_or_else(|| self.verify(), |still| still.findings.clone());
        let (ir, shown, explorer) = (&self.ir, &self.shown, &mut self.explorer);
        explorer.symbols = Symbols::new(ir);
        let invalid: rustc_hash::FxHashSet<_> = diagnostics.iter().filter(|it| it.invalid).map(|it| it.span).collect();
        let uses = ir
            .all_ops()
            .take_while(|_| !invalid.is_empty())
            .flat_map(|op| (0..ir[op].operands().len() as u32).map(move |index| (op, index)));
        let misused =
            uses.filter(|&(op, index)| shown.operand(ir, op, index).is_some_and(|span| invalid.contains(&span)));
        explorer.misused = misused.map(|(op, index)| Target::Use(op, index)).collect();
        let place = |finding: &Finding| {
            finding.diagnostic(ir, |op| shown.name(ir, op), |op, index| shown.operand(ir, op, index))
        };
        diagnostics.extend(explorer.findings.iter().map(place));
        explorer.is_stale = true;
        self.search();
        self.renew_narrowing();
        diagnostics
    }

    pub(super) fn verify(&self) -> Vec<Finding> {
        // What damaged text was read as says little about what it was meant to be.
        let is_damaged = self.diagnostics.iter().any(Diagnostic::is_error);
        if is_damaged { Vec::new() } else { analysis::verify(&self.ir, &self.dialects) }
    }

    pub(super) fn ask(&mut self, question: Question) -> Vec<Response> {
        let mut responses = match question {
            Question::Find(query) => {
                self.explorer.query = query;
                self.search();
                self.go_to_hit(false)
            }
            Question::NextHit { backward } => self.go_to_hit(backward),
            Question::Follow(followed) => {
                self.explorer.followed = followed;
                Vec::new()
            }
            Question::ColorBy(color_by) => {
                self.explorer.color_by = color_by;
                self.redraw(Camera::Keep(self.selected_op()))
            }
            Question::CallGraph(is_on) => {
                self.explorer.is_call_graph = is_on;
                self.redraw(Camera::Start)
            }
            Question::Focus(focus) => self.show_focus(focus),
            Question::Scopes(scopes) => self.group(scopes),
            Question::Back => match self.explorer.jumps.pop() {
                Some((from, _)) => self.select(Pick::Link(Target::Op(from))),
                None => Vec::new(),
            },
            Question::Describe { ticket, offset } => {
                return vec![Response::Explored(Answer::Hint { ticket, hint: self.hint(offset) })];
            }
            Question::Definition(offset) => return self.go_to_definition(offset),
            Question::Rename(offset, name) => return vec![self.rename(offset, name)],
        };
        responses.push(self.overlay());
        responses
    }

    /// Completes `responses`: colours a new picture, and tells what is lit once the IR has changed.
    pub(super) fn explore(&mut self, responses: &mut Vec<Response>) {
        let drawing = responses
            .iter_mut()
            .rev()
            .find_map(|it| if let Response::Drawing(drawing) = it { Some(drawing) } else { None });
        let legend = drawing.map(|drawing| self.color(&mut drawing.scene));
        if std::mem::take(&mut self.explorer.is_stale) {
            responses.push(Response::Explored(Answer::Summary(self.summary())));
        }
        if let Some(legend) = legend {
            responses.extend([Response::Explored(Answer::Legend(legend)), self.overlay()]);
        }
    }

    /// Notes a step from an op to a symbol that it names, so that it can be taken back.
    pub(super) fn note_jump(&mut self, from: Option<OpId>) {
        if let Some((from, to)) = from.zip(self.selected_op())
            && self.explorer.symbols.references_to(to).any(|reference| reference.op == from)
        {
            self.explorer.jumps.push((from, to));
        }
    }

    fn search(&mut self) {
        let found = query::find(&mut self.ir, &self.dialects, &self.explorer.query);
        let describer = self.describer();
        let target = |hit| match hit {
            Hit::Op(op) => Target::Op(describer.face(op)),
            Hit::Argument(value) => Target::Value(value),
        };
        let mut hits: Vec<_> = found.iter().flatten().copied().map(target).collect();
        hits.dedup();
        (self.explorer.hits, self.explorer.hit, self.explorer.query_error) = (hits, None, found.err());
    }

    fn go_to_hit(&mut self, backward: bool) -> Vec<Response> {
        let Explorer { hits, hit, .. } = &mut self.explorer;
        let Some(last) = hits.len().checked_sub(1) else { return Vec::new() };
        let next = match (*hit, backward) {
            (None, false) => 0,
            (Some(at), false) => (at + 1) % hits.len(),
            (None | Some(0), true) => last,
            (Some(at), true) => at - 1,
        };
        *hit = Some(next);
        let target = hits[next];
        self.select(Pick::Link(target))
    }

    fn overlay(&self) -> Response {
        let explorer = &self.explorer;
        let first = explorer.hit.unwrap_or(0).saturating_sub(LIT_HITS / 2);
        let mut lit: Vec<_> =
            explorer.hits.iter().skip(first).take(LIT_HITS).map(|&target| (target, MarkKind::Matched)).collect();
        let trail = explorer.followed.filter(|&(value, _)| self.exists(Target::Value(value)));
        let trail = trail.map(|(value, options)| self.trail(value, options, &mut lit));
        let text = lit.iter().filter_map(|&(target, kind)| Some(self.shown.mark(self.place(target)?, kind))).collect();
        let wrong =
            explorer.findings.iter().map(|it| it.operand.map_or(Target::Op(it.op), |index| Target::Use(it.op, index)));
        lit.extend(wrong.chain(explorer.misused.iter().copied()).map(|target| (target, MarkKind::Error)));
        Response::Explored(Answer::Overlay(Box::new(Overlay {
            graph: lit.into_iter().map(|(target, kind)| Mark { target, kind, label: String::new() }).collect(),
            text,
            hits: explorer.hits.len(),
            hit: explorer.hit,
            query_error: explorer.query_error.clone(),
            trail,
            narrowing: self.narrowing(),
            is_call_graph: explorer.is_call_graph,
        })))
    }

    fn trail(&self, value: ValueId, options: TrailOptions, lit: &mut Vec<(Target, MarkKind)>) -> Trail {
        let hops = analysis::trail(&self.ir, &self.dialects, value, options);
        let kind = if options.backward { MarkKind::Input } else { MarkKind::User };
        let mut children = vec![Vec::new(); hops.len() + 1];
        for (index, hop) in hops.iter().enumerate() {
            children[hop.parent.unwrap_or(hops.len())].push(index);
            let op = if options.backward { self.ir[hop.value].defining_op() } else { hop.at.map(|at| at.op) };
            let places = [hop.at.map(|at| Target::Use(at.op, at.index)), op.map(|op| self.link(op).target)];
            lit.extend(places.into_iter().flatten().filter(|_| index < LIT_STOPS).map(|target| (target, kind)));
        }
        // Depth first, so that the list reads as paths.
        let (mut stops, mut waiting) = (Vec::new(), vec![(hops.len(), 0)]);
        while let Some((index, depth)) = waiting.pop().filter(|_| stops.len() < LISTED_STOPS) {
            waiting.extend(children[index].iter().rev().map(|&child| (child, depth + 1)));
            let Some(hop) = hops.get(index) else { continue };
            let definition = self.definition(hop.value).filter(|_| options.backward);
            let by = hop.at.map(|at| {
                if options.backward {
                    format!(", by #{} of {}", at.index, self.ir.op_name(at.op))
                } else {
                    String::new()
                }
            });
            let link = definition.or_else(|| hop.at.map(|at| self.user_link(at)));
            stops.push(Stop {
                link: link.unwrap_or_else(|| Link {
                    target: Target::Value(hop.value),
                    label: "an outside input".into(),
                    place: String::new(),
                }),
                depth: depth - 1,
                value: self.value_name(hop.value) + &by.unwrap_or_default(),
                ty: self.type_text(hop.value, 200),
                hue: hue(&self.ir, hop.value),
                fate: hop.fate,
            });
        }
        Trail { value, name: self.value_name(value), options, more: hops.len() - stops.len(), stops }
    }
}
