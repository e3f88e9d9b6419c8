//! The colours of the graph. Those that the rest of the page shares are also in www/style/tokens.css.

use std::fmt;

use super::MarkKind;
use crate::layout::{Hue, Tone};

/// `0xRRGGBB`. It displays as CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u32);

impl Color {
    /// This colour with `percent` of `other` mixed in.
    pub fn mix(self, other: Color, percent: u32) -> Color {
        let channel = |shift: u32| {
            (((self.0 >> shift & 0xff) * (100 - percent) + (other.0 >> shift & 0xff) * percent) / 100) << shift
        };
        Color(channel(16) | channel(8) | channel(0))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// The colours of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

impl Theme {
    fn pick(self, light: u32, dark: u32) -> Color {
        Color(if self == Theme::Light { light } else { dark })
    }

    /// What is behind everything.
    pub fn background(self) -> Color {
        self.pick(0xf6f7f9, 0x0f1115)
    }

    /// The inside of a frame. Frames within frames alternate.
    pub(super) fn frame(self, depth: usize) -> Color {
        if depth.is_multiple_of(2) { self.pick(0xffffff, 0x16181d) } else { self.pick(0xf7f8fb, 0x1b1e25) }
    }

    pub(super) fn card(self) -> Color {
        self.pick(0xffffff, 0x20232b)
    }

    pub(super) fn line(self) -> Color {
        self.pick(0xd3d8e1, 0x363b47)
    }

    pub(super) fn ink(self) -> Color {
        self.pick(0x1b2030, 0xe6e8ee)
    }

    pub(super) fn muted(self) -> Color {
        self.pick(0x636b7e, 0x959cad)
    }

    pub(super) fn hue(self, hue: Hue) -> Color {
        match hue {
            Hue::Float => self.pick(0x0c5890, 0x60a0ea),
            Hue::Integer => self.pick(0x3f5310, 0x98c37f),
            Hue::Boolean => self.pick(0x916411, 0xd69f0d),
            Hue::Quantized => self.pick(0xb822c1, 0xe5aada),
            Hue::Control | Hue::Other => self.muted(),
        }
    }

    /// The colour of a kind of op.
    pub fn tone(self, tone: Tone) -> Color {
        match tone {
            Tone::Plain => self.pick(0x4759b7, 0x7282e7),
            Tone::Elementwise => self.pick(0x1880aa, 0x71aec3),
            Tone::Heavy => self.pick(0x1b2a72, 0xdfe4ff),
            Tone::Quiet => self.pick(0x8b93a5, 0x6b7385),
            Tone::Symbol => self.pick(0x9158e7, 0xb797ff),
            Tone::Blue => self.pick(0x0a67ea, 0x789bc4),
            Tone::Teal => self.pick(0x06b2c5, 0x3fdef1),
            Tone::Green => self.pick(0x58a06a, 0x6acd82),
            Tone::Yellow => self.pick(0xd4b221, 0xe9d44c),
            Tone::Orange => self.pick(0xe77500, 0xff9a20),
            Tone::Red => self.pick(0xd90030, 0xee607c),
            Tone::Violet => self.pick(0xa33cbd, 0xd18afb),
            Tone::Brown => self.pick(0x796755, 0xc3851a),
            Tone::Effect => self.pick(0xc4703a, 0xd99a6c),
        }
    }

    /// The colour of a highlight.
    pub fn mark(self, kind: MarkKind) -> Color {
        match kind {
            MarkKind::Selected | MarkKind::Value => self.pick(0x4f5bd5, 0x8e9bff),
            MarkKind::Input => self.pick(0x1c9082, 0x22d3bc),
            MarkKind::User => self.pick(0xd9590b, 0xff9f5a),
            MarkKind::Matched => self.pick(0xb7791f, 0xf0c24b),
            MarkKind::Added => self.pick(0x2b9a4d, 0x5bdc83),
            MarkKind::Removed | MarkKind::Error => self.pick(0xb7233c, 0xf57183),
            MarkKind::Changed => self.pick(0x8147a3, 0xd7b0ff),
        }
    }
}

#[cfg(test)]
mod tests;
