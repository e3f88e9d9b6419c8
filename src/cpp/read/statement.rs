//! Statements, and the bodies of functions.

use super::parser::Parser;
use crate::cpp::ast::*;
use crate::cpp::stop::{Placed, Result, unsupported};

impl Function {
    /// Its body, which is parsed the first time. `None` if it has none in C++.
    pub fn block(&self) -> Option<Result<&Block>> {
        let Body::Text { tokens, range, parsed } = &self.body else { return None };
        let parse = || {
            let mut parser = Parser::new(&tokens[range.clone()]);
            parser.locals.extend(self.parameters.iter().map(|parameter| (parameter.name, true)));
            parser.body()
        };
        Some(parsed.get_or_init(parse).as_ref().map_err(Clone::clone))
    }
}

impl Parser<'_> {
    fn body(&mut self) -> Result<Block> {
        let mut initializers = Vec::new();
        while self.eat(if initializers.is_empty() { ":" } else { "," }) {
            initializers.push((self.path()?, self.initializer()?));
        }
        self.expect("{")?;
        Ok(Block { initializers, statements: self.statements()? })
    }

    /// Up to the `}`, which is taken.
    pub fn statements(&mut self) -> Result<Vec<Statement>> {
        self.scoped(|parser| {
            let mut statements = Vec::new();
            while !parser.eat("}") {
                statements.push(parser.statement()?);
            }
            Ok(statements)
        })
    }

    fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (locals, types) = (self.locals.len(), self.local_types.in_scope.len());
        let result = self.bracketed(read);
        self.locals.truncate(locals);
        self.local_types.in_scope.truncate(types);
        result
    }

    fn substatement(&mut self) -> Result<Box<Statement>> {
        self.scoped(Self::statement).map(Box::new)
    }

    fn statement(&mut self) -> Result<Statement> {
        self.skip_attributes();
        let start = self.peek().span;
        let kind = match self.word() {
            "if" | "for" | "while" | "do" | "switch" => return self.scoped(Self::compound),
            "{" => {
                return self
                    .expect("{")
                    .and_then(|()| self.statements())
                    .map(|all| Statement { kind: StatementKind::Block(all), span: start });
            }
            word @ ("case" | "default") => {
                self.take();
                let value = if word == "case" { Some(self.binary(1)?) } else { None };
                return self
                    .expect(":")
                    .map(|()| Statement { kind: StatementKind::Case(value), span: self.since(start) });
            }
            "return" => {
                self.take();
                StatementKind::Return(if self.word() == ";" { None } else { Some(self.expr()?) })
            }
            "break" => self.expect("break").map(|()| StatementKind::Break)?,
            "continue" => self.expect("continue").map(|()| StatementKind::Continue)?,
            "using" | "typedef" => self.local_alias()?,
            "static_assert" => {
                self.take();
                self.skip();
                StatementKind::Block(Vec::new())
            }
            word @ ("goto" | "try") => {
                return unsupported(format!("uses `{word}`, which irscope does not run")).at(start);
            }
            _ if self.at_type_definition() => self.local_type().map(|()| StatementKind::Block(Vec::new()))?,
            _ => self.simple_statement()?,
        };
        let span = self.since(start);
        self.expect(";").map(|()| Statement { kind, span })
    }

    fn local_alias(&mut self) -> Result<StatementKind> {
        let Some((name, ty)) = self.alias()? else {
            // A name is found in any namespace if only one has it.
            self.eat("namespace");
            return self.path().map(|_| StatementKind::Block(Vec::new()));
        };
        self.locals.push((name, false));
        Ok(StatementKind::Alias(name, ty))
    }

    /// A declaration, an expression or nothing, without the `;`.
    fn simple_statement(&mut self) -> Result<StatementKind> {
        if self.word() == ";" {
            return Ok(StatementKind::Block(Vec::new()));
        }
        let Some((base, is_static)) = self.attempt(Self::declaration_start) else {
            return self.expr().map(StatementKind::Expr);
        };
        let mut variables = Vec::new();
        while variables.is_empty() || self.eat(",") {
            variables.push(Variable { is_static, ..self.variable(&base, true)? });
        }
        Ok(StatementKind::Variables(variables))
    }

    /// The type that a declaration begins with, if a name follows it as in one.
    fn declaration_start(&mut self) -> Result<(TypeExpr, bool)> {
        self.skip_attributes();
        let is_constexpr = self.ahead(1).word() == "static" && self.eat("constexpr");
        let is_static = self.eat("static");
        if self.is_variable(self.peek().text) && self.ahead(1).word() != "::" {
            return self.expected("a type");
        }
        let mut base = self.base_type()?;
        base.is_const |= is_constexpr;
        let after = self.at;
        self.declarators(base.clone());
        let is_binding = self.word() == "[" && base.path().is_none();
        let is_variable = self.at_name() && matches!(self.ahead(1).word(), "=" | ";" | "(" | "{" | "," | "[" | ":");
        if !is_binding && !is_variable {
            return self.expected("a name");
        }
        self.at = after;
        Ok((base, is_static))
    }

    /// One name of a declaration, with its `*`, its `[n]` and its initialiser.
    pub fn variable(&mut self, base: &TypeExpr, is_local: bool) -> Result<Variable> {
        let ty = self.declarators(base.clone());
        let is_binding = self.eat("[");
        let names = if is_binding { self.list("]", Self::name)? } else { vec![self.name()?] };
        let mut array = None;
        if self.eat("[") {
            array = Some(if self.word() == "]" { None } else { Some(self.expr()?) });
            self.expect("]")?;
        }
        self.locals.extend(names.iter().filter(|_| is_local).map(|name| (name.0, true)));
        Ok(Variable {
            names,
            is_binding,
            ty,
            array,
            initializer: self.initializer()?,
            is_static: false,
            specialization: None,
        })
    }

    /// Up to `close`, which is taken.
    fn condition(&mut self, close: &str) -> Result<Condition> {
        let mut before = Vec::new();
        loop {
            let start = self.peek().span;
            let kind = self.simple_statement()?;
            let span = self.since(start);
            let is_last = close == ";" || self.word() != ";";
            self.expect(if is_last { close } else { ";" })?;
            match kind {
                StatementKind::Expr(test) if is_last => return Ok(Condition { before, test }),
                StatementKind::Variables(ref variables) if is_last && !variables[0].names.is_empty() => {
                    let test = Expr { kind: ExprKind::Local(variables[0].names[0].0), span };
                    before.push(Statement { kind, span });
                    return Ok(Condition { before, test });
                }
                _ if is_last => return self.expected("a condition"),
                kind => before.push(Statement { kind, span }),
            }
        }
    }

    fn compound(&mut self) -> Result<Statement> {
        let keyword = self.take();
        let first_body = if keyword.word() == "do" { Some(self.substatement()?) } else { None };
        let start = if first_body.is_some() { self.take().span } else { keyword.span };
        let is_constexpr = self.eat("constexpr");
        self.expect("(")?;
        if keyword.word() == "for" {
            return self.for_loop(start);
        }
        let condition = self.condition(")")?;
        let span = self.since(start);
        let kind = match (keyword.word(), first_body) {
            (_, Some(body)) => {
                self.expect(";")?;
                StatementKind::Loop { start: None, condition: Some(condition), step: None, body, runs_first: true }
            }
            ("while", _) => StatementKind::Loop {
                start: None,
                condition: Some(condition),
                step: None,
                body: self.substatement()?,
                runs_first: false,
            },
            ("switch", _) => StatementKind::Switch(condition, self.expect("{").and_then(|()| self.statements())?),
            _ => {
                let then = self.substatement()?;
                let otherwise = if self.eat("else") { Some(self.substatement()?) } else { None };
                StatementKind::If { condition, is_constexpr, then, otherwise }
            }
        };
        Ok(Statement { kind, span })
    }

    fn for_loop(&mut self, start: crate::source::Span) -> Result<Statement> {
        let first = self.peek().span;
        let outer = self.locals.len();
        let kind = self.simple_statement()?;
        let first = self.since(first);
        if let (true, StatementKind::Variables(_)) = (self.word() == ":", &kind) {
            let StatementKind::Variables(mut variables) = kind else { return self.expected("`;`") };
            self.take();
            // In `for (auto x : x)` the range is the outer `x`.
            let declared = self.locals.split_off(outer);
            let range = self.expr()?;
            self.locals.extend(declared);
            self.expect(")")?;
            let span = self.since(start);
            return Ok(Statement {
                kind: StatementKind::RangeFor(variables.swap_remove(0), range, self.substatement()?),
                span,
            });
        }
        self.expect(";")?;
        let condition = if self.eat(";") { None } else { Some(self.condition(";")?) };
        let step = if self.word() == ")" { None } else { Some(self.expr()?) };
        self.expect(")")?;
        let span = self.since(start);
        let start = Some(Box::new(Statement { kind, span: first }));
        Ok(Statement {
            kind: StatementKind::Loop { start, condition, step, body: self.substatement()?, runs_first: false },
            span,
        })
    }
}
