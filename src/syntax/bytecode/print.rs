//! Writes the tree of ops in generic form, with the locations and resources that it uses.

use super::builtin::function_type;
use super::container::{Container, Resource, ResourceValue};
use super::cursor::{Read, Stop};
use super::entries::{Entries, UNKNOWN_LOCATION, commas, key, quoted};
use super::ops::{Block, Op, Tree};
use crate::dialect::Dialects;
use crate::source::{self, Diagnostic, MAX_INPUT_BYTES, Span};
use crate::syntax::OPAQUE;
use std::fmt::Write;

struct Printer<'a> {
    entries: Entries<'a>,
    tree: &'a Tree<'a>,
    dialects: &'a Dialects,
    /// Of each value, as an operand.
    names: Vec<String>,
    out: String,
}

/// The next free names. Regions side by side use the same ones, as in MLIR.
#[derive(Clone, Copy, Default)]
struct Scope {
    value: usize,
    argument: usize,
    depth: usize,
}

/// The text, and what is to be said of it.
pub(super) fn text<'a>(file: &'a Container, tree: &'a Tree, dialects: &'a Dialects) -> Read<(String, Vec<Diagnostic>)> {
    let names = vec![String::new(); tree.types.len()];
    let mut printer = Printer { entries: Entries::new(file), tree, dialects, names, out: String::new() };
    tree.top.iter().try_for_each(|op| printer.op(op, Scope::default()))?;
    let locations = std::mem::take(&mut printer.entries.locations);
    let mut head = format!("// MLIR bytecode of version {}, written by {}.\n", file.version, quoted(file.producer));
    if tree.use_orders > 0 {
        let values = source::count(tree.use_orders, "value");
        _ = writeln!(head, "// It gives the uses of {values} an order of their own, which text cannot state.");
    }
    *if printer.entries.has_location_as_attribute { &mut head } else { &mut printer.out } += &locations;
    printer.resources(file)?;
    printer.out.insert_str(0, &head);
    if printer.out.len() > MAX_INPUT_BYTES {
        return Err(Stop::Error(format!("as text, {}", source::too_large())));
    }
    let opaque = &printer.entries.opaque_dialects;
    let remark = (!opaque.is_empty()).then(|| {
        let dialects = commas(opaque.iter().map(|name| format!("`{name}`")));
        let message = format!(
            "the bytecode has types, attributes or properties of {dialects} in an encoding that is not known, and `{OPAQUE}` stands for them; the ops and edges are right"
        );
        Diagnostic::warning(Span::default(), message)
    });
    Ok((printer.out, remark.into_iter().collect()))
}

impl<'a> Printer<'a> {
    fn indent(&mut self, scope: Scope) -> Read<()> {
        self.entries.spend(2 * scope.depth)?;
        self.out.extend(std::iter::repeat_n("  ", scope.depth));
        Ok(())
    }

    fn op(&mut self, op: &'a Op<'a>, scope: Scope) -> Read<()> {
        self.indent(scope)?;
        let tail = self.head(op)?;
        for (index, blocks) in op.regions.iter().enumerate() {
            self.out += if index == 0 { " ({\n" } else { ", {\n" };
            self.region(blocks, scope)?;
            self.indent(scope)?;
            self.out += if index + 1 == op.regions.len() { "})" } else { "}" };
        }
        self.out += &tail;
        Ok(())
    }

    /// Writes what comes before the regions, and gives what comes after them.
    #[inline(never)]
    fn head(&mut self, op: &'a Op<'a>) -> Read<String> {
        let opaque_uses = self.entries.opaque_uses;
        if let Some(first) = op.results.clone().next() {
            match self.names[first].split_once('#') {
                Some((group, _)) => _ = write!(self.out, "{group}:{} = ", op.results.len()),
                None => _ = write!(self.out, "{} = ", self.names[first]),
            }
        }
        let name = format!("{}.{}", op.name.dialect, op.name.name);
        self.entries.spend(name.len())?;
        let operands = commas(op.operands.iter().map(|&value| &self.names[value]));
        _ = write!(self.out, "{}({operands})", quoted(name.as_bytes()));
        if !op.successors.is_empty() {
            _ = write!(self.out, "[{}]", commas(op.successors.iter().map(|block| format!("^bb{block}"))));
        }
        let mut mark = OPAQUE.to_string();
        if let Some(index) = op.properties {
            let file = self.entries.file;
            let data = *file.ops.lookup(&file.properties, index)?;
            self.entries.spend(2 * data.rest().len())?;
            match self.entries.properties(op.name, self.dialects.op(&name), data) {
                Ok(properties) if properties == "{}" => {}
                Ok(properties) => _ = write!(self.out, " <{properties}>"),
                Err(Stop::Unknown) => {
                    _ = write!(mark, " = #{}", self.entries.opaque(op.name.dialect, "properties ", data))
                }
                Err(error) => return Err(error),
            }
        }
        let attributes = op.attributes.map(|index| self.entries.attr_at(index)).transpose()?;
        let attributes = attributes.as_ref().map_or("{}", |dict| &dict.text);
        let attributes = attributes.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let attributes = attributes.ok_or(Stop::Error(format!("the attributes of a `{name}` are no dictionary")))?;
        let mut type_of = |value: usize| self.entries.type_at(self.tree.types[value]);
        let inputs = op.operands.iter().copied().map(&mut type_of).collect::<Read<Vec<_>>>()?;
        let results = op.results.clone().map(type_of).collect::<Read<Vec<_>>>()?;
        let mark = if self.entries.opaque_uses > opaque_uses { &mark } else { "" };
        let attributes = commas([attributes, mark].into_iter().filter(|text| !text.is_empty()));
        let attributes = if attributes.is_empty() { attributes } else { format!(" {{{attributes}}}") };
        Ok(format!("{attributes} : {}{}\n", function_type(&inputs, &results), self.location(Some(op.location))?))
    }

    fn location(&mut self, index: Option<u64>) -> Read<String> {
        let location = index.map(|index| self.entries.location_at(index)).transpose()?;
        Ok(location.filter(|text| text != UNKNOWN_LOCATION).map(|text| format!(" loc({text})")).unwrap_or_default())
    }

    fn region(&mut self, blocks: &'a [Block<'a>], outer: Scope) -> Read<()> {
        let scope = self.name_values(blocks, outer);
        for (index, block) in blocks.iter().enumerate() {
            if index > 0 || !block.args.is_empty() || block.ops.is_empty() {
                self.indent(outer)?;
                self.block_header(index, block)?;
            }
            for op in &block.ops {
                self.op(op, scope)?;
            }
        }
        Ok(())
    }

    /// A use may come before its definition, so all values of a region are named first.
    #[inline(never)]
    fn name_values(&mut self, blocks: &[Block], mut scope: Scope) -> Scope {
        for (index, block) in blocks.iter().enumerate() {
            for &(value, _) in &block.args {
                let (prefix, next) = if index == 0 { ("arg", &mut scope.argument) } else { ("", &mut scope.value) };
                self.names[value] = format!("%{prefix}{next}");
                *next += 1;
            }
            for results in block.ops.iter().map(|op| &op.results).filter(|results| !results.is_empty()) {
                for (member, value) in results.clone().enumerate() {
                    let member = if results.len() > 1 { format!("#{member}") } else { String::new() };
                    self.names[value] = format!("%{}{member}", scope.value);
                }
                scope.value += 1;
            }
        }
        Scope { depth: scope.depth + 1, ..scope }
    }

    #[inline(never)]
    fn block_header(&mut self, index: usize, block: &Block) -> Read<()> {
        _ = write!(self.out, "^bb{index}");
        for (position, &(value, location)) in block.args.iter().enumerate() {
            let ty = self.entries.type_at(self.tree.types[value])?;
            let location = self.location(location)?;
            _ = write!(self.out, "{}{}: {ty}{location}", if position == 0 { "(" } else { ", " }, self.names[value]);
        }
        self.out += if block.args.is_empty() { ":\n" } else { "):\n" };
        Ok(())
    }

    fn resources(&mut self, file: &Container) -> Read<()> {
        let mut sections = Vec::new();
        for (title, all) in [("dialect", &file.dialect_resources), ("external", &file.external_resources)] {
            let mut groups = Vec::new();
            for group in all.chunk_by(|a, b| a.owner == b.owner) {
                let lines = group.iter().filter_map(|it| self.resource(it).transpose()).collect::<Read<Vec<_>>>()?;
                if !lines.is_empty() {
                    let owner = key(group[0].owner.as_bytes());
                    groups.push(format!("    {owner}: {{\n{}\n    }}", lines.join(",\n")));
                }
            }
            if !groups.is_empty() {
                sections.push(format!("  {title}_resources: {{\n{}\n  }}", groups.join(",\n")));
            }
        }
        if !sections.is_empty() {
            _ = write!(self.out, "\n{{-#\n{}\n#-}}\n", sections.join(",\n"));
        }
        Ok(())
    }

    fn resource(&mut self, resource: &Resource) -> Read<Option<String>> {
        let value = match resource.value {
            ResourceValue::Absent => return Ok(None),
            ResourceValue::Bool(value) => value.to_string(),
            ResourceValue::String(bytes) => quoted(bytes),
            ResourceValue::Blob { alignment, bytes } => {
                format!("\"0x{}{}\"", hex::encode_upper((alignment as u32).to_le_bytes()), hex::encode_upper(bytes))
            }
        };
        self.entries.spend(resource.owner.len() + resource.key.len() + value.len())?;
        Ok(Some(format!("      {}: {value}", key(resource.key))))
    }
}
