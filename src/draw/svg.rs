//! A painter that writes standalone SVG, with real text.

use std::fmt::{self, Display, Write};

use super::{Color, Emphasis, FONT_FAMILY, Font, Painter, Picture, Stroke, Theme};
use crate::dialect::Dialects;
use crate::ir::Ir;
use crate::layout::{Options, Point, Rect, Scene, View, curves, layout};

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
    let areas = || scenes.iter().filter(|scene| !scene.nodes.is_empty()).map(|scene| (scene, scene.bounds().grown(24)));
    let width = areas().map(|(_, area)| area.width()).max().unwrap_or(1);
    let height = areas().map(|(_, area)| area.height()).sum::<i32>().max(1);
    let mut svg = Svg(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FONT_FAMILY}\" style=\"font-variant-ligatures:none\">\n",
    ));
    svg.rect(Rect::new(0, 0, width, height), 0, Some(theme.background()), None);
    let mut top = 0;
    for (scene, area) in areas() {
        svg.put(format_args!("<g transform=\"translate({} {})\">\n", -area.left, top - area.top));
        Picture { scene, emphasis: &Emphasis::default(), theme, area, zoom: 1.0 }.paint(&mut svg);
        svg.0.push_str("</g>\n");
        top += area.height();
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
