//! The `custom<>` directives that a format cannot express. Each serves a family of ops, whose tables call it by name.

use super::{Event, Interpreter, text, vars};
use crate::dialect::format::Param;
use crate::dialect::infer::transformed;
use crate::dialect::{Transform, Var};
use crate::ir::{Attr, AttrId, Number, Type, TypeId};
use crate::syntax::draft::{Argument, Body, Yields, stated};

/// How MLIR marks an entry of a static list whose value is an operand.
const DYNAMIC: i64 = i64::MIN;

/// A function's arguments and results.
#[derive(Default)]
pub(super) struct Signature {
    pub inputs: Vec<TypeId>,
    pub results: Vec<TypeId>,
    pub is_variadic: bool,
}

impl<'a> Interpreter<'_, 'a> {
    pub(super) fn directive(&mut self, name: &str, params: &'a [Param]) -> Option<()> {
        let text = text(params);
        match (name, &vars(params)[..]) {
            ("Approximate", []) => self.approximate(),
            ("Ignore", []) => self.ignore(),
            ("Signature", &[ty, arg_attrs, res_attrs, Var::Region(body)]) => {
                let Signature { inputs, results, .. } = self.signature(arg_attrs, res_attrs, body)?;
                let function =
                    self.parser.ir.context.ty(Type::Function { inputs: inputs.into(), results: results.into() });
                self.set_type(ty, function)
            }
            ("DynamicIndexList" | "OptionalDynamicIndexList", &[values, integers, ref more @ ..]) => {
                let is_there = self.parser.peek() == b'[' || name == "DynamicIndexList";
                if is_there { self.dynamic_index_list(values, integers, more, text) } else { Some(()) }
            }
            ("Fill", &[target, like]) => {
                let count = self.get(like).and_then(|attr| self.parser.ir.context.as_ints(attr))?.len();
                self.set_ints(target, vec![text.parse().ok()?; count], 64)
            }
            ("DimensionList", &[target]) => self.dimension_list(target),
            ("AttrDictOrAlias", []) => {
                let dict = self
                    .parser
                    .attr()
                    .filter(|&attr| matches!(self.parser.ir[attr], Attr::Dict(_)))
                    .or_else(|| self.parser.fail("a dictionary"))?;
                self.add_dict(dict);
                Some(())
            }
            ("StringsToEnums", &[list]) => self.strings_to_enums(list, text),
            ("TypeOfAll", targets) => {
                let ty = self.parser.ty()?;
                self.events.extend(targets.iter().map(|&var| Event::TypeOfAll(var, ty)));
                Some(())
            }
            ("TypeFromAttr", &[target, attr]) => {
                let ty = self.parser.ir.context.type_of(self.get(attr)?)?;
                if matches!(target, Var::Attr(_)) {
                    self.set_type(target, ty)
                } else {
                    self.add_types(target, [ty]);
                    Some(())
                }
            }
            ("SameArguments", &[Var::Region(from), Var::Region(to)]) => {
                let copy = |event: &Event| match *event {
                    Event::Argument(region, argument, like) if region == from => {
                        Some(Event::Argument(to, argument, like))
                    }
                    _ => None,
                };
                self.events.extend(self.events.iter().filter_map(copy).collect::<Vec<_>>());
                Some(())
            }
            ("OperandsAsArguments", &[operands, Var::Region(region)]) => {
                let argument = |event: &Event| match *event {
                    Event::Operand(var, name) if var == operands => {
                        Some(Event::Argument(region, Argument { name, ty: None, location: None }, Some(operands)))
                    }
                    _ => None,
                };
                self.events.extend(self.events.iter().filter_map(argument).collect::<Vec<_>>());
                Some(())
            }
            ("SwitchCases", &[cases, regions]) => {
                let mut values = Vec::new();
                while self.parser.eat("case") {
                    values.push(self.parser.integer()?);
                    self.region(regions)?;
                }
                self.set_ints(cases, values, 64)
            }
            ("SwitchOpCases", &[flag, default, passed, _, values, successors, operands, _]) => {
                self.parser.expect("default")?;
                self.parser.expect(":")?;
                self.branch_target(default, passed)?;
                self.switch_cases(flag, values, successors, operands, false)
            }
            ("SwitchOpCases", &[flag, values, successors, operands, _]) => {
                self.parser.expect("[")?;
                self.switch_cases(flag, values, successors, operands, true)?;
                self.parser.expect("]")
            }
            ("WrappedOp", &[body, results]) => {
                let (op, types) = self.parser.wrapped_op()?;
                self.events.push(Event::Region(body, op));
                self.add_types(results, types.into_iter().flatten().map(|(ty, _)| ty));
                Some(())
            }
            ("ResultsFromTerminator", copies) => {
                let copies = copies.first().map_or(Some(1), |&var| self.parser.ir.context.as_int(self.get(var)?))?;
                let except = self.parser.read_other(text, |parser| parser.ty());
                self.events.push(Event::Yields(Yields { except, copies: copies.try_into().ok()? }));
                Some(())
            }
            ("SharedArgument", &[operands, Var::Region(region)]) => {
                let (argument, _) = self.parser.argument()?;
                self.events.push(Event::Argument(region, argument, None));
                let untyped = self.operand_count(operands).saturating_sub(self.types(operands).count());
                self.add_types(operands, vec![argument.ty?.0; untyped]);
                Some(())
            }
            ("UnwrappedArgument", &[operands, Var::Region(region)]) => {
                let (mut argument, _) = self.parser.argument()?;
                self.add_types(operands, [argument.ty?.0]);
                argument.ty =
                    stated(transformed(Transform::Inner, argument.ty?.0, &mut self.parser.ir.context)?.get(0));
                self.events.push(Event::Argument(region, argument, None));
                Some(())
            }
            ("FixedType", &[var]) => {
                self.parser.read_other(text, |parser| parser.ty()).map(|ty| self.add_types(var, [ty]))
            }
            ("TiedType", &[var]) => self.tied_type(var),
            ("SingleBlockRegion", &[region]) => {
                let body = self.parser.region().unwrap_or(Body::Blank);
                self.events.push(Event::Region(region, body));
                Some(())
            }
            ("One", &[var]) => self.parser.at_type().then(|| self.parser.ty())?.map(|ty| self.add_types(var, [ty])),
            ("CallSignature", &[inputs, results, arg_attrs, res_attrs]) => {
                let signature = self.signature(arg_attrs, res_attrs, 0)?;
                self.add_types(inputs, signature.inputs);
                self.add_types(results, signature.results);
                Some(())
            }
            ("GlobalMemrefOpTypeAndInitialValue", &[ty, value]) => self.global_memref(ty, value),
            (_, vars) => {
                let families = [Self::affine_directive, Self::hlo_directive, Self::llvm_directive];
                families.iter().find_map(|family| family(self, name, vars, text)).unwrap_or_else(|| self.unsupported())
            }
        }
    }

    pub(super) fn approximate(&mut self) -> Option<()> {
        self.events.push(Event::Approximate);
        Some(())
    }

    /// Passes over a keyword, an attribute, or brackets with no value in them.
    fn ignore(&mut self) -> Option<()> {
        if self.parser.at_next_op() {
            return self.parser.fail("an attribute");
        }
        match self.parser.peek() {
            b'(' | b'[' | b'{' | b'<' => _ = self.parser.group()?,
            b'"' => _ = self.parser.string_span()?,
            _ if self.parser.attempt(|parser| parser.attr()).is_some() => {}
            _ => _ = self.parser.word()?,
        }
        self.approximate()
    }

    pub(super) fn set_type(&mut self, var: Var, ty: TypeId) -> Option<()> {
        let attr = self.parser.ir.context.attr(Attr::Type(ty));
        self.set(var, attr)
    }

    /// `(%a: i32 {attrs}, ...) -> (i32 {attrs}, ...)`. The arguments of a declaration have no names.
    pub(super) fn signature(&mut self, arg_attrs: Var, res_attrs: Var, body: usize) -> Option<Signature> {
        let mut signature = Signature::default();
        let typed = |this: &mut Self| {
            let ty = this.parser.ty()?;
            let attrs = if this.parser.is_at("{") { this.parser.dict()? } else { AttrId::EMPTY_DICT };
            this.parser.trailing_location();
            Some((ty, attrs))
        };
        self.parser.expect("(")?;
        let inputs = self.list_until(")", |this| match this.parser.peek() {
            b'%' => {
                let (argument @ Argument { ty, .. }, attrs) = this.parser.argument()?;
                this.events.push(Event::Argument(body, argument, None));
                Some(Some((ty?.0, attrs)))
            }
            b'.' => this.parser.expect("...").map(|()| None),
            _ => typed(this).map(Some),
        })?;
        signature.is_variadic = inputs.contains(&None);
        let results = match self.parser.eat("->") {
            true if self.parser.eat("(") => self.list_until(")", typed)?,
            true => vec![(self.parser.ty()?, AttrId::EMPTY_DICT)],
            false => Vec::new(),
        };
        signature.inputs = self.types_with_attrs(inputs.into_iter().flatten().collect(), arg_attrs)?;
        signature.results = self.types_with_attrs(results, res_attrs)?;
        Some(signature)
    }

    fn types_with_attrs(&mut self, entries: Vec<(TypeId, AttrId)>, var: Var) -> Option<Vec<TypeId>> {
        let (types, attrs): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        if attrs.iter().any(|&attrs| attrs != AttrId::EMPTY_DICT) {
            let list = self.parser.ir.context.attr(Attr::Array(attrs.into()));
            self.set(var, list)?;
        }
        Some(types)
    }

    /// `[%a, 4, [8]]`: operands and integers mixed. `more` may hold the operands' types and the scalable flags.
    fn dynamic_index_list(&mut self, values: Var, integers: Var, more: &[Var], delimiter: &str) -> Option<()> {
        let (open, close) = if delimiter.contains("Paren") { ("(", ")") } else { ("[", "]") };
        self.parser.expect(open)?;
        let entries = self.list_until(close, |this| {
            let is_scalable = this.parser.eat("[");
            let value = if this.parser.peek() == b'%' {
                this.operand(values).map(|()| DYNAMIC)?
            } else {
                this.parser.integer()?
            };
            if value == DYNAMIC && more.contains(&values) {
                this.parser.expect(":")?;
                let ty = this.parser.ty()?;
                this.add_types(values, [ty]);
            }
            (!is_scalable || this.parser.eat("]")).then_some((value, is_scalable))
        })?;
        if let Some(&flags) = more.iter().find(|var| matches!(var, Var::Attr(_))) {
            self.set_ints(flags, entries.iter().map(|entry| entry.1.into()), 1)?;
        }
        self.set_ints(integers, entries.iter().map(|entry| entry.0), 64)
    }

    /// `2x?x4`, or `[]`.
    fn dimension_list(&mut self, target: Var) -> Option<()> {
        let mut sizes = Vec::new();
        if self.parser.eat("[") {
            self.parser.expect("]")?;
        } else {
            while sizes.is_empty() || self.parser.times().is_some() {
                sizes.push(if self.parser.eat("?") { DYNAMIC } else { self.parser.size()? as i64 });
            }
        }
        self.set_ints(target, sizes, 64)
    }

    /// Turns the strings of a list into the attributes that `template` makes of them.
    fn strings_to_enums(&mut self, list: Var, template: &str) -> Option<()> {
        let Attr::Array(items) = self.parser.ir[self.get(list)?].clone() else { return None };
        let convert = |&item: &AttrId| {
            let text = self.parser.ir.context.as_str(item).map(|case| template.replace("{}", case));
            text.map_or(item, |text| self.parser.opaque_attr(text))
        };
        let items = items.iter().map(convert).collect();
        let converted = self.parser.ir.context.attr(Attr::Array(items));
        self.set(list, converted)
    }

    /// `^block(%a, %b : i32, i32)`; gives the number of operands.
    fn branch_target(&mut self, successor: Var, operands: Var) -> Option<i64> {
        self.successor(successor)?;
        if !self.parser.eat("(") {
            return Some(0);
        }
        let count = self.list_until(":", |this| this.operand(operands))?.len();
        let types = self.parser.list_until(")", |parser| parser.ty())?;
        self.add_types(operands, types);
        Some(count as i64)
    }

    /// `1: ^a, 2: ^b(...)`
    fn switch_cases(&mut self, flag: Var, values: Var, successors: Var, operands: Var, is_first: bool) -> Option<()> {
        let ty = self.types(flag).next()?;
        let (mut cases, mut sizes) = (Vec::<Number>::new(), Vec::new());
        while self.parser.eat(",") || (is_first && cases.is_empty() && !self.parser.is_at("]")) {
            cases.push(self.parser.number_of(ty)?);
            self.parser.expect(":")?;
            sizes.push(self.branch_target(successors, operands)?);
        }
        let sizes = self.parser.ir.context.int_array(sizes, 32);
        let pass = self.def.passes.iter().find(|pass| Var::Operand(pass.operands) == operands);
        self.set_named(pass?.segments.as_ref()?, sizes);
        if cases.is_empty() {
            return Some(());
        }
        let text = format!("vector<{}x{}>", cases.len(), self.parser.ir.context.type_text(ty));
        let ty = self.parser.read_other(&text, |parser| parser.ty())?;
        let cases = self.parser.ir.context.attr(Attr::Dense { ty, values: cases.into() });
        self.set(values, cases)
    }

    /// `memref<...> = dense<...>`, where the constant has the tensor type of the same shape.
    fn global_memref(&mut self, ty: Var, value: Var) -> Option<()> {
        let memref = self.parser.ty()?;
        self.set_type(ty, memref)?;
        if !self.parser.eat("=") {
            return Some(());
        }
        if self.parser.eat("uninitialized") {
            return self.set(value, AttrId::UNIT);
        }
        let shaped = self.parser.ir.context.shaped(memref)?.clone();
        let tensor = self.parser.ir.context.tensor(shaped.shape, shaped.element);
        let constant = self.parser.elements_attr(Some(tensor))?;
        self.set(value, constant)
    }

    /// `%operand as type`, or just `%operand`: a result that takes the place of an operand.
    fn tied_type(&mut self, result: Var) -> Option<()> {
        let (text, name) = (self.parser.text, self.parser.value_use()?);
        let ty = if self.parser.eat("as") {
            self.parser.ty()?
        } else {
            let operands = self
                .events
                .iter()
                .filter_map(|event| if let Event::Operand(var, span) = event { Some((*var, *span)) } else { None });
            let (var, span) = operands.clone().find(|(_, span)| span.of(text) == name.of(text))?;
            self.types(var).nth(operands.filter(|&(of, other)| of == var && other < span).count())?
        };
        self.add_types(result, [ty]);
        self.approximate()
    }

    /// An argument that the text does not name.
    pub(super) fn add_unnamed_argument(&mut self, region: usize, ty: TypeId) {
        let argument = Argument { name: Default::default(), ty: stated(Some(ty)), location: None };
        self.events.push(Event::Argument(region, argument, None));
    }
}
