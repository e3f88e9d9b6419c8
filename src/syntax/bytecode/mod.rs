//! MLIR bytecode to text in generic form, which the reader then takes like any other.
//!
//! A dialect encodes its own types, attributes and properties. What is encoded in a way that is not known here becomes
//! `#irscope.opaque<...>` or `!irscope.opaque<...>`, and the op that has it is marked.

mod builtin;
mod container;
mod cursor;
mod entries;
mod numbers;
mod ops;
mod print;
mod properties;
mod quant;
mod vhlo;

use crate::dialect::Dialects;
use crate::source::{self, Diagnostic, Span};
use container::Container;
use cursor::Stop;

/// If `bytes` are bytecode, a text that calls for the same tables: give it to [`needed`](crate::dialect::needed).
pub fn bytecode_dialects(bytes: &[u8]) -> Option<String> {
    source::is_bytecode(bytes).then(|| {
        let (bytes, _) = source::unpack(bytes.into());
        let file = source::bytecode_in(&bytes).and_then(|bytes| Container::read(bytes).ok());
        file.map(|file| file.dialects.iter().map(|name| format!("{name}.op ")).collect()).unwrap_or_default()
    })
}

/// As [`source::decode`], but bytecode gives its text too. The tables tell how the properties of ops are encoded.
pub fn decode(bytes: Vec<u8>, dialects: &Dialects) -> (String, Vec<Diagnostic>) {
    if !source::is_bytecode(&bytes) {
        return source::decode(bytes);
    }
    let (bytes, mut problems) = source::unpack(bytes.into());
    let read = || {
        let file = Container::read(source::bytecode_in(&bytes).unwrap_or_default())?;
        print::text(&file, &ops::read(&file)?, dialects)
    };
    let (text, remarks) = match read() {
        _ if !problems.is_empty() => Default::default(),
        Ok(read) => read,
        Err(stop) => {
            let reason = if let Stop::Error(reason) = stop { reason } else { "its encoding is not known".into() };
            let message = format!("this MLIR bytecode cannot be read: {reason}");
            (String::new(), vec![Diagnostic::error(Span::default(), message)])
        }
    };
    problems.extend(remarks);
    (text, problems)
}
