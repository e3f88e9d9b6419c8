//! Reading a file, and reading it again after an edit.

use super::lexer::{Condition, Kind, Lexer};
use super::parse::Parser;
use super::records::Records;
use super::state::State;
use crate::source::{Diagnostic, Files, Include, Source, Span};

/// The records of `main` and of what it includes.
pub fn evaluate(main: &Source, include: Include) -> Records {
    finish(State::default(), main, 0, Vec::new(), include)
}

/// Reads files that start with the same includes, as a file that is being edited does, without reading those again.
#[derive(Default)]
pub struct Reader {
    last: Option<Header>,
}

/// The start of a file, up to the last of the includes that it begins with, and what came of it.
struct Header {
    source: Source,
    state: State,
    conditions: Vec<Condition>,
}

impl Reader {
    /// As [`evaluate`]. `include` is still asked for every file, to see whether one has changed.
    pub fn read(&mut self, main: &Source, include: Include) -> Records {
        let source = Source::new(&main.name, &main.text[..header_length(main)]);
        let is_current = |header: &Header| {
            header.source == source && header.state.includes.iter().all(|asked| include(&asked.0, &asked.1) == asked.2)
        };
        let header = self.last.take().filter(is_current).unwrap_or_else(|| {
            // The header is a file of its own, so that no offset in its state depends on the length of the rest.
            let mut state = State::default();
            let conditions = run(&mut state, &source, 0, Vec::new(), include).conditions;
            Header { source, state, conditions }
        });
        let records = finish(header.state.clone(), main, header.source.text.len(), header.conditions.clone(), include);
        self.last = Some(header);
        records
    }
}

fn header_length(main: &Source) -> usize {
    let mut files = Files::default();
    let Some(file) = files.add("", main.text.clone()) else { return 0 };
    let mut lexer = Lexer::new(file, 0);
    let mut macros = Default::default();
    let mut length = 0;
    loop {
        let [keyword, path] = [lexer.next(&mut macros), lexer.next(&mut macros)];
        if lexer.text(keyword.span) != "include" || path.kind != Kind::String {
            return length;
        }
        length = path.span.end as usize;
    }
}

fn run(state: &mut State, source: &Source, from: usize, conditions: Vec<Condition>, include: Include) -> Lexer {
    let records = &mut state.made.records;
    let Some(file) = records.files.add(&source.name, source.text.clone()) else {
        records.diagnostics.push(Diagnostic::error(Span::default(), "the files are too large"));
        return Lexer::default();
    };
    let mut lexer = Lexer::new(file, from);
    lexer.conditions = conditions;
    Parser::new(state, include, lexer).run()
}

fn finish(mut state: State, main: &Source, from: usize, conditions: Vec<Condition>, include: Include) -> Records {
    if let Some(error) = run(&mut state, main, from, conditions, include).unclosed() {
        state.made.report(&error, Vec::new(), false);
    }
    state.made.records
}
