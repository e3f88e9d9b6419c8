//! `irscope graph`

use crate::io::{Failure, Input, Outcome, output_json, output_text};
use irscope::dialect::Dialects;
use irscope::draw::Theme;
use irscope::export;
use irscope::ir::OpId;
use irscope::layout::{Focus, Reach, View};
use irscope::source::LineIndex;
use irscope::syntax::Parsed;
use irscope::workspace::batch;
use irscope::workspace::explore::ColorBy;

#[derive(clap::Args)]
pub struct Graph {
    #[command(flatten)]
    input: Input,
    #[arg(long, value_enum, default_value = "json")]
    format: Format,
    /// In SVG, show each block as its text, and only branches as edges
    #[arg(long)]
    control_flow: bool,
    #[command(flatten)]
    look: Look,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Json,
    Svg,
    Dot,
}

/// The page's ways to show less, or to say more.
#[derive(clap::Args)]
#[command(next_help_heading = "Views (OP is LINE or LINE:COL; JSON and DOT take only the focus)")]
struct Look {
    /// Fold each large block into a few sections, as the page does at first
    #[arg(long, conflicts_with_all = ["focus", "scopes", "open_scope", "control_flow"])]
    overview: bool,
    /// The same, with the section of this op open (may be repeated)
    #[arg(long, value_name = "OP", conflicts_with_all = ["focus", "scopes", "open_scope", "control_flow"])]
    open: Vec<String>,
    /// Fold the regions of this op, or unfold implicit ones (may be repeated)
    #[arg(long, value_name = "OP")]
    fold: Vec<String>,
    /// Show each name scope of the locations as one box
    #[arg(long)]
    scopes: bool,
    /// The same, with this scope unfolded (may be repeated)
    #[arg(long, value_name = "PATH")]
    open_scope: Vec<String>,
    /// Show only what this op has to do with
    #[arg(long, value_name = "OP")]
    focus: Option<String>,
    /// How far the focus goes: a number of edges (2 at first), `backward` or `forward`
    #[arg(long, requires = "focus", value_parser = reach)]
    reach: Option<Reach>,
    /// Show the paths between the focus and this op
    #[arg(long, value_name = "OP", requires = "focus", conflicts_with = "reach")]
    to: Option<String>,
    /// Colour ops by `element_type`, `shape`, `size`, `dialect`, `sharding` or `attribute:NAME`
    #[arg(long, value_name = "BY", value_parser = color)]
    color: Option<ColorBy>,
}

fn reach(text: &str) -> Result<Reach, &'static str> {
    match text {
        "backward" => Ok(Reach::Backward),
        "forward" => Ok(Reach::Forward),
        _ => text.parse().map(Reach::Within).map_err(|_| "expected a number, `backward` or `forward`"),
    }
}

fn color(text: &str) -> Result<ColorBy, &'static str> {
    let known = Some(ColorBy::named(text)).filter(|color| color.name() == text);
    known.ok_or("expected `element_type`, `shape`, `size`, `dialect`, `sharding` or `attribute:NAME`")
}

/// Of the ops whose names are on that line, the last that begins by that column, or else the first.
fn op_at(parsed: &Parsed, place: &str) -> Outcome<OpId> {
    let (line, col) = place.split_once(':').unwrap_or((place, "1"));
    let (Ok(line), Ok(col)) = (line.parse::<u32>(), col.parse::<u32>()) else {
        return Err(Failure::Call(format!("expected LINE or LINE:COL, as in 12:5, and not `{place}`")));
    };
    let ir = &parsed.ir;
    let lines = LineIndex::new(&parsed.text);
    let placed = ir.all_ops().filter_map(|op| Some((op, lines.position(ir[op].name_span()?.start))));
    let on_line: Vec<_> = placed.filter(|(_, at)| at.line == line).collect();
    let found = on_line.iter().rfind(|(_, at)| at.col <= col).or(on_line.first());
    found.map(|&(op, _)| op).ok_or_else(|| Failure::Call(format!("no op is named on line {line}")))
}

impl Look {
    fn needs_svg(&self) -> bool {
        let lists = [&self.open, &self.fold, &self.open_scope];
        self.overview || self.scopes || self.color.is_some() || lists.iter().any(|list| !list.is_empty())
    }

    /// A view of each part, or with a focus of its part alone.
    fn views(&self, parsed: &Parsed, dialects: &Dialects) -> Outcome<Vec<View>> {
        let ir = &parsed.ir;
        let ops = |places: &[String]| places.iter().map(|place| op_at(parsed, place)).collect::<Outcome<Vec<_>>>();
        let folded = ops(&self.fold)?;
        if let Some(&op) = folded.iter().find(|&&op| ir[op].regions().is_empty()) {
            return Err(Failure::Call(format!("`{}` has no regions to fold", ir.op_name(op))));
        }
        let opened = ops(&self.open)?;
        let end = ops(self.to.as_slice())?.pop().map(Reach::Between);
        let reach = end.or(self.reach).unwrap_or(Reach::Within(2));
        let only = ops(self.focus.as_slice())?.pop().map(|op| std::rc::Rc::new(Focus { op, reach }.ops(ir, dialects)));
        let with_outer = |path: &String| {
            path.match_indices('/').map(|(at, _)| path[..at].to_owned()).chain([path.clone()]).collect::<Vec<_>>()
        };
        let view = |root| {
            let mut view = View::new(root);
            view.toggled = folded.iter().copied().collect();
            view.only = only.clone();
            if self.scopes || !self.open_scope.is_empty() {
                view.open_scopes = Some(self.open_scope.iter().flat_map(with_outer).collect());
            }
            if self.overview || !opened.is_empty() {
                view.open_sections = Some(Default::default());
                let keys: Vec<_> = opened.iter().flat_map(|&op| view.keys_to(ir, dialects, op)).collect();
                view.open_sections = Some(keys.into_iter().collect());
            }
            view
        };
        let roots = ir.parts().iter().map(|part| part.root);
        Ok(roots.filter(|root| only.as_ref().is_none_or(|only| only.contains(root))).map(view).collect())
    }
}

impl Graph {
    pub fn run(self) -> Outcome {
        if self.format != Format::Svg && self.look.needs_svg() {
            return Err(Failure::Call("folds and colours need `--format svg`".into()));
        }
        let (parsed, dialects) = self.input.load("")?;
        let mut views = self.look.views(&parsed, &dialects)?;
        let only = views.first().and_then(|view| view.only.clone());
        match self.format {
            Format::Json => output_json(&export::Graph::of(&parsed, only.as_deref()))?,
            Format::Svg => {
                views.iter_mut().for_each(|view| view.options.control_flow = self.control_flow);
                let color_by = self.look.color.unwrap_or_default();
                output_text(&batch::svg_of_views(&parsed, &dialects, &views, &color_by, Theme::Light))?;
            }
            Format::Dot => output_text(&export::to_dot_of(&parsed.ir, only.as_deref()))?,
        }
        self.input.report(&parsed)
    }
}
