//! What a name means where it stands.

use super::Parser;
use crate::source::{Diagnostic, Span, did_you_mean};
use crate::tablegen::ast::ExprKind;
use crate::tablegen::names::Name;
use crate::tablegen::state::Wanted;
use crate::tablegen::value::Value;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct Scope {
    /// The innermost comes last.
    pub variables: Vec<Variable>,
    pub record: Option<RecordScope>,
    pub frame_size: usize,
    /// In a multiclass, `foreach` or `if`, whose statements run later.
    pub is_deferred: bool,
    pub in_multiclass: bool,
    /// In a block, where a `defvar` is not global.
    pub is_local: bool,
    /// Set whenever the `NAME` of a multiclass is mentioned. A def whose name has none gets it as a prefix.
    pub saw_name: bool,
}

pub(super) struct Variable {
    pub name: Name,
    pub meaning: Meaning,
    /// It is the `NAME` of a multiclass, or made from that.
    pub has_name: bool,
}

pub(super) enum Meaning {
    Slot(usize),
    Constant(Value),
    OwnName,
}

/// The class or def that is being read.
#[derive(Default)]
pub(super) struct RecordScope {
    pub fields: Vec<Name>,
    /// Its fields hide the variables before this one, which include its template arguments.
    pub first_variable: usize,
    pub def_name: Option<Name>,
}

impl Scope {
    /// Declares a variable, and gives its slot.
    pub fn bind(&mut self, name: Name, has_name: bool) -> usize {
        self.variables.push(Variable { name, meaning: Meaning::Slot(self.frame_size), has_name });
        self.frame_size += 1;
        self.frame_size - 1
    }
}

impl Parser<'_> {
    /// A variable, a template argument or a field.
    pub(super) fn local(&mut self, name: Name) -> Option<ExprKind> {
        let scope = &mut self.scope;
        let fields = scope.record.as_ref().map_or(&[][..], |record| &record.fields);
        self.state.made.spend((scope.variables.len() + fields.len()) / 16, 0, self.token.span);
        let found = scope.variables.iter().rposition(|variable| variable.name == name);
        let is_inner = found.zip(scope.record.as_ref()).is_some_and(|(index, record)| index >= record.first_variable);
        if !is_inner && fields.contains(&name) {
            return Some(ExprKind::Field(name));
        }
        let variable = &scope.variables[found?];
        scope.saw_name |= variable.has_name;
        Some(match &variable.meaning {
            Meaning::Slot(slot) => ExprKind::Slot(*slot),
            Meaning::Constant(value) => ExprKind::Constant(value.clone()),
            Meaning::OwnName => ExprKind::OwnName,
        })
    }

    /// A def or a global variable.
    pub(super) fn global(&self, name: Name) -> Option<ExprKind> {
        let def = self.state.made.records.defs.get(&name).map(|id| Value::Record(*id));
        let is_own = || self.scope.record.as_ref().is_some_and(|record| record.def_name == Some(name));
        let value = def.or_else(|| self.state.declared.globals.get(&name).cloned());
        value.map(ExprKind::Constant).or_else(|| is_own().then_some(ExprKind::OwnRecord))
    }

    /// Reports a name that means nothing, but only at its first use: a missing include leaves many.
    pub(super) fn undefined(&mut self, what: Wanted, name: Name, span: Span) -> Rc<Diagnostic> {
        let key = (what, name);
        let message = self.state.undefined.get(&key).cloned().unwrap_or_else(|| self.describe_undefined(what, name));
        self.state.undefined.insert(key, message.clone());
        let error = Diagnostic::error(span, &*message);
        self.state.made.report(&error, Vec::new(), true);
        Rc::new(error)
    }

    fn describe_undefined(&self, what: Wanted, name: Name) -> Rc<str> {
        let declared = &self.state.declared;
        let word = self.spelling(name);
        if what == Wanted::Value && declared.classes.contains_key(&name) {
            return format!("`{word}` is a class; as a value, write `{word}<>`").into();
        }
        let candidates: Vec<&Name> = match what {
            _ if self.state.undefined.len() > 50 => Vec::new(),
            Wanted::Value => self.state.made.records.defs.keys().chain(declared.globals.keys()).collect(),
            Wanted::Class => declared.classes.keys().collect(),
            Wanted::Multiclass => declared.multiclasses.keys().collect(),
        };
        let hint = did_you_mean(word, candidates.into_iter().map(|name| self.spelling(*name)));
        let what = match what {
            Wanted::Value => "",
            Wanted::Class => "the class ",
            Wanted::Multiclass => "the multiclass ",
        };
        format!("{what}`{word}` is not defined{hint}").into()
    }
}
