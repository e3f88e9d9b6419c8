//! MLIR's declarative assembly format as a tree, with a few additions for syntax that is C++ upstream.

use super::{OpDef, Var};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub(crate) enum Element {
    /// A keyword or punctuation.
    Literal(String),
    /// ` `, `\n` or the empty literal, which only steer printing. `true` for a space.
    Space(bool),
    Var(Var),
    Type(Var),
    /// Prints the whole name of a type or attribute.
    Qualified(Box<Element>),
    FunctionalType(Var, Var),
    AttrDict {
        keyword: bool,
    },
    PropDict,
    Optional {
        then: Vec<Element>,
        otherwise: Vec<Element>,
        anchor: Option<Var>,
    },
    Oilist(Vec<Vec<Element>>),
    /// A directive that the reader implements, or not.
    Custom {
        name: String,
        params: Vec<Param>,
    },
    /// The first of these that fits.
    Either(Vec<Vec<Element>>),
    /// Any number of these, between commas. In it a variadic stands for one item.
    List(Vec<Element>),
    /// The `%name` of an argument of a region.
    Argument {
        region: usize,
        ty: ArgumentType,
    },
    /// Gives an attribute a value, reading nothing.
    Set {
        attr: usize,
        text: String,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum ArgumentType {
    /// `: type` follows the name.
    Written,
    Fixed(String),
    /// The nth such argument has the nth type of that operand or result group.
    Like(Var),
}

#[derive(Clone, Debug)]
pub(crate) enum Param {
    Var(Var),
    Type(Var),
    Text(String),
}

/// A `custom<>` directive that a table defines as a format.
#[derive(Clone, Debug)]
pub(super) struct Macro {
    pub params: Vec<String>,
    pub body: String,
}

/// By name and number of parameters.
pub(super) type Macros = FxHashMap<(String, usize), Macro>;

const MAX_DEPTH: u32 = 24;
/// Bounds what macros can expand to.
const MAX_TOKENS: usize = 20_000;

pub(super) fn parse(text: &str, def: &OpDef, macros: &Macros) -> Result<Vec<Element>, String> {
    let mut tokens = tokenize(text)?;
    tokens.reverse();
    let mut parser = Parser { tokens, def, macros, anchor: None, depth: 0, expanded: 0 };
    let elements = parser.elements()?;
    parser.tokens.last().map_or(Ok(elements), |token| Err(format!("unexpected `{token}`")))
}

pub(super) fn has_directive(elements: &[Element]) -> bool {
    elements.iter().any(|element| match element {
        Element::Custom { .. } => true,
        Element::Optional { then, otherwise, .. } => has_directive(then) || has_directive(otherwise),
        Element::Oilist(choices) | Element::Either(choices) => choices.iter().any(|choice| has_directive(choice)),
        Element::List(item) => has_directive(item),
        _ => false,
    })
}

fn tokenize(text: &str) -> Result<Vec<&str>, String> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '$' | '.');
        let length = match first {
            '`' | '"' | '\'' => rest[1..].find(first).ok_or(format!("a {first} is not closed"))? + 2,
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

struct Parser<'a> {
    /// Last token first.
    tokens: Vec<&'a str>,
    def: &'a OpDef,
    macros: &'a Macros,
    anchor: Option<Var>,
    depth: u32,
    expanded: usize,
}

fn unquote(token: &str) -> Option<&str> {
    token.starts_with(['"', '\'']).then(|| &token[1..token.len() - 1])
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Result<&'a str, String> {
        self.tokens.pop().ok_or_else(|| "the format ends too soon".into())
    }

    fn eat(&mut self, token: &str) -> bool {
        self.tokens.pop_if(|next| *next == token).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(format!("expected `{token}` before `{}`", self.next()?)) }
    }

    fn in_parens<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, String>) -> Result<T, String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("the format is nested more than {MAX_DEPTH} deep"));
        }
        self.expect("(")?;
        let result = read(self)?;
        self.depth -= 1;
        self.expect(")").map(|()| result)
    }

    fn elements(&mut self) -> Result<Vec<Element>, String> {
        let mut elements = Vec::new();
        while !matches!(self.tokens.last(), None | Some(&(")" | "|"))) {
            if self.expand_macro()? {
                continue;
            }
            let element = self.element()?;
            if self.eat("^") {
                self.anchor = element.subject();
            }
            elements.push(element);
        }
        Ok(elements)
    }

    /// Replaces `custom<Name>(...)` by the body of the macro with that name and as many parameters, if there is one.
    fn expand_macro(&mut self) -> Result<bool, String> {
        let [ref rest @ .., "(", ">", name, "<", "custom"] = self.tokens[..] else { return Ok(false) };
        let (mut arguments, mut argument, mut open) = (Vec::new(), Vec::new(), 0);
        let mut rest = rest.iter().rev();
        loop {
            match *rest.next().ok_or("the format ends too soon")? {
                ")" if open == 0 => break,
                "," if open == 0 => arguments.push(std::mem::take(&mut argument)),
                token => {
                    open += i32::from(token == "(") - i32::from(token == ")");
                    argument.push(token);
                }
            }
        }
        arguments.extend(Some(argument).filter(|argument| !argument.is_empty()));
        let Some(definition) = self.macros.get(&(name.to_string(), arguments.len())) else { return Ok(false) };
        self.tokens.truncate(rest.len());
        self.eat("^");
        for token in tokenize(&definition.body)?.into_iter().rev() {
            let argument = definition.params.iter().position(|param| param == token).map(|index| &arguments[index][..]);
            let tokens = argument.unwrap_or(std::slice::from_ref(&token));
            self.expanded += tokens.len() + 1;
            if self.expanded > MAX_TOKENS {
                return Err(format!("custom<{name}> expands without end"));
            }
            self.tokens.extend(tokens.iter().rev());
        }
        Ok(true)
    }

    fn alternatives(&mut self) -> Result<Vec<Vec<Element>>, String> {
        let mut alternatives = vec![self.elements()?];
        while self.eat("|") {
            alternatives.push(self.elements()?);
        }
        Ok(alternatives)
    }

    fn element(&mut self) -> Result<Element, String> {
        if self.tokens.last() == Some(&"(") {
            return self.optional();
        }
        Ok(match self.next()? {
            "``" => Element::Space(false),
            "` `" | "`\\n`" => Element::Space(true),
            literal if literal.starts_with('`') => Element::Literal(literal.trim_matches('`').into()),
            "attr-dict" => Element::AttrDict { keyword: false },
            "attr-dict-with-keyword" => Element::AttrDict { keyword: true },
            "prop-dict" => Element::PropDict,
            "type" => Element::Type(self.in_parens(Self::typed)?),
            "qualified" => Element::Qualified(Box::new(self.in_parens(Self::element)?)),
            "functional-type" => self.in_parens(|parser| {
                let inputs = parser.typed()?;
                parser.expect(",")?;
                Ok(Element::FunctionalType(inputs, parser.typed()?))
            })?,
            "oilist" => Element::Oilist(self.in_parens(Self::alternatives)?),
            "either" => Element::Either(self.in_parens(Self::alternatives)?),
            "list" => Element::List(self.in_parens(Self::elements)?),
            "arg" => self.in_parens(Self::argument)?,
            "set" => self.in_parens(|parser| match (parser.var()?, parser.expect(",")?, unquote(parser.next()?)) {
                (Var::Attr(attr), (), Some(text)) => Ok(Element::Set { attr, text: text.into() }),
                _ => Err("`set` takes an attribute and a quoted value".into()),
            })?,
            "custom" => self.custom()?,
            other => {
                self.tokens.push(other);
                match self.var()? {
                    Var::Result(_) | Var::Results => return Err(format!("a result needs `type({other})`")),
                    var => Element::Var(var),
                }
            }
        })
    }

    fn optional(&mut self) -> Result<Element, String> {
        let outer = self.anchor.take();
        let then = self.in_parens(Self::elements)?;
        let anchor = self.anchor.take();
        let otherwise = if self.eat(":") { self.in_parens(Self::elements)? } else { Vec::new() };
        self.anchor = outer;
        self.expect("?").map(|()| Element::Optional { then, otherwise, anchor })
    }

    fn var(&mut self) -> Result<Var, String> {
        Ok(match self.next()? {
            "ref" => self.in_parens(Self::var)?,
            "operands" => Var::Operands,
            "results" => Var::Results,
            "regions" => Var::Regions,
            "successors" => Var::Successors,
            token => match token.strip_prefix('$') {
                Some(name) => self.def.var(name).ok_or(format!("the op has nothing called `{name}`"))?,
                None => return Err(format!("unknown directive `{token}`")),
            },
        })
    }

    fn typed(&mut self) -> Result<Var, String> {
        match self.var()? {
            var @ (Var::Operand(_) | Var::Result(_) | Var::Operands | Var::Results) => Ok(var),
            _ => Err("only operands and results have a `type`".into()),
        }
    }

    fn argument(&mut self) -> Result<Element, String> {
        let Var::Region(region) = self.var()? else { return Err("`arg` takes a region".into()) };
        let ty = match if self.eat(",") { Some(self.param()?) } else { None } {
            None => ArgumentType::Written,
            Some(Param::Text(text)) => ArgumentType::Fixed(text),
            Some(Param::Type(var)) => ArgumentType::Like(var),
            Some(Param::Var(_)) => return Err("the type of an `arg` is `type($name)` or a quoted type".into()),
        };
        Ok(Element::Argument { region, ty })
    }

    fn custom(&mut self) -> Result<Element, String> {
        self.expect("<")?;
        let name = self.next()?.to_string();
        self.expect(">")?;
        let params = self.in_parens(|parser| {
            let mut params = Vec::new();
            while parser.tokens.last() != Some(&")") && (params.is_empty() || parser.eat(",")) {
                params.push(parser.param()?);
            }
            Ok(params)
        })?;
        Ok(Element::Custom { name, params })
    }

    fn param(&mut self) -> Result<Param, String> {
        let token = self.next()?;
        match (token, unquote(token)) {
            (_, Some(text)) => Ok(Param::Text(text.into())),
            ("attr-dict" | "prop-dict", _) => Ok(Param::Text(token.into())),
            ("ref" | "qualified", _) => self.in_parens(Self::param),
            ("type", _) => self.in_parens(Self::typed).map(Param::Type),
            _ => {
                self.tokens.push(token);
                self.var().map(Param::Var)
            }
        }
    }
}

impl Element {
    /// The variable whose presence this element shows, when it anchors a group.
    pub(crate) fn subject(&self) -> Option<Var> {
        match self {
            Element::Var(var) | Element::Type(var) => Some(*var),
            Element::Qualified(inner) => inner.subject(),
            _ => None,
        }
    }
}
