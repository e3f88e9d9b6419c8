//! How shapes combine.

use crate::ir::Dim;

/// The shape that both broadcast to by NumPy's rules, if they do. `?` with N > 1 gives N.
pub fn broadcast(lhs: &[Dim], rhs: &[Dim]) -> Option<Box<[Dim]>> {
    let (longer, shorter) = if lhs.len() > rhs.len() { (lhs, rhs) } else { (rhs, lhs) };
    let mut shape: Box<[Dim]> = longer.into();
    for (dim, &other) in shape.iter_mut().rev().zip(shorter.iter().rev()) {
        *dim = match (*dim, other) {
            (Dim::Static(1), either) | (either, Dim::Static(1)) => either,
            (Dim::Dynamic, Dim::Static(0)) | (Dim::Static(0), Dim::Dynamic) => Dim::Dynamic,
            (Dim::Dynamic, either) | (either, Dim::Dynamic) => either,
            (a, b) if a == b => a,
            _ => return None,
        };
    }
    Some(shape)
}
