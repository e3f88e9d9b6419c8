//! Draws a [`Scene`](crate::layout::Scene) through one small [`Painter`] interface. SVG is here; canvas is in `web`.

#[doc(hidden)]
mod emphasis;
#[doc(hidden)]
mod landmarks;
mod painter;
#[doc(hidden)]
mod picture;
mod svg;
mod theme;

pub use emphasis::{Emphasis, Mark, MarkKind, Removal};
pub use painter::{FONT_FAMILY, Font, Painter, Stroke};
pub use picture::{Picture, overview};
pub use svg::{ir_to_svg, to_svg};
pub(crate) use svg::{to_lit_svg, to_svg_with_legend};
pub use theme::{Color, Theme};
