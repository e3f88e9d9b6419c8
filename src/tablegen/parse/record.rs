//! Classes and defs: their parameters, parents and bodies.

use super::expr::{Mode, constant};
use super::scope::{Meaning, RecordScope, Variable};
use super::{Parsed, Parser};
use crate::source::{Diagnostic, Span, count};
use crate::tablegen::ast::{Check, Class, Expr, ExprKind, Item, Let, LetMode, Parameter, Reference, Statement};
use crate::tablegen::lexer::Kind;
use crate::tablegen::names::Name;
use crate::tablegen::state::{MAX_DEPTH, Wanted};
use crate::tablegen::value::Value;
use std::rc::Rc;

impl Parser<'_> {
    pub(super) fn class(&mut self) -> Parsed<()> {
        let (name, span) = self.name()?;
        // One with nothing in it only announces the class.
        let is_defined = |class: &Rc<Class>| !class.items.is_empty() || !class.parameters.is_empty();
        if self.state.declared.classes.get(&name).is_some_and(is_defined) {
            let message = format!("the class `{}` is already defined", self.spelling(name));
            return Err(Diagnostic::error(span, message).into());
        }
        let mut class = Class { superclasses: Rc::new([name]), ..Class::default() };
        self.state.declared.classes.insert(name, Rc::new(Class { superclasses: Rc::new([name]), ..Class::default() }));
        let own_name = self.state.made.records.names.intern("NAME");
        self.scope.variables.push(Variable { name: own_name, meaning: Meaning::OwnName, has_name: false });
        class.parameters = self.parameters()?;
        // Its body may use the class itself.
        let announced = Class { parameters: class.parameters.clone(), ..Class::default() };
        self.state.declared.classes.insert(name, Rc::new(announced));
        let body = self.record_body(None, &mut class.items);
        class.fields = self.scope.record.take().unwrap_or_default().fields;
        class.frame_size = self.scope.frame_size;
        let mut superclasses = Vec::new();
        for item in &class.items {
            if let Item::Inherit(parent) = item
                && let Some(parent) = self.state.declared.classes.get(&parent.name)
                && superclasses.len() <= MAX_DEPTH as usize
            {
                superclasses.extend(parent.superclasses.iter());
            }
        }
        if superclasses.len() > MAX_DEPTH as usize {
            return Err(Diagnostic::error(span, format!("this class derives from over {MAX_DEPTH} others")).into());
        }
        class.superclasses = superclasses.into_iter().chain([name]).collect();
        // What was read before an error still serves its defs, which then have that flaw.
        if let Err(error) = &body {
            let invalid = Expr { kind: ExprKind::Invalid(Rc::new((**error).clone())), span };
            class.items.push(Item::Check(Check { condition: Some(invalid), message: constant(Value::Unset, span) }));
        }
        self.state.declared.classes.insert(name, Rc::new(class));
        body
    }

    pub(super) fn parameters(&mut self) -> Parsed<Rc<[Parameter]>> {
        let parameter = |parser: &mut Self| {
            let ty = parser.ty()?;
            let (name, _) = parser.name()?;
            let default = parser.eat(b'=').then(|| parser.value()).transpose()?;
            Ok(Parameter { name, ty, slot: parser.scope.bind(name, false), default })
        };
        Ok(if self.eat(b'<') { self.separated(b'>', parameter)?.into() } else { Rc::default() })
    }

    pub(super) fn def(&mut self, start: Span) -> Parsed<Statement> {
        let name = self.record_name()?;
        let def_name = match name.as_ref().map(|name| &name.kind) {
            Some(ExprKind::Word(Value::Text(word), _)) => self.state.made.records.names.find(word),
            _ => None,
        };
        let mut items = Vec::new();
        self.record_body(def_name, &mut items)?;
        Ok(Statement::Def { name, items, span: self.since(start) })
    }

    /// The name of a def or defm, if it has one.
    pub(super) fn record_name(&mut self) -> Parsed<Option<Expr>> {
        if matches!(self.token.kind, Kind::Mark(b':' | b';' | b'{')) {
            return Ok(None);
        }
        self.scope.saw_name = false;
        let name = self.value_in(Mode::Name)?;
        let span = name.span;
        Ok(Some(match self.multiclass_name(span).filter(|_| !self.scope.saw_name) {
            Some(prefix) => Expr { kind: ExprKind::Paste(vec![prefix, name]), span },
            None => name,
        }))
    }

    pub(super) fn multiclass_name(&self, span: Span) -> Option<Expr> {
        self.scope.in_multiclass.then_some(Expr { kind: ExprKind::Slot(0), span })
    }

    fn record_body(&mut self, def_name: Option<Name>, items: &mut Vec<Item>) -> Parsed<()> {
        let first_variable = self.scope.variables.len();
        self.scope.record = Some(RecordScope { fields: Vec::new(), first_variable, def_name });
        let mut has_parent = self.eat(b':');
        while has_parent {
            let (name, span) = self.name()?;
            items.push(Item::Inherit(self.class_reference(name, span)?));
            if let Some(class) = self.state.declared.classes.get(&name)
                && let Some(record) = &mut self.scope.record
                && self.state.made.spend(class.fields.len() / 16, class.fields.len() * 8, span)
            {
                record.fields.extend(&class.fields);
            }
            has_parent = self.eat(b',');
        }
        items.extend(self.enclosing_lets());
        if self.eat(b';') {
            return Ok(());
        }
        if !self.eat(b'{') {
            return self.expected("`{` or `;`");
        }
        while !self.eat(b'}') {
            items.push(self.body_item()?);
        }
        Ok(())
    }

    pub(super) fn enclosing_lets(&mut self) -> impl Iterator<Item = Item> {
        self.state.made.spend(self.lets.len(), self.lets.len() * size_of::<Item>(), self.token.span);
        self.lets.iter().cloned().map(Item::Let)
    }

    fn body_item(&mut self) -> Parsed<Item> {
        if self.eat_word("let") {
            let item = Item::Let(Rc::new(self.assignment(b'{', b'}')?));
            return self.expect(b';').map(|()| item);
        }
        if self.eat_word("defvar") {
            let (name, _, value) = self.variable()?;
            return Ok(Item::Variable(self.scope.bind(name, false), value));
        }
        if let Some(check) = self.check()? {
            return Ok(Item::Check(check));
        }
        let is_loose = self.eat_word("field");
        if self.token.kind != Kind::Word || super::starts_statement(self.text()) {
            return self.expected("a field, `let` or `}`");
        }
        let ty = self.ty()?;
        let (name, span) = self.name()?;
        self.scope.record.iter_mut().for_each(|record| record.fields.push(name));
        let value = if self.eat(b'=') { self.value()? } else { constant(Value::Unset, span) };
        self.expect(b';').map(|()| Item::Declare { name, ty, value, is_loose })
    }

    /// What follows `let`. A range of bits stands between `open` and `close`.
    pub(super) fn assignment(&mut self, open: u8, close: u8) -> Parsed<Let> {
        let mut target = self.name()?;
        let mut mode = match self.spelling(target.0) {
            "append" if self.token.kind == Kind::Word => LetMode::Append,
            "prepend" if self.token.kind == Kind::Word => LetMode::Prepend,
            _ => LetMode::Replace,
        };
        if !matches!(mode, LetMode::Replace) {
            target = self.name()?;
        } else if self.eat(open) {
            mode = LetMode::Bits(self.separated(close, Self::range)?);
        }
        self.expect(b'=')?;
        Ok(Let { name: target.0, span: target.1, mode, value: self.value()? })
    }

    /// What follows `defvar`.
    pub(super) fn variable(&mut self) -> Parsed<(Name, Span, Expr)> {
        let (name, span) = self.name()?;
        self.expect(b'=')?;
        self.scope.saw_name = false;
        Ok((name, span, self.value_before(b';')?))
    }

    pub(super) fn check(&mut self) -> Parsed<Option<Check>> {
        let condition = match () {
            () if self.eat_word("assert") => Some(self.value_before(b',')?),
            () if self.eat_word("dump") => None,
            () => return Ok(None),
        };
        Ok(Some(Check { condition, message: self.value_before(b';')? }))
    }

    pub(super) fn class_reference(&mut self, name: Name, span: Span) -> Parsed<Reference> {
        let parameters = self.state.declared.classes.get(&name).map(|class| class.parameters.clone());
        self.reference(Wanted::Class, name, span, parameters)
    }

    /// The arguments after `name`, which has these `parameters` if it is defined.
    pub(super) fn reference(
        &mut self,
        wanted: Wanted,
        name: Name,
        start: Span,
        parameters: Option<Rc<[Parameter]>>,
    ) -> Parsed<Reference> {
        let mut flaw = parameters.is_none().then(|| self.undefined(wanted, name, start));
        let given = if self.eat(b'<') { self.separated(b'>', Self::argument)? } else { Vec::new() };
        let span = self.since(start);
        let Some(parameters) = parameters else { return Ok(Reference { name, args: Vec::new(), span, flaw }) };
        self.state.made.spend(parameters.len() * (1 + given.len() / 16), parameters.len() * size_of::<Expr>(), span);
        let mut args: Vec<_> = parameters.iter().map(|_| None).collect();
        for (position, (label, value)) in given.into_iter().enumerate() {
            let index = label.map_or(Some(position), |label| parameters.iter().position(|it| it.name == label));
            let message = match (index.and_then(|index| args.get_mut(index)), label) {
                (Some(arg @ None), _) => {
                    *arg = Some(value);
                    continue;
                }
                (Some(_), _) => "is given this argument twice".into(),
                (None, Some(label)) => format!("has no parameter `{}`", self.spelling(label)),
                (None, None) => format!("takes only {}", count(parameters.len(), "argument")),
            };
            flaw = Some(self.flaw(value.span, format!("`{}` {message}", self.spelling(name))));
        }
        if let Some((missing, _)) = parameters.iter().zip(&args).find(|(it, arg)| it.default.is_none() && arg.is_none())
        {
            let message = format!("`{}` needs an argument for `{}`", self.spelling(name), self.spelling(missing.name));
            flaw = Some(self.flaw(span, message));
        }
        Ok(Reference { name, args, span, flaw })
    }

    fn argument(&mut self) -> Parsed<(Option<Name>, Expr)> {
        let label = (self.token.kind == Kind::Word && self.lexer.is_before(b'=')).then(|| self.name()).transpose()?;
        if label.is_some() {
            self.expect(b'=')?;
        }
        Ok((label.map(|(name, _)| name), self.value()?))
    }
}
