//! Colours that stand side by side must differ for colour-blind readers too.

use super::*;

type Matrix = [[f64; 3]; 3];

/// Machado, Oliveira and Fernandes's simulation at full severity, on linear RGB.
const VISIONS: [(&str, Matrix); 4] = [
    ("typical vision", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("protanopia", [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]]),
    ("deuteranopia", [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]),
    ("tritanopia", [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]]),
];

/// The two steps from linear RGB to Oklab.
const CONES: Matrix = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
const OKLAB: Matrix = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];

/// In Oklab, where black and white are 1 apart.
const LEAST_DISTANCE: f64 = 0.08;

fn seen(Color(color): Color, vision: Matrix) -> [f64; 3] {
    let apply = |matrix: Matrix, v: [f64; 3]| matrix.map(|row| row[0] * v[0] + row[1] * v[1] + row[2] * v[2]);
    let linear = |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    let rgb = [16, 8, 0].map(|shift| linear(f64::from(color >> shift & 0xff) / 255.0));
    apply(OKLAB, apply(CONES, apply(vision, rgb).map(|c| c.clamp(0.0, 1.0))).map(f64::cbrt))
}

fn check<T: Copy + fmt::Debug>(set: &[T], color: fn(Theme, T) -> Color) {
    let pairs = || set.iter().enumerate().flat_map(|(at, &a)| set[..at].iter().map(move |&b| (a, b)));
    for theme in [Theme::Light, Theme::Dark] {
        for ((name, vision), (a, b)) in VISIONS.into_iter().flat_map(|vision| pairs().map(move |pair| (vision, pair))) {
            let [p, q] = [a, b].map(|it| seen(color(theme, it), vision));
            let distance = (p[0] - q[0]).hypot(p[1] - q[1]).hypot(p[2] - q[2]);
            assert!(distance >= LEAST_DISTANCE, "{theme:?}, {name}: {a:?} and {b:?} are {distance:.3} apart");
        }
    }
}

#[test]
fn kinds_of_edge_differ() {
    check(&[Hue::Float, Hue::Integer, Hue::Boolean, Hue::Quantized, Hue::Other], Theme::hue);
}

#[test]
fn kinds_and_classes_of_op_differ() {
    check(&[Tone::Plain, Tone::Elementwise, Tone::Quiet, Tone::Symbol, Tone::Effect, Tone::Heavy], Theme::tone);
    check(&Tone::CLASSES, Theme::tone);
}

#[test]
fn the_marks_of_a_selection_of_a_match_and_of_a_change_differ() {
    use MarkKind::*;
    check(&[Selected, Input, User, Error], Theme::mark);
    check(&[Selected, Matched, Error], Theme::mark);
    check(&[Selected, Added, Removed, Changed], Theme::mark);
}

#[test]
fn the_page_has_the_same_colours() {
    let css = include_str!("../../../www/style/tokens.css");
    let hues = [Hue::Float, Hue::Integer, Hue::Boolean, Hue::Quantized, Hue::Other];
    let hues = hues.map(|hue| (format!("hue-{hue:?}"), Theme::Light.hue(hue), Theme::Dark.hue(hue)));
    let marks =
        [MarkKind::Input, MarkKind::User, MarkKind::Matched, MarkKind::Added, MarkKind::Removed, MarkKind::Changed];
    let marks = marks.map(|kind| (format!("{kind:?}"), Theme::Light.mark(kind), Theme::Dark.mark(kind)));
    for (name, light, dark) in hues.into_iter().chain(marks) {
        let rule = format!("--{}: light-dark({light}, {dark});", name.to_lowercase());
        assert!(css.contains(&rule), "{rule}");
    }
}
