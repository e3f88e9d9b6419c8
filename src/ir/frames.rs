//! A location as a stack of places in the source.

use serde::Serialize;

use super::{Attr, AttrId, Context, Location};

/// Aliases can nest locations to any depth, and share them.
const MOST_VISITED: usize = 200;

/// One place of a location: a name, a line of a file, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// Of a function, a scope or a variable.
    pub name: Option<String>,
    /// Its path.
    pub file: Option<String>,
    /// As written, if it has a file.
    pub line: Option<u32>,
    /// The same.
    pub col: Option<u32>,
}

impl Frame {
    /// `model.py:12`
    pub fn place(&self) -> Option<String> {
        Some(format!("{}:{}", self.file.as_ref()?, self.line?))
    }
}

impl Context {
    /// The places of `location`, each callee before its caller.
    pub fn frames(&self, location: AttrId) -> Vec<Frame> {
        let mut frames = Vec::new();
        let mut waiting = vec![(location, None)];
        for _ in 0..MOST_VISITED {
            let Some((location, mut name)) = waiting.pop() else { break };
            let Attr::Location(location) = &self[location] else { continue };
            if !matches!(location, Location::File { .. }) && name.is_some() {
                frames.push(Frame { name: name.take(), ..Frame::default() });
            }
            match *location {
                Location::Unknown => {}
                Location::File { file, line, col, .. } => {
                    frames.push(Frame { name, file: Some(self[file].into()), line: Some(line), col: Some(col) })
                }
                Location::Named { name, child: Some(child) } => waiting.push((child, Some(self[name].into()))),
                Location::Named { name, .. } => {
                    frames.push(Frame { name: Some(self[name].into()), ..Frame::default() })
                }
                Location::CallSite { callee, caller } => waiting.extend([(caller, None), (callee, None)]),
                Location::Fused { ref parts, .. } => {
                    waiting.extend(parts.iter().take(MOST_VISITED).rev().map(|&part| (part, None)))
                }
            }
        }
        frames
    }
}
