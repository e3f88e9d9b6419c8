//! The view or the selection as a file.

use serde::{Deserialize, Serialize};

use super::Transferred;
use crate::draw::{Theme, ir_to_svg, to_svg};
use crate::export::{Graph, to_dot};
use crate::syntax;
use crate::workspace::{Response, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    Svg,
    /// Comes as SVG, for the page to paint.
    Png,
    Dot,
    Json,
    /// A saved document.
    Document,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Export {
    pub format: Format,
    pub only_selection: bool,
    pub dark: bool,
}

impl Workspace {
    pub(super) fn export(&mut self, Export { format, only_selection, dark }: Export) -> Response {
        let Some(view) = self.view() else { return Response::Notice("There is nothing to export yet.".into()) };
        let theme = if dark { Theme::Dark } else { Theme::Light };
        let ir = &self.ir;
        let read = || {
            let text = match ir[view.root].span() {
                _ if only_selection => self.excerpt(&self.selected_ops()),
                _ if self.entered.is_none() && ir.parts().len() == 1 => self.printed(),
                Some(_) => self.excerpt(&[view.root]),
                None => self.excerpt(&ir.walk(view.root).skip(1).collect::<Vec<_>>()),
            };
            syntax::parse(text, &self.dialects)
        };
        let text = match format {
            Format::Dot => to_dot(&read().ir),
            Format::Json => serde_json::to_string(&Graph::new(&read())).unwrap_or_default() + "\n",
            _ if only_selection => ir_to_svg(&read().ir, &self.dialects, self.options, theme),
            _ => {
                let mut scene = self.scene(&view);
                self.color(&mut scene);
                to_svg(&[scene], theme)
            }
        };
        Response::Transferred(Transferred::File(format, text))
    }
}
