//! Writes some ops as a function, with the symbols, modules, aliases and resources that they need.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cut::{Body, Cutter, free_values, outward};
use super::rename::Names;
use super::text::{Preamble, indented, op_text, without_locations};
use crate::analysis::{Symbols, symbol_name};
use crate::dialect::{Dialects, Trait};
use crate::ir::{Attr, AttrId, Ir, OpId, Type, ValueId, key_text};
use crate::syntax::{self, Printed};

/// A constant with a longer text is cut like any other input, unless it is asked for.
const LONGEST_CONSTANT: u32 = 1000;

/// `ops` as they are in `ir`, which was read from `source`, as a file. They become the function `@main`, whose
/// arguments are the values that they take from other ops, and whose results are those that other ops take from them.
pub fn slice(source: &str, ir: &Ir, dialects: &Dialects, ops: &[OpId]) -> Result<String, String> {
    let printed = syntax::print(source, ir, dialects);
    let slicer =
        Slicer::new(source, Cutter { ir, dialects, printed: &printed }, *ops.first().ok_or("no op is chosen")?);
    slicer.write(&slicer.with_constants(ops))
}

pub(super) struct Slicer<'a> {
    pub cutter: Cutter<'a>,
    /// What the function is called, unless a symbol that it needs is.
    pub name: String,
    pub keeps_locations: bool,
    root: OpId,
    preamble: Preamble<'a>,
    symbols: Symbols,
    /// The symbols that the attributes of each op name.
    targets: FxHashMap<OpId, Vec<OpId>>,
}

/// What is written of the modules.
#[derive(Default)]
struct Kept {
    whole: FxHashSet<OpId>,
    /// Modules of which only some ops are kept.
    modules: FxHashSet<OpId>,
    /// The new functions, by the op that they are cut from.
    functions: FxHashMap<OpId, String>,
}

impl<'a> Slicer<'a> {
    /// For ops of the part of the file that `op` is in.
    pub fn new(source: &'a str, cutter: Cutter<'a>, op: OpId) -> Self {
        let ir = cutter.ir;
        let root = outward(ir, op).last().unwrap_or(op);
        let part = ir.parts().iter().find(|part| part.root == root).map_or(source, |part| part.span.of(source));
        let symbols = Symbols::new(ir);
        let mut targets = FxHashMap::<OpId, Vec<OpId>>::default();
        for reference in symbols.references() {
            targets.entry(reference.op).or_default().extend(reference.target);
        }
        Slicer {
            cutter,
            name: "main".into(),
            keeps_locations: true,
            root,
            preamble: Preamble::new(part),
            symbols,
            targets,
        }
    }

    fn printed(&self) -> &'a Printed {
        self.cutter.printed
    }

    /// `ops` and the short constants that they use, which say more than an argument would.
    pub fn with_constants(&self, ops: &[OpId]) -> Vec<OpId> {
        let ir = self.cutter.ir;
        let is_short =
            |op: OpId| self.printed().ops.get(op).is_some_and(|it| it.whole.end - it.whole.start <= LONGEST_CONSTANT);
        let producers = ops.iter().flat_map(|&op| free_values(ir, op)).filter_map(|value| ir[value].defining_op());
        let constants = producers.filter(|&op| self.cutter.has(op, Trait::ConstantLike) && is_short(op));
        ops.iter().copied().chain(constants).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// The error says why they cannot be written.
    pub fn write(&self, ops: &[OpId]) -> Result<String, String> {
        let ir = self.cutter.ir;
        let ops: Vec<_> = ops.iter().copied().filter(|&op| outward(ir, op).last() == Some(self.root)).collect();
        let mut cut = self.cutter.cut(&ops);
        let mut kept = Kept::default();
        let mut waiting = cut.whole;
        cut.bodies.retain(|&home, body| {
            let member = self.cutter.member(home);
            let modules = outward(ir, member).filter(|&op| self.cutter.is_module(op));
            modules.for_each(|module| self.keep_module(module, &mut kept, &mut waiting));
            let symbols: Vec<_> = body.ops.iter().flat_map(|&op| self.symbols_in(op)).collect();
            // The function will stand beside that op, from where the symbols inside it are out of reach.
            let is_hidden = |&symbol: &OpId| symbol != member && self.cutter.member(symbol) == member;
            let can_leave = self.cutter.is_module(member) || !symbols.iter().any(is_hidden);
            waiting.extend(symbols);
            can_leave
        });
        while let Some(op) = waiting.pop() {
            let op = self.cutter.member(op);
            if kept.whole.insert(op) {
                ir.ancestors(op).for_each(|module| self.keep_module(module, &mut kept, &mut waiting));
                waiting.extend(self.symbols_in(op));
            }
        }
        let numbered =
            (0..).map(|number| if number == 0 { self.name.clone() } else { format!("{}_{number}", self.name) });
        let names = numbered.filter(|name| !kept.whole.iter().any(|&op| symbol_name(ir, op) == Some(name)));
        for ((&home, body), name) in cut.bodies.iter().zip(names) {
            *kept.functions.entry(self.cutter.member(home)).or_default() += &self.function(home, body, &name)?;
        }
        let body = syntax::without_lit_directives(&self.module(self.root, &kept)?);
        let body = if self.keeps_locations { body } else { without_locations(&body) };
        let text = self.preamble.aliases(&body) + &body;
        let resources = self.preamble.resources(&text);
        Ok(text + &resources)
    }

    fn keep_module(&self, module: OpId, kept: &mut Kept, waiting: &mut Vec<OpId>) {
        if kept.modules.insert(module) {
            waiting.extend(self.targets.get(&module).into_iter().flatten());
        }
    }

    /// The symbols that `op` or the ops in it name. The text has those of ops whose syntax is not known.
    fn symbols_in(&self, op: OpId) -> Vec<OpId> {
        let ir = self.cutter.ir;
        let text = self.printed().ops.get(op).map_or("", |spans| spans.whole.of(&self.printed().text));
        let paths = syntax::symbol_mentions(text)
            .into_iter()
            .map(|path| path.into_iter().map(|(name, _)| name).collect::<Vec<_>>());
        let in_attributes = ir.walk(op).filter_map(|inner| self.targets.get(&inner)).flatten().copied();
        paths.filter_map(|path| self.symbols.resolve(ir, op, &path)).chain(in_attributes).collect()
    }

    fn text(&self, op: OpId) -> Result<String, String> {
        let printed = self.printed();
        let whole = printed.ops.get(op).map(|spans| spans.whole).unwrap_or_default();
        let inside =
            printed.diagnostics.iter().find(|it| it.is_error() && whole.range().contains(&(it.span.start as usize)));
        inside.map_or_else(|| Ok(op_text(printed, op).unwrap_or_default()), |problem| Err(problem.message.clone()))
    }

    fn module(&self, module: OpId, kept: &Kept) -> Result<String, String> {
        let ir = self.cutter.ir;
        let is_whole = kept.whole.contains(&module);
        if is_whole && self.printed().ops.contains_key(module) {
            return self.text(module);
        }
        let mut body = String::new();
        for op in ir.blocks_of(module).flat_map(|block| ir.ops_in(block)) {
            if is_whole || kept.whole.contains(&op) {
                body += &self.text(op)?;
            } else if kept.modules.contains(&op) {
                body += &self.module(op, kept)?;
            } else if self.cutter.has(op, Trait::Terminator) && ir[op].operands().len() == 0 && module != self.root {
                body += &format!("\"{}\"() : () -> ()\n", ir.op_name(op));
            }
            body.extend(kept.functions.get(&op).filter(|_| !self.cutter.is_module(op)).map(String::as_str));
        }
        body.extend(kept.functions.get(&module).map(String::as_str));
        Ok(match ir.attrs(module).next() {
            None if module == self.root => body,
            _ if ir.op_name(module) != "builtin.module" => self.generic(module, &body, "()"),
            _ => {
                let name = symbol_name(ir, module).map(|name| format!(" @{}", key_text(name))).unwrap_or_default();
                let others: Vec<_> = ir.attrs(module).filter(|attr| &ir[attr.name] != "sym_name").collect();
                let mut attributes = String::new();
                if !others.is_empty() {
                    attributes += " attributes ";
                    ir.context.writer().write_dict(&mut attributes, &others);
                }
                format!("module{name}{attributes} {{\n{}}}\n", indented(&body))
            }
        })
    }

    /// An op without operands that is like `op`, around `body`.
    fn generic(&self, op: OpId, body: &str, results: &str) -> String {
        let ir = self.cutter.ir;
        let dict = |dict: AttrId, open: &str, close: &str| match dict {
            AttrId::EMPTY_DICT => String::new(),
            _ => format!(" {open}{}{close}", ir.context.attr_text(dict)),
        };
        let (properties, attributes) = (dict(ir[op].properties(), "<", ">"), dict(ir[op].attributes(), "", ""));
        format!("\"{}\"(){properties} ({{\n{}}}){attributes} : () -> {results}\n", ir.op_name(op), indented(body))
    }

    /// The dialect whose `func` and `return` are used: that of `home`, if its functions are like those of `func`.
    fn function_dialect(&self, home: OpId) -> &'a str {
        let Cutter { ir, dialects, .. } = self.cutter;
        let is_builtin = |attr: AttrId| matches!(ir[attr], Attr::Type(ty) if matches!(ir[ty], Type::Function { .. }));
        let is_alike = |dialect: &&str| {
            let probe = format!("{dialect}.func @f(%a: i1) -> (i1, i1) {{\n{dialect}.return %a, %a : i1, i1\n}}");
            let parsed = syntax::parse(probe, dialects);
            parsed.diagnostics.is_empty() && parsed.ir.all_ops().all(|op| !parsed.ir[op].is_inferred())
        };
        let own =
            ir.op_name(home).strip_suffix(".func").filter(|_| ir.attr(home, "function_type").is_some_and(is_builtin));
        own.filter(is_alike).unwrap_or("func")
    }

    fn function(&self, home: OpId, body: &Body, name: &str) -> Result<String, String> {
        let ir = self.cutter.ir;
        let own: FxHashSet<_> = body.ops.iter().copied().collect();
        let is_cut = |value: &ValueId| ir[*value].defining_op().is_none_or(|op| !own.contains(&op));
        let inputs: IndexSet<_> = body.ops.iter().flat_map(|&op| free_values(ir, op)).filter(is_cut).collect();
        let inputs = Vec::from_iter(inputs);
        let mut names = Names::new(ir, &inputs, &body.ops);
        let is_inside = |user: OpId| outward(ir, user).any(|op| own.contains(&op));
        let escapes = |value: &ValueId| ir.uses(*value).any(|at| !is_inside(at.op));
        // A constant that came along is no result.
        let is_used = |op: OpId| ir[op].results().iter().flat_map(|&value| ir.uses(value)).any(|at| is_inside(at.op));
        let producers = body.ops.iter().filter(|&&op| !(self.cutter.has(op, Trait::ConstantLike) && is_used(op)));
        let results = producers.flat_map(|&op| ir[op].results()).copied();
        let outputs = results.filter(|value| escapes(value) && names.of(*value).is_some());
        let typed = |value: ValueId| match ir[value].ty() {
            Some(ty) => Ok((names.of(value).unwrap_or_default().to_string(), ir.context.type_text(ty))),
            None => Err(format!(
                "the type of {} is not known; give its dialect's table, or the IR in generic form",
                ir.value_name(value).unwrap_or_default()
            )),
        };
        let arguments = inputs.iter().map(|&value| typed(value).map(|(name, ty)| format!("{name}: {ty}")));
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?.join(", ");
        let mut outputs = outputs.map(typed).collect::<Result<Vec<_>, _>>()?;
        let mut lines = String::new();
        for &op in &body.ops {
            lines += &names.apply(op, &self.with_full_name(op, self.text(op)?));
        }
        if let Some(frame) = body.frame {
            lines = self.framed(frame, &lines, &mut outputs, &names.claim(Some("%result"), "%result"));
        }
        let dialect = self.function_dialect(home);
        let (values, types) = lists(&outputs);
        let (arrow, returned) = match &outputs[..] {
            [] => Default::default(),
            [(_, only)] if !only.starts_with('(') => (format!(" -> {only}"), format!(" {values} : {types}")),
            _ => (format!(" -> ({types})"), format!(" {values} : {types}")),
        };
        Ok(format!(
            "{dialect}.func @{name}({arguments}){arrow} {{\n{}  {dialect}.return{returned}\n}}\n",
            indented(&lines)
        ))
    }

    /// `lines` inside an op like `frame`. Its results, which are called `name`, take the place of `outputs`.
    fn framed(&self, frame: OpId, lines: &str, outputs: &mut Vec<(String, String)>, name: &str) -> String {
        let Cutter { ir, dialects, .. } = self.cutter;
        let end = ir.blocks_of(frame).find_map(|block| ir[block].last()).map_or("", |end| ir.op_name(end));
        // Values that only order ops come last, and are no results.
        let control = dialects.op(ir.op_name(frame)).and_then(|def| def.control_type.as_ref());
        let controls: Vec<_> = outputs.extract_if(.., |(_, ty)| Some(&*ty) == control).collect();
        let (values, types) = lists(&[&outputs[..], &controls].concat());
        let body = format!("{lines}\"{end}\"({values}) : ({types}) -> ()\n");
        let op = self.generic(frame, &body, &format!("({})", lists(outputs).1));
        for (index, (value, _)) in outputs.iter_mut().enumerate() {
            *value = format!("{name}#{index}");
        }
        if outputs.is_empty() { op } else { format!("{name}:{} = {op}", outputs.len()) }
    }

    /// Only where it was written may an op go without its dialect.
    fn with_full_name(&self, op: OpId, mut text: String) -> String {
        let Some(spans) = self.printed().ops.get(op) else { return text };
        let written = spans.name.of(&self.printed().text);
        let full = self.cutter.ir.op_name(op);
        let token = syntax::tokens(&text).into_iter().find(|token| token.of(&text) == written);
        if let Some(token) = token.filter(|_| !written.starts_with('"') && full.ends_with(written)) {
            text.replace_range(token.range(), full);
        }
        text
    }
}

/// The names and the types, each between commas.
fn lists(values: &[(String, String)]) -> (String, String) {
    let (names, types): (Vec<_>, Vec<_>) = values.iter().cloned().unzip();
    (names.join(", "), types.join(", "))
}
