//! Directives for StableHLO and MHLO, which share their syntax but keep lists of integers differently.

use super::{Event, Interpreter};
use crate::dialect::{AttrKind, Var};
use crate::ir::{Attr, Dim, Number};
use crate::syntax::draft::{AppliedTo, Body};

impl Interpreter<'_, '_> {
    /// `None` if it is none of these; else whether the text fits.
    pub(super) fn hlo_directive(&mut self, name: &str, vars: &[Var], text: &str) -> Option<Option<()>> {
        Some(match (name, vars) {
            ("IntegerList", &[target]) => self.integer_list(target, if text.is_empty() { "i64" } else { text }),
            ("Padding", &[target]) => self.padding(target),
            ("SliceRanges", &[starts, limits, strides]) => self.slice_ranges([starts, limits, strides]),
            ("DotDimensionNumbers", &[target]) => self.dot_dimensions(target),
            ("ConvolutionDimensions", &[target]) => self.convolution_dimensions(target),
            ("Precision", &[target]) => self.precision(target),
            ("ExponentMantissa", &[exponent, mantissa]) => self.exponent_mantissa(exponent, mantissa),
            ("AppliedOp", &[body]) => self.parser.word().map(|name| {
                let name = self.parser.ir.context.name(name);
                let to = match text {
                    "inputs" => AppliedTo::Inputs,
                    "last-first" => AppliedTo::LastFirst,
                    _ => AppliedTo::All,
                };
                self.events.push(Event::Region(body, Body::Applied(name, to)));
            }),
            ("ElementArguments", &[Var::Region(body), inputs, outputs]) => {
                for ty in self.types(inputs).chain(self.types(outputs)).collect::<Vec<_>>() {
                    self.add_unnamed_argument(body, self.parser.ir.context.element_type(ty));
                }
                Some(())
            }
            ("AppliedArguments", &[Var::Region(body)]) => self.applied_arguments(body),
            ("ReducerArguments", &[Var::Region(body)]) => self.reducer_arguments(body),
            _ => return None,
        })
    }

    /// Stores integers as a dense array if that is the attribute's kind, and otherwise as a dense tensor.
    fn set_integers(&mut self, target: Var, values: Vec<i64>, element: &str, shape: &[usize]) -> Option<()> {
        let element = self.parser.read_other(element, |parser| parser.ty())?;
        let values = values.into_iter().map(|n| Number::Int(n.into())).collect();
        if matches!(target, Var::Attr(index) if matches!(self.def.attrs[index].kind, AttrKind::DenseArray(_))) {
            let array = self.parser.ir.context.attr(Attr::DenseArray { element, values });
            return self.set(target, array);
        }
        let context = &mut self.parser.ir.context;
        let ty = context.tensor(Some(shape.iter().map(|&size| Dim::Static(size as u64)).collect()), element);
        let dense = context.attr(Attr::Dense { ty, values });
        self.set(target, dense)
    }

    fn integer_list(&mut self, target: Var, element: &str) -> Option<()> {
        let values = self.parser.integers()?;
        let count = values.len();
        self.set_integers(target, values, element, &[count])
    }

    /// `[[1, 1], [0, 0]]`
    fn padding(&mut self, target: Var) -> Option<()> {
        self.parser.expect("[")?;
        let pairs = self.parser.list_until("]", |parser| parser.integers().filter(|pair| pair.len() == 2))?;
        self.set_integers(target, pairs.concat(), "i64", &[pairs.len(), 2])
    }

    /// `[0:4, 2:8:2]`
    fn slice_ranges(&mut self, targets: [Var; 3]) -> Option<()> {
        self.parser.expect("[")?;
        let ranges = self.parser.list_until("]", |parser| {
            let start = parser.integer()?;
            parser.expect(":")?;
            Some([start, parser.integer()?, if parser.eat(":") { parser.integer()? } else { 1 }])
        })?;
        let column = |index: usize| ranges.iter().map(|range| range[index]).collect();
        (0..3).try_for_each(|index| self.set_integers(targets[index], column(index), "i64", &[ranges.len()]))
    }

    /// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`
    fn dot_dimensions(&mut self, target: Var) -> Option<()> {
        let mut fields = Vec::new();
        let mut pair = |this: &mut Self, role: &str| {
            this.parser.expect("=")?;
            let lhs = this.parser.integers()?;
            this.parser.expect("x")?;
            for (side, dims) in [("lhs", lhs), ("rhs", this.parser.integers()?)] {
                fields.extend((!dims.is_empty()).then(|| format!("{side}_{role}_dimensions = {dims:?}")));
            }
            Some(())
        };
        if self.parser.eat("batching_dims") {
            pair(self, "batching")?;
            self.parser.expect(",")?;
        }
        self.parser.expect("contracting_dims")?;
        pair(self, "contracting")?;
        self.set_opaque(target, format!("#{}.dot<{}>", self.dialect(), fields.join(", ")))
    }

    /// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`
    fn convolution_dimensions(&mut self, target: Var) -> Option<()> {
        let start = self.parser.at.next;
        for separator in ["x", "->"] {
            self.parser.group()?;
            self.parser.expect(separator)?;
        }
        self.parser.group()?;
        let layout = self.parser.expanded(self.parser.span_from(start));
        self.set_opaque(target, format!("#{}.conv<{layout}>", self.dialect()))
    }

    /// `[DEFAULT, HIGH]`
    fn precision(&mut self, target: Var) -> Option<()> {
        self.parser.expect("[")?;
        let (words, dialect) = (self.parser.list_until("]", |parser| parser.word())?, self.dialect());
        let items = words.iter().map(|word| self.parser.opaque_attr(format!("#{dialect}<precision {word}>"))).collect();
        let list = self.parser.ir.context.attr(Attr::Array(items));
        self.set(target, list)
    }

    /// `e8m10`
    fn exponent_mantissa(&mut self, exponent: Var, mantissa: Var) -> Option<()> {
        let bits = self.parser.word()?.strip_prefix('e')?.split_once('m')?;
        [(exponent, bits.0), (mantissa, bits.1)].into_iter().try_for_each(|(var, digits)| {
            let value = self.parser.ir.context.int(digits.parse().ok()?, 32);
            self.set(var, value)
        })
    }

    /// Reads nothing: a short reduction combines two scalars of the input's element type.
    fn applied_arguments(&mut self, body: usize) -> Option<()> {
        let input = self.types(Var::Operands).next()?;
        let context = &mut self.parser.ir.context;
        let scalar = context.tensor(Some(Box::default()), context.element_type(input));
        (0..2).for_each(|_| self.add_unnamed_argument(body, scalar));
        Some(())
    }

    /// `(%a: T, %b: T) (%c: U, %d: U)`, which are the arguments `%a, %c, %b, %d`.
    fn reducer_arguments(&mut self, body: usize) -> Option<()> {
        let mut seconds = Vec::new();
        while self.parser.eat("(") {
            let [(first, _), (second, _)] = self.parser.list_until(")", |parser| parser.argument())?[..] else {
                return self.parser.fail("arguments in pairs");
            };
            self.events.push(Event::Argument(body, first, None));
            seconds.push(Event::Argument(body, second, None));
        }
        self.events.append(&mut seconds);
        Some(())
    }
}
