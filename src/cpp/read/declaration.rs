//! The declarations of a file. Bodies are passed over, and so is whatever cannot be read.

use std::ops::Range;
use std::rc::Rc;

use super::lexer::{Kind, Token};
use super::local_types;
use super::parser::Parser;
use crate::cpp::ast::*;
use crate::cpp::stop::{Result, Stop};
use crate::cpp::symbol::Symbol;

pub enum Declaration {
    /// An unnamed namespace has no names.
    Namespace(Vec<Symbol>, Vec<Declaration>),
    UsingNamespace(Rc<Path>),
    /// `using a::b;` and `namespace b = a;`
    Using(Symbol, Rc<Path>),
    Alias(Symbol, Vec<TemplateParameter>, TypeExpr),
    Class(Class, Vec<Declaration>),
    Enum(Enum),
    /// With the names before its own, as in `A::f`.
    Function(Vec<Symbol>, Function),
    Variable(Vec<Symbol>, Vec<TemplateParameter>, Variable),
    /// What could not be read, with the last word of its head and all of its text.
    Unread(Vec<Symbol>, crate::source::Span, Box<Stop>),
}

/// With whether it is an `enum class`, and its cases.
pub type Enum = (Class, bool, Vec<(Symbol, Option<Expr>)>);

pub fn declarations(tokens: &Rc<[Token]>) -> Vec<Declaration> {
    let mut reader = Reader { parser: Parser::new(tokens), tokens, depth: 0 };
    let mut all = reader.members(None, &mut Vec::new());
    // A stray `}` ends nothing at the top.
    while !reader.parser.at_end() {
        all.extend(reader.members(None, &mut Vec::new()));
    }
    all
}

struct Reader<'t> {
    parser: Parser<'t>,
    tokens: &'t Rc<[Token]>,
    depth: u32,
}

#[derive(Default)]
struct Specifiers {
    is_static: bool,
    is_explicit: bool,
    is_const: bool,
    is_extern: bool,
    is_virtual: bool,
}

impl Reader<'_> {
    /// Up to the `}`, which is taken. In a class, `fields` gets those.
    fn members(&mut self, class: Option<Symbol>, fields: &mut Vec<Rc<Variable>>) -> Vec<Declaration> {
        const DEEPEST: u32 = 32;
        let mut members = Vec::new();
        self.depth += 1;
        while !self.parser.at_end() && !self.parser.eat("}") {
            let start = self.parser.at;
            self.parser.mentioned.clear();
            self.parser.locals.clear();
            let outcome = if self.depth < DEEPEST {
                self.member(class, fields, &mut members)
            } else {
                self.parser.expected("less nesting")
            };
            if let Err(stop) = outcome {
                self.parser.at = start;
                let words = self.tokens[start..]
                    .iter()
                    .take(24)
                    .take_while(|token| !matches!(token.word(), "(" | "{" | ";" | "="));
                // In `T (&name())[2]`, the word before the bracket is a type.
                let is_named = !matches!(self.parser.ahead(words.clone().count() + 1).word(), "*" | "&");
                let names = words.last().filter(|_| is_named).map(|token| token.text).into_iter().collect();
                let first = self.parser.peek().span;
                self.recover();
                members.push(Declaration::Unread(names, self.parser.since(first), stop));
            }
        }
        self.depth -= 1;
        members
    }

    /// Passes over one declaration, or over the call of an unknown macro that has its line to itself.
    fn recover(&mut self) {
        let parser = &mut self.parser;
        let is_macro = parser.peek().kind == Kind::Word && !parser.word().contains(|c: char| c.is_ascii_lowercase());
        for count in 1.. {
            let word = parser.word();
            parser.skip();
            let ends_macro = is_macro && count <= 2 && parser.peek().starts_line && parser.word() != "{";
            if matches!(word, ";" | "{") || ends_macro || parser.at_end() || parser.word() == "}" {
                return;
            }
        }
    }

    fn member(
        &mut self,
        class: Option<Symbol>,
        fields: &mut Vec<Rc<Variable>>,
        out: &mut Vec<Declaration>,
    ) -> Result<()> {
        let start = self.parser.peek().span;
        let mut template = Vec::new();
        while self.parser.word() == "template" && self.parser.ahead(1).word() == "<" {
            self.parser.at += 2;
            self.parser.in_template = true;
            let parameters = self.parser.list(">", template_parameter);
            self.parser.in_template = false;
            template.extend(parameters?);
        }
        self.parser.skip_attributes();
        let next = self.parser.ahead(1);
        match self.parser.word() {
            ";" => _ = self.parser.take(),
            "public" | "private" | "protected" => self.parser.at += 2,
            "friend" | "static_assert" | "template" => self.recover(),
            "inline" if next.word() == "namespace" => _ = self.parser.take(),
            "extern" if next.kind == Kind::String => {
                self.parser.at += 2;
                if self.parser.eat("{") {
                    out.extend(self.members(None, fields));
                }
            }
            "namespace" => out.push(self.namespace()?),
            "using" | "typedef" => out.push(self.using(template)?),
            "class" | "struct" | "union" if self.is_definition() => out.push(self.class(template, start)?),
            "enum" if self.is_definition() => out.push(Declaration::Enum(self.parser.enumeration()?)),
            "class" | "struct" | "enum" if self.parser.ahead(2).word() == ";" => self.recover(),
            _ => {
                let first = out.len();
                self.function_or_variables(class, template, fields, out)?;
                if let Some(Declaration::Function(_, function)) = out.get_mut(first) {
                    function.whole = self.parser.since(start);
                }
            }
        }
        Ok(())
    }

    fn is_definition(&self) -> bool {
        let ends = |token: &&Token| matches!(token.word(), "{" | ";" | "(" | "=");
        self.tokens[self.parser.at..].iter().take(200).find(ends).is_some_and(|token| token.word() == "{")
    }

    fn namespace(&mut self) -> Result<Declaration> {
        self.parser.take();
        let path = if self.parser.word() == "{" { None } else { Some(self.parser.path()?) };
        let names: Vec<_> = path.iter().flat_map(|path| &path.segments).map(|segment| segment.name).collect();
        if let (&[name], true) = (&names[..], self.parser.eat("=")) {
            return Ok(Declaration::Using(name, self.parser.path()?));
        }
        self.parser.expect("{")?;
        Ok(Declaration::Namespace(names, self.members(None, &mut Vec::new())))
    }

    fn using(&mut self, template: Vec<TemplateParameter>) -> Result<Declaration> {
        let parser = &mut self.parser;
        let declaration = if let Some((name, ty)) = parser.alias()? {
            Declaration::Alias(name, template, ty)
        } else if parser.eat("namespace") {
            Declaration::UsingNamespace(parser.path()?)
        } else {
            parser.eat("typename");
            let path = parser.path()?;
            Declaration::Using(path.last().name, path)
        };
        parser.expect(";").map(|()| declaration)
    }

    fn class(&mut self, template: Vec<TemplateParameter>, start: crate::source::Span) -> Result<Declaration> {
        let parser = &mut self.parser;
        parser.take();
        parser.skip_attributes();
        // An export macro may stand before the name.
        parser.at += usize::from(parser.ahead(1).kind == Kind::Word && parser.ahead(1).word() != "final");
        let path = parser.path()?;
        parser.eat("final");
        let mut bases = Vec::new();
        while parser.eat(if bases.is_empty() { ":" } else { "," }) {
            while parser.eat("public") || parser.eat("private") || parser.eat("protected") || parser.eat("virtual") {}
            bases.push(parser.ty()?);
        }
        parser.expect("{")?;
        let name = path.last().name;
        let mut fields = Vec::new();
        let members = self.members(Some(name), &mut fields);
        let specialization = path.last().arguments.clone();
        let class = Class {
            name,
            span: path.span,
            whole: self.parser.since(start),
            template,
            specialization,
            bases,
            fields,
            is_enum: false,
        };
        Ok(Declaration::Class(class, members))
    }

    fn specifiers(&mut self) -> Specifiers {
        let mut found = Specifiers::default();
        loop {
            self.parser.skip_attributes();
            match self.parser.word() {
                "static" => found.is_static = true,
                "explicit" => found.is_explicit = true,
                "constexpr" => found.is_const = true,
                "extern" => found.is_extern = true,
                "virtual" => found.is_virtual = true,
                "inline" | "mutable" | "thread_local" => {}
                _ => return found,
            }
            self.parser.take();
        }
    }

    fn function_or_variables(
        &mut self,
        class: Option<Symbol>,
        template: Vec<TemplateParameter>,
        fields: &mut Vec<Rc<Variable>>,
        out: &mut Vec<Declaration>,
    ) -> Result<()> {
        let Specifiers { is_static, is_explicit, is_const, is_extern, is_virtual } = self.specifiers();
        let start = self.parser.peek().span;
        let blank =
            Function { template, is_static, is_explicit, is_virtual, ..Function::named(Symbol::new("~"), start) };
        if self.parser.eat("~") {
            self.parser.take();
            return self.function(Vec::new(), blank, out);
        } else if self.parser.word() == "operator" {
            return self.conversion(Vec::new(), blank, out);
        }
        let mut base = self.parser.base_type()?;
        let names = |path: &Path| path.segments.iter().map(|segment| segment.name).collect::<Vec<_>>();
        let written = base.path().map(|path| names(path)).unwrap_or_default();
        match (self.parser.word(), &written[..]) {
            ("::", _) => return self.parser.expect("::").and_then(|()| self.conversion(written, blank, out)),
            ("(", [qualifier @ .., name]) if Some(*name) == qualifier.last().copied().or(class) => {
                let class_specialization = base.path().and_then(|path| class_specialization(path, &blank.template));
                return self.function(
                    qualifier.to_vec(),
                    Function { name: *name, role: Role::Constructor, class_specialization, ..blank },
                    out,
                );
            }
            _ => {}
        }
        self.specifiers();
        let after_type = self.parser.at;
        let returns = self.parser.declarators(base.clone());
        let path = self.parser.path()?;
        let mut qualifier = names(&path);
        qualifier.pop();
        if self.parser.word() == "("
            && !matches!(self.parser.ahead(1).kind, Kind::Number | Kind::String)
            && self.parser.ahead(1).word() != "{"
        {
            let specialization = path.last().arguments.clone();
            let class_specialization = class_specialization(&path, &blank.template);
            return self.function(
                qualifier,
                Function {
                    name: path.last().name,
                    span: path.span,
                    returns,
                    specialization,
                    class_specialization,
                    ..blank
                },
                out,
            );
        }
        let specialization = path.last().arguments.clone().or_else(|| class_specialization(&path, &blank.template));
        if specialization.is_some() {
            let (names, ty) =
                (vec![(path.last().name, path.span)], TypeExpr { is_const: is_const || returns.is_const, ..returns });
            let initializer = self.parser.initializer()?;
            let variable =
                Variable { names, is_binding: false, ty, array: None, initializer, is_static, specialization };
            out.push(Declaration::Variable(qualifier, blank.template, variable));
            return self.parser.expect(";");
        }
        self.parser.at = if qualifier.is_empty() { after_type } else { self.parser.at - 1 };
        base.is_const |= is_const;
        loop {
            let mut variable = self.parser.variable(if qualifier.is_empty() { &base } else { &returns }, false)?;
            if class.is_none() && !is_extern && matches!(variable.initializer, Initializer::None) {
                variable.initializer = Initializer::Parentheses(Vec::new());
            }
            match class {
                Some(_) if !is_static => fields.push(Rc::new(variable)),
                _ => out.push(Declaration::Variable(
                    qualifier.clone(),
                    blank.template.clone(),
                    Variable { is_static, ..variable },
                )),
            }
            if !self.parser.eat(",") {
                return self.parser.expect(";");
            }
        }
    }

    /// `operator T()`
    fn conversion(&mut self, qualifier: Vec<Symbol>, blank: Function, out: &mut Vec<Declaration>) -> Result<()> {
        self.parser.expect("operator")?;
        let returns = self.parser.ty()?;
        self.function(
            qualifier,
            Function { name: Symbol::new("operator"), role: Role::Conversion, returns, ..blank },
            out,
        )
    }

    /// From the `(` of the parameters on.
    fn function(&mut self, qualifier: Vec<Symbol>, mut function: Function, out: &mut Vec<Declaration>) -> Result<()> {
        let parser = &mut self.parser;
        parser.expect("(")?;
        parser.at += usize::from(parser.word() == "void" && parser.ahead(1).word() == ")");
        let parameters =
            parser.list(")", |parser| if parser.eat("...") { Ok(None) } else { parser.parameter().map(Some) })?;
        function.is_variadic = parameters.last().is_some_and(Option::is_none);
        function.parameters = parameters.into_iter().flatten().collect();
        while !matches!(parser.word(), "{" | ":" | ";" | "=" | "}") && !parser.at_end() {
            if parser.eat("->") {
                // It may name the parameters, and `auto` gives the same.
                function.returns = Some(parser.ty()?)
                    .filter(|ty| !matches!(ty.kind, TypeKind::Decltype(_)))
                    .unwrap_or_else(TypeExpr::auto);
            } else {
                function.is_virtual |= matches!(parser.word(), "override" | "final");
                parser.skip();
            }
        }
        let mut body = 0..0;
        if parser.eat("=") {
            // What is defaulted or deleted is as good as not declared.
            let is_pure = parser.take().kind == Kind::Number;
            out.extend(is_pure.then(|| Declaration::Function(qualifier, function)));
            return parser.expect(";");
        } else if !parser.eat(";") {
            let start = parser.at;
            // A brace after a name or a `>` is that of an initialiser.
            let is_body = |parser: &Parser| {
                parser.word() == "{" && (parser.at == start || matches!(parser.tokens[parser.at - 1].word(), ")" | "}"))
            };
            while !is_body(parser) {
                if parser.at_end() || matches!(parser.word(), "}" | ";") {
                    return parser.expected("a body");
                }
                parser.skip();
            }
            parser.skip();
            function.body = Body::Text { tokens: self.tokens.clone(), range: start..parser.at, parsed: Rc::default() };
            // Built-in bodies define no types, and are read at every load.
            if !function.is_builtin() {
                body = start..parser.at;
            }
        }
        out.push(Declaration::Function(qualifier, function));
        out.extend(self.local_types(body));
        Ok(())
    }

    /// What the body that has just been passed over defines.
    fn local_types(&mut self, body: Range<usize>) -> Option<Declaration> {
        let after = std::mem::replace(&mut self.parser.at, body.start);
        let mut found = Vec::new();
        while self.parser.at < body.end {
            // One that cannot be read is not defined when the body asks for it.
            if !self.parser.at_type_definition() || self.member(None, &mut Vec::new(), &mut found).is_err() {
                self.parser.at += 1;
            }
        }
        self.parser.at = after;
        (!found.is_empty())
            .then(|| Declaration::Namespace(vec![local_types::namespace(self.tokens[body.start])], found))
    }
}

impl Parser<'_> {
    pub fn enumeration(&mut self) -> Result<Enum> {
        let start = self.take().span;
        let is_scoped = self.eat("class") || self.eat("struct");
        let (name, span) = if self.at_name() { self.name()? } else { (Symbol::new("enum"), start) };
        if self.eat(":") {
            self.ty()?;
        }
        self.expect("{")?;
        let cases = self.list("}", |parser| {
            Ok((parser.name()?.0, if parser.eat("=") { Some(parser.assignment()?) } else { None }))
        })?;
        let (template, bases, fields) = Default::default();
        let class = Class {
            name,
            span,
            whole: self.since(start),
            template,
            specialization: None,
            bases,
            fields,
            is_enum: true,
        };
        Ok((class, is_scoped, cases))
    }
}

/// The arguments of the class in `C<...>::f`, unless one depends on the definition's own `template`.
fn class_specialization(path: &Path, template: &[TemplateParameter]) -> Option<Vec<TypeExpr>> {
    path.segments
        .iter()
        .nth_back(1)?
        .arguments
        .clone()
        .filter(|arguments| !arguments.iter().any(|it| it.depends_on(template)))
}

fn template_parameter(parser: &mut Parser) -> Result<TemplateParameter> {
    if parser.eat("template") {
        parser.expect("<")?;
        parser.nested(|parser| parser.list(">", template_parameter))?;
    }
    let is_type = matches!(parser.word(), "typename" | "class") && !matches!(parser.ahead(2).word(), "::" | "<");
    parser.at += usize::from(is_type);
    let ty = if is_type { None } else { Some(parser.ty()?) };
    let is_pack = parser.eat("...");
    let name = if parser.at_name() { parser.name()?.0 } else { Symbol::new("") };
    let default = if parser.eat("=") { Some(parser.template_argument(true)?) } else { None };
    Ok(TemplateParameter { name, is_pack, default, ty })
}
