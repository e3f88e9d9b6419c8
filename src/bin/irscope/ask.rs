//! `irscope uses` and `irscope find`

use crate::io::{Failure, Input, Outcome, output_json, output_text, warn};
use irscope::analysis::{self, Fate, Named, Symbols, TrailOptions};
use irscope::ir::{Frame, Ir, OpId, ValueId};
use irscope::query::{self, Hit};
use irscope::source::{LineIndex, Position, Span};
use serde::Serialize;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// One line of an answer.
#[derive(Default, Serialize)]
struct Row {
    op: Option<String>,
    line: Option<u32>,
    col: Option<u32>,
    operand: Option<u32>,
    value: Option<String>,
    #[serde(rename = "type")]
    ty: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attribute: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fate: Option<Fate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    location: Vec<Frame>,
}

impl Row {
    /// At `op`, or else where `value` is defined.
    fn new(ir: &Ir, lines: &LineIndex, op: Option<OpId>, value: Option<ValueId>) -> Self {
        let span: Option<Span> = op.map_or_else(|| ir[value?].span(), |op| ir[op].name_span());
        let (line, col) = span.map(|span| lines.position(span.start)).map(|at| (at.line, at.col)).unzip();
        let ty = value.and_then(|value| ir[value].ty()).map(|ty| ir.context.type_text(ty));
        Row {
            op: op.map(|op| ir.op_name(op).into()),
            line,
            col,
            value: value.and_then(|value| ir.value_name(value)),
            ty,
            ..Row::default()
        }
    }

    fn text(&self) -> String {
        let place = self.line.zip(self.col).map_or("implicit:".into(), |(line, col)| format!("{line}:{col}:"));
        let fate = self.fate.and_then(|fate| match fate {
            Fate::Passed => Some("(passed on)"),
            Fate::Outside => Some("(outside this text from here)"),
            Fate::Unknown => Some("(the trail stops here: no table says where this op passes values)"),
            Fate::Ends => None,
        });
        let words = [
            Some(place),
            self.op.clone(),
            self.operand.map(|index| format!("operand {index}")),
            self.attribute.as_ref().map(|name| format!("attribute {name}")),
            self.value.clone(),
            self.ty.as_ref().map(|ty| format!(": {ty}")),
            fate.map(String::from),
            self.location.iter().find_map(Frame::place).map(|place| format!("at {place}")),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ") + "\n"
    }
}

fn output_rows(rows: &[Row], format: Format) -> Outcome {
    match format {
        Format::Json => output_json(&rows),
        Format::Text => output_text(&rows.iter().map(Row::text).collect::<String>()),
    }
}

fn position(text: &str) -> Result<Position, &'static str> {
    let numbers = text
        .split_once(':')
        .and_then(|(line, col)| Some(Position { line: line.parse().ok()?, col: col.parse().ok()? }));
    numbers.ok_or("expected LINE:COL, as in 12:5")
}

#[derive(clap::Args)]
pub struct Uses {
    #[command(flatten)]
    input: Input,
    /// Any place in the name of a value or symbol
    #[arg(value_name = "LINE:COL", value_parser = position)]
    at: Position,
    /// Follow the value through regions, branches and calls
    #[arg(long)]
    through: bool,
    /// Follow it through casts, identities and views too
    #[arg(long)]
    casts: bool,
    /// List where the value comes from
    #[arg(long)]
    backward: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Uses {
    pub fn run(self) -> Outcome {
        let (parsed, dialects) = self.input.load("")?;
        let ir = &parsed.ir;
        let lines = LineIndex::new(&parsed.text);
        let Position { line, col } = self.at;
        let named = lines.offset(self.at).and_then(|offset| analysis::named_at(&parsed.text, ir, offset));
        let mut rows = Vec::new();
        match named {
            None => {
                self.input.report(&parsed)?;
                return Err(Failure::Call(format!(
                    "no value, and no symbol that is defined, is named at {line}:{col}"
                )));
            }
            Some(Named::Symbol(symbol)) if self.backward => rows.push(Row::new(ir, &lines, Some(symbol), None)),
            Some(Named::Symbol(symbol)) => rows.extend(Symbols::new(ir).references_to(symbol).map(|reference| Row {
                attribute: Some(ir[reference.attribute].into()),
                ..Row::new(ir, &lines, Some(reference.op), None)
            })),
            Some(Named::Value(value)) => {
                let options =
                    TrailOptions { backward: self.backward, through: self.through || self.casts, casts: self.casts };
                for hop in analysis::trail(ir, &dialects, value, options) {
                    let row = |op, operand, fate| Row {
                        operand,
                        fate: Some(fate),
                        ..Row::new(ir, &lines, op, Some(hop.value))
                    };
                    let passed = if self.backward { Fate::Passed } else { hop.fate };
                    rows.extend(hop.at.map(|at| row(Some(at.op), Some(at.index), passed)));
                    if self.backward && (hop.fate != Fate::Passed || !options.through) {
                        rows.push(row(ir[hop.value].defining_op(), None, hop.fate));
                    }
                }
            }
        }
        output_rows(&rows, self.format)?;
        self.input.report(&parsed)
    }
}

#[derive(clap::Args)]
pub struct Find {
    #[command(flatten)]
    input: Input,
    /// Text, /regex/, filters such as `op:dot rank:>2 is:dynamic`, or a PDLL match that begins with `op<`
    #[arg(allow_hyphen_values = true)]
    query: String,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Find {
    pub fn run(self) -> Outcome {
        let (mut parsed, dialects) = self.input.load(&self.query)?;
        let found = query::find(&mut parsed.ir, &dialects, &self.query);
        let ir = &parsed.ir;
        let copied = || query::find_copied(ir, &parsed.text, &|op| ir[op].span(), &self.query);
        let hits = match found {
            Ok(hits) if !hits.is_empty() => hits,
            found => Some(copied())
                .filter(|hits| !hits.is_empty())
                .map_or(found, Ok)
                .map_err(|error| Failure::Call(format!("in the query: {error}")))?,
        };
        let meant = if hits.is_empty() { query::suggestions(ir, &dialects, &self.query) } else { Vec::new() };
        if !meant.is_empty() {
            warn(&format!("irscope: note: nothing is found; here that is called `{}`\n", meant.join("`, `")));
        }
        let lines = LineIndex::new(&parsed.text);
        let row = |hit| {
            let (op, value, location) = match hit {
                Hit::Op(op) => (Some(op), ir[op].results().first().copied(), ir[op].location()),
                Hit::Argument(value) => (None, Some(value), ir[value].location()),
            };
            Row {
                bytes: value.and_then(|value| analysis::size_in_bytes(&ir.context, ir[value].ty()?)),
                location: location.map(|location| ir.context.frames(location)).unwrap_or_default(),
                ..Row::new(ir, &lines, op, value)
            }
        };
        output_rows(&hits.into_iter().map(row).collect::<Vec<_>>(), self.format)?;
        self.input.report(&parsed)
    }
}
