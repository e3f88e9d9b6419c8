//! What is inside a type or attribute that is kept as text. The reader works it out once, when it first meets the text.

use super::{AffineMap, AffineSet, Attr, AttrId, Context, Name, Spelling, TypeId};

/// The name of a dialect's type or attribute, and what stands between its `<` and `>`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parameters {
    /// Without `!` or `#`. It is `stablehlo.precision` for `#stablehlo<precision HIGH>` too.
    pub name: Box<str>,
    /// In written order.
    pub entries: Box<[Parameter]>,
    /// Every [`Attr::Symbol`] in the text, however deep.
    pub symbols: Box<[AttrId]>,
}

/// What stands between two commas.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// The word before `=`, if there is one.
    pub key: Option<Name>,
    /// The rest.
    pub value: ParameterValue,
}

/// A parameter, as far as it can be told without knowing the dialect.
#[derive(Clone, Debug)]
pub enum ParameterValue {
    /// Anything in builtin syntax. A type is an [`Attr::Type`].
    Attr(AttrId),
    /// A bare word, such as the case of an enum.
    Keyword(Name),
    /// Parameters in brackets that are no builtin attribute.
    List(Box<[Parameter]>),
    /// Syntax that only the dialect knows.
    Text(Box<str>),
}

#[derive(Clone, Debug)]
pub(crate) enum Structure {
    Dialect(Parameters),
    AffineMap(AffineMap),
    AffineSet(AffineSet),
}

impl Parameters {
    /// The name without its dialect.
    pub fn mnemonic(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// The parameter that is written `key = ...`.
    pub fn get(&self, context: &Context, key: &str) -> Option<&ParameterValue> {
        self.entries.iter().find(|entry| entry.key.is_some_and(|name| context[name] == *key)).map(|entry| &entry.value)
    }

    /// The first parameter, if it is a type.
    pub fn first_type(&self, context: &Context) -> Option<TypeId> {
        let ParameterValue::Attr(attr) = self.entries.first()?.value else { return None };
        if let Attr::Type(ty) = context[attr] { Some(ty) } else { None }
    }

    /// The only parameter, if it is a bare word.
    pub fn keyword<'a>(&self, context: &'a Context) -> Option<&'a str> {
        match *self.entries {
            [Parameter { key: None, value: ParameterValue::Keyword(word) }] => Some(&context[word]),
            _ => None,
        }
    }
}

impl Context {
    /// The name and parameters of a dialect's type.
    pub fn type_parameters(&self, ty: TypeId) -> Option<&Parameters> {
        self.type_parameters.get(&ty)
    }

    /// The name and parameters of a dialect's attribute, or of `strided<...>`.
    pub fn attr_parameters(&self, attr: AttrId) -> Option<&Parameters> {
        if let Structure::Dialect(parameters) = self.attr_structures.get(&attr)? { Some(parameters) } else { None }
    }

    /// The string that is all there is to a dialect's attribute, as in `#vhlo.string_v1<"main">`.
    pub(crate) fn wrapped_string(&self, attr: AttrId) -> Option<&str> {
        match *self.attr_parameters(attr)?.entries {
            [Parameter { key: None, value: ParameterValue::Attr(inner) }] => self.as_str(inner),
            _ => None,
        }
    }

    /// `None` for any other attribute.
    pub fn affine_map(&self, attr: AttrId) -> Option<&AffineMap> {
        if let Structure::AffineMap(map) = self.attr_structures.get(&attr)? { Some(map) } else { None }
    }

    /// `None` for any other attribute.
    pub fn affine_set(&self, attr: AttrId) -> Option<&AffineSet> {
        if let Structure::AffineSet(set) = self.attr_structures.get(&attr)? { Some(set) } else { None }
    }

    /// Interns an affine map.
    pub fn affine_map_attr(&mut self, map: AffineMap) -> AttrId {
        let attr = self.attr(Attr::Opaque { text: Spelling(map.to_string().into()), ty: None });
        self.attr_structures.entry(attr).or_insert(Structure::AffineMap(map));
        attr
    }
}
