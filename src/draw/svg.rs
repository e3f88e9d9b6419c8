//! A painter that writes standalone SVG, with real text.

use std::fmt::{self, Display, Write};

use super::{Color, Emphasis, FONT_FAMILY, Font, Painter, Picture, Stroke, Theme};
use crate::dialect::Dialects;
use crate::ir::Ir;
use crate::layout::metrics::{SMALL_FONT, text_width};
use crate::layout::{Options, Point, Rect, Scene, Tone, View, curves, layout};

/// Lays out all parts of `ir`, and draws them as [`to_svg`] does.
///
/// ```
/// use irscope::{dialect::Dialects, draw, syntax};
///
/// let dialects = Dialects::default();
/// let ir = syntax::parse("%y = my.negate %x : i8".into(), &dialects).ir;
/// assert!(draw::ir_to_svg(&ir, &dialects, Default::default(), draw::Theme::Dark).contains(">negate<"));
/// ```
pub fn ir_to_svg(ir: &Ir, dialects: &Dialects, options: Options, theme: Theme) -> String {
    let scenes = ir.parts().iter().map(|part| layout(ir, dialects, &View { options, ..View::new(part.root) }));
    to_svg(&scenes.collect::<Vec<_>>(), theme)
}

/// Whole scenes, one under another, as an SVG document. It has its own background, so it reads on a page of either
/// theme.
pub fn to_svg(scenes: &[Scene], theme: Theme) -> String {
    to_svg_with_legend(scenes, &[], theme)
}

pub(crate) fn to_svg_with_legend(scenes: &[Scene], legend: &[(Tone, String)], theme: Theme) -> String {
    let emphasis = &Emphasis::default();
    let picture = |scene| Picture { scene, emphasis, theme, area: Scene::bounds(scene).grown(MARGIN), zoom: 1.0 };
    document(&scenes.iter().filter(|scene| !scene.nodes.is_empty()).map(picture).collect::<Vec<_>>(), legend, theme)
}

/// One scene with what is lit in it, and under it a row for each colour of the `legend`.
pub(crate) fn to_lit_svg(scene: &Scene, emphasis: &Emphasis, legend: &[(Tone, String)], theme: Theme) -> String {
    let longest_flag = emphasis.flags.iter().map(|flag| &flag.2).chain(emphasis.values.iter().map(|value| &value.1));
    let longest_flag = longest_flag.map(|label| text_width(label, SMALL_FONT)).max().unwrap_or(0);
    let area = emphasis.ghost_rects().fold(scene.bounds(), Rect::union).grown(MARGIN);
    // Flags and values stand to the left of what they are about.
    let picture = Picture { scene, emphasis, theme, area: Rect { left: area.left - longest_flag, ..area }, zoom: 1.0 };
    document(if scene.nodes.is_empty() { &[] } else { std::slice::from_ref(&picture) }, legend, theme)
}

const MARGIN: i32 = 24;
const LEGEND_ROW: i32 = 18;

fn document(pictures: &[Picture], legend: &[(Tone, String)], theme: Theme) -> String {
    let legend_widths = legend.iter().map(|(_, label)| text_width(label, SMALL_FONT) + LEGEND_ROW + 2 * MARGIN);
    let width = pictures.iter().map(|it| it.area.width()).chain(legend_widths).max().unwrap_or(1);
    let legend_height = if legend.is_empty() { 0 } else { LEGEND_ROW * legend.len() as i32 + MARGIN };
    let height = (pictures.iter().map(|it| it.area.height()).sum::<i32>() + legend_height).max(1);
    let mut svg = Svg(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FONT_FAMILY}\" style=\"font-variant-ligatures:none\">\n",
    ));
    svg.rect(Rect::new(0, 0, width, height), 0, Some(theme.background()), None);
    let mut top = 0;
    for picture in pictures {
        let area = picture.area;
        svg.put(format_args!("<g transform=\"translate({} {})\">\n", -area.left, top - area.top));
        picture.paint(&mut svg);
        svg.0.push_str("</g>\n");
        top += area.height();
    }
    for (tone, label) in legend {
        svg.rect(Rect::new(MARGIN, top, 10, 10), 5, Some(theme.tone(*tone)), None);
        let font = Font { color: theme.ink(), size: SMALL_FONT, bold: false };
        svg.text(Point::new(MARGIN + LEGEND_ROW, top + 9), label, font);
        top += LEGEND_ROW;
    }
    svg.0 + "</svg>\n"
}

struct Svg(String);

impl Svg {
    fn put(&mut self, text: fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = self.0.write_fmt(text);
    }

    /// Ends a shape's element with its paint.
    fn close(&mut self, fill: Option<Color>, stroke: Option<Stroke>) {
        self.put(format_args!(" fill=\"{}\"", fill.as_ref().map_or(&"none" as &dyn Display, |color| color)));
        if let Some(Stroke { color, width, dashed }) = stroke {
            let dashes = if dashed { " stroke-dasharray=\"4 3\"" } else { "" };
            self.put(format_args!(" stroke=\"{color}\" stroke-width=\"{width}\"{dashes}"));
        }
        self.0.push_str("/>\n");
    }
}

impl Painter for Svg {
    fn rect(&mut self, rect: Rect, radius: i32, fill: Option<Color>, stroke: Option<Stroke>) {
        let x = rect.left;
        let y = rect.top;
        let width = rect.width();
        let height = rect.height();
        self.put(format_args!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\""));
        self.close(fill, stroke);
    }

    fn paths(&mut self, paths: &[&[Point]], stroke: Stroke) {
        // XML parsers limit the length of an attribute.
        for paths in paths.chunks(256) {
            self.0.push_str("<path d=\"");
            for path in paths {
                self.put(format_args!("M{} {}", path[0].x, path[0].y));
                for [from, a, b, to] in curves(path) {
                    if from.x == to.x {
                        self.put(format_args!("V{}", to.y));
                    } else {
                        self.put(format_args!("C{} {} {} {} {} {}", a.x, a.y, b.x, b.y, to.x, to.y));
                    }
                }
            }
            self.0.push('"');
            self.close(None, Some(stroke));
        }
    }

    fn triangle(&mut self, [a, b, c]: [Point; 3], fill: Color) {
        self.put(format_args!("<path d=\"M{} {} {} {} {} {}z\"", a.x, a.y, b.x, b.y, c.x, c.y));
        self.close(Some(fill), None);
    }

    fn text(&mut self, Point { x, y }: Point, text: &str, Font { color, size, bold }: Font) {
        if text.is_empty() {
            return;
        }
        let weight = if bold { " font-weight=\"600\"" } else { "" };
        self.put(format_args!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{color}\"{weight}>"));
        for c in text.chars() {
            match c {
                '<' => self.0.push_str("&lt;"),
                '>' => self.0.push_str("&gt;"),
                '&' => self.0.push_str("&amp;"),
                // XML cannot hold these, even escaped.
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => self.0.push(char::REPLACEMENT_CHARACTER),
                c => self.0.push(c),
            }
        }
        self.0.push_str("</text>\n");
    }
}
