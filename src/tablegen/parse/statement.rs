//! Statements, blocks and includes, and going on after a syntax error.

use super::expr::constant;
use super::scope::{Meaning, Variable};
use super::{Parsed, Parser, starts_statement};
use crate::source::{Diagnostic, Span};
use crate::tablegen::ast::{Expr, ExprKind, Item, LetMode, Multiclass, Reference, Statement, Type};
use crate::tablegen::eval::Evaluator;
use crate::tablegen::lexer::{Kind, Lexer};
use crate::tablegen::names::Name;
use crate::tablegen::state::Wanted;
use crate::tablegen::text::TextBuilder;
use crate::tablegen::value::Value;
use std::mem::replace;
use std::rc::Rc;

impl Parser<'_> {
    /// Reads up to the end of the file, or `in_braces` up to the `}`. What is to run later goes to `out`.
    pub(super) fn statements(&mut self, out: &mut Vec<Statement>, in_braces: bool) {
        let braces = self.braces;
        while self.token.kind != Kind::End && !(in_braces && self.at(b'}')) {
            let start = self.token.span;
            let Err(error) = self.statement(out) else { continue };
            self.state.made.report(&error, Vec::new(), false);
            if self.token.span == start {
                self.advance();
            }
            loop {
                let is_after_one =
                    matches!(self.previous.kind, Kind::Mark(b';' | b'}')) && self.token.kind == Kind::Word;
                let is_boundary = self.braces <= braces && (is_after_one || (in_braces && self.at(b'}')));
                if is_boundary || self.token.kind == Kind::End || starts_statement(self.text()) {
                    break;
                }
                self.advance();
            }
            self.braces = braces;
        }
    }

    /// Reads one statement, and leaves the scope as it was but for a variable that the statement declares.
    fn statement(&mut self, out: &mut Vec<Statement>) -> Parsed<()> {
        let flags = (self.scope.is_deferred, self.scope.in_multiclass, self.scope.is_local);
        let variables = self.scope.variables.len();
        let lets = self.lets.len();
        let nesting = self.nesting;
        let declares = self.text() == "defvar" || self.text() == "include";
        if !self.scope.is_deferred {
            self.scope.frame_size = 0;
        }
        let statement = self.descend().and_then(|()| self.bare_statement(out));
        self.scope.is_deferred = flags.0;
        self.scope.in_multiclass = flags.1;
        self.scope.is_local = flags.2;
        self.scope.record = None;
        self.lets.truncate(lets);
        self.nesting = nesting;
        if !declares || statement.is_err() {
            self.scope.variables.truncate(variables);
        }
        match statement? {
            Some(statement) if self.scope.is_deferred => out.push(statement),
            Some(statement) => Evaluator::run(self.state, &statement, self.scope.frame_size),
            None => {}
        }
        Ok(())
    }

    fn bare_statement(&mut self, out: &mut Vec<Statement>) -> Parsed<Option<Statement>> {
        let start = self.token.span;
        if self.scope.is_deferred && matches!(self.text(), "class" | "multiclass" | "defset" | "deftype") {
            let message = format!("`{}` cannot stand in a multiclass, `foreach` or `if`", self.text());
            return Err(Diagnostic::error(start, message).into());
        }
        match () {
            () if self.eat_word("def") => return self.def(start).map(Some),
            () if self.eat_word("defm") => return self.defm(start).map(Some),
            () if self.eat_word("defvar") => return self.defvar(),
            () if self.eat_word("foreach") => return self.foreach().map(Some),
            () if self.eat_word("if") => return self.conditional().map(Some),
            () if self.eat_word("class") => self.class()?,
            () if self.eat_word("multiclass") => self.multiclass()?,
            () if self.eat_word("let") => self.let_in(out)?,
            () if self.eat_word("include") => self.include(out)?,
            () if self.eat_word("defset") => self.defset()?,
            () if self.eat_word("deftype") => self.deftype()?,
            () => match self.check()? {
                Some(check) => return Ok(Some(Statement::Check(check))),
                None => return self.expected("a statement such as `def`, `class` or `include`"),
            },
        }
        Ok(None)
    }

    /// One statement, or any number in braces.
    fn block(&mut self, out: &mut Vec<Statement>) -> Parsed<()> {
        let variables = self.scope.variables.len();
        self.scope.is_local = true;
        if self.eat(b'{') {
            self.statements(out, true);
            self.expect(b'}')?;
        } else {
            self.statement(out)?;
        }
        self.scope.variables.truncate(variables);
        Ok(())
    }

    fn deferred_block(&mut self) -> Parsed<Vec<Statement>> {
        let mut body = Vec::new();
        self.scope.is_deferred = true;
        self.block(&mut body).map(|()| body)
    }

    fn evaluate(&mut self, expr: &Expr, ty: &Type) -> Value {
        Evaluator::constant(self.state, expr, ty, self.scope.frame_size)
    }

    fn include(&mut self, out: &mut Vec<Statement>) -> Parsed<()> {
        if self.token.kind != Kind::String {
            return self.expected("the path of a file, in quotes");
        }
        let mut path = TextBuilder::default();
        self.unquote(&mut path);
        let path = path.finish();
        let at = self.token;
        let files = &mut self.state.made.records.files;
        let from = files.file_of(at.span).map_or_else(String::new, |file| file.name.clone());
        let source = (self.include)(&from, &path);
        let lexer = source.as_ref().and_then(|source| {
            let known = files.all().iter().find(|file| file.name == source.name && file.text == source.text);
            let known = known.map(|file| Lexer::new(file, 0));
            known.or_else(|| Some(Lexer::new(files.add(&source.name, source.text.clone())?, 0)))
        });
        let length = source.as_ref().map_or(0, |source| source.text.len());
        self.state.includes.push(Rc::new((from, path.to_string(), source)));
        self.state.made.spend(1000 + length / 64, length, at.span);
        if let Some(lexer) = lexer {
            // The token after the path is read only afterwards, since the file may define macros.
            let outer = replace(&mut self.lexer, lexer);
            self.advance();
            self.statements(out, false);
            if let Some(error) = replace(&mut self.lexer, outer).unclosed() {
                self.state.made.report(&error, Vec::new(), false);
            }
            self.token = at;
        } else {
            self.state.made.records.missing.push(path.to_string());
            let error = Diagnostic::error(at.span, format!("cannot find the included file `{path}`"));
            self.state.made.report(&error, Vec::new(), true);
        }
        self.advance();
        Ok(())
    }

    fn let_in(&mut self, out: &mut Vec<Statement>) -> Parsed<()> {
        loop {
            let mut assignment = self.assignment(b'<', b'>')?;
            // The classes and statements inside have frames of their own.
            if !self.scope.is_deferred {
                let mut exprs = vec![&mut assignment.value];
                if let LetMode::Bits(ranges) = &mut assignment.mode {
                    exprs.extend(ranges.iter_mut().flat_map(|it| [&mut it.first].into_iter().chain(&mut it.last)));
                }
                exprs.into_iter().for_each(|expr| *expr = constant(self.evaluate(expr, &Type::Any), expr.span));
            }
            self.lets.push(Rc::new(assignment));
            if !self.eat(b',') {
                break;
            }
        }
        self.expect_word("in")?;
        self.block(out)
    }

    fn defvar(&mut self) -> Parsed<Option<Statement>> {
        let (name, span, value) = self.variable()?;
        if self.scope.is_deferred {
            return Ok(Some(Statement::Variable(self.scope.bind(name, self.scope.saw_name), value)));
        }
        let value = self.evaluate(&value, &Type::Any);
        if self.scope.is_local {
            self.scope.variables.push(Variable { name, meaning: Meaning::Constant(value), has_name: false });
        } else {
            self.define_global(name, span, value);
        }
        Ok(None)
    }

    fn define_global(&mut self, name: Name, span: Span, value: Value) {
        if self.global(name).is_some() {
            self.flaw(span, format!("`{}` is already defined", self.spelling(name)));
        } else {
            self.state.declared.globals.insert(name, value);
        }
    }

    fn defset(&mut self) -> Parsed<()> {
        let ty = self.ty()?;
        let (name, span) = self.name()?;
        self.expect(b'=')?;
        let first = self.state.made.records.all.len();
        self.expect(b'{')?;
        self.statements(&mut Vec::new(), true);
        self.expect(b'}')?;
        let records = &self.state.made.records;
        let defs = records.since(first).filter(|record| record.is_def()).map(|record| Value::Record(record.id));
        let defs = self.evaluate(&constant(Value::list(defs.collect()), span), &ty);
        self.define_global(name, span, defs);
        Ok(())
    }

    fn deftype(&mut self) -> Parsed<()> {
        let (name, _) = self.name()?;
        self.expect(b'=')?;
        let ty = self.ty()?;
        self.state.declared.types.insert(name, ty);
        self.expect(b';')
    }

    fn foreach(&mut self) -> Parsed<Statement> {
        let (name, _) = self.name()?;
        self.expect(b'=')?;
        let start = self.token.span;
        let ranges = if self.eat(b'{') { self.separated(b'}', Self::range)? } else { vec![self.range()?] };
        let list = Expr { kind: ExprKind::Ranges(ranges), span: self.since(start) };
        self.expect_word("in")?;
        let slot = self.scope.bind(name, false);
        Ok(Statement::Foreach { slot, list, body: self.deferred_block()? })
    }

    fn conditional(&mut self) -> Parsed<Statement> {
        let condition = self.value()?;
        self.expect_word("then")?;
        let then = self.deferred_block()?;
        let otherwise = if self.eat_word("else") { self.deferred_block()? } else { Vec::new() };
        Ok(Statement::If { condition, then, otherwise })
    }

    fn multiclass(&mut self) -> Parsed<()> {
        let (name, span) = self.name()?;
        if self.state.declared.multiclasses.contains_key(&name) {
            self.flaw(span, format!("the multiclass `{}` is already defined", self.spelling(name)));
        }
        self.scope.in_multiclass = true;
        self.scope.bind(self.state.made.records.names.intern("NAME"), true);
        let parameters = self.parameters()?;
        let mut body = Vec::new();
        if self.eat(b':') {
            let (multiclasses, items) = self.defm_parents()?;
            body.push(Statement::Defm { name: self.multiclass_name(span), prefix: None, multiclasses, items, span });
        }
        if body.is_empty() || !self.eat(b';') {
            if !self.at(b'{') {
                return self.expected("`{`");
            }
            body.extend(self.deferred_block()?);
        }
        let multiclass = Multiclass { parameters, body, frame_size: self.scope.frame_size };
        self.state.declared.multiclasses.entry(name).or_insert(Rc::new(multiclass));
        Ok(())
    }

    fn defm(&mut self, start: Span) -> Parsed<Statement> {
        let name = self.record_name()?;
        self.expect(b':')?;
        let (multiclasses, mut items) = self.defm_parents()?;
        self.expect(b';')?;
        items.extend(self.enclosing_lets());
        Ok(Statement::Defm { name, prefix: self.multiclass_name(start), multiclasses, items, span: self.since(start) })
    }

    /// Multiclasses, and then classes.
    fn defm_parents(&mut self) -> Parsed<(Vec<Reference>, Vec<Item>)> {
        let mut multiclasses = Vec::new();
        let mut classes = Vec::new();
        loop {
            let (name, span) = self.name()?;
            if !multiclasses.is_empty() && (!classes.is_empty() || self.state.declared.classes.contains_key(&name)) {
                classes.push(Item::Inherit(self.class_reference(name, span)?));
            } else {
                let parameters = self.state.declared.multiclasses.get(&name).map(|it| it.parameters.clone());
                multiclasses.push(self.reference(Wanted::Multiclass, name, span, parameters)?);
            }
            if !self.eat(b',') {
                return Ok((multiclasses, classes));
            }
        }
    }
}
