//! The table that says which kernel computes each op. kernels.txt describes its format.

use rustc_hash::FxHashMap;

use super::data::{Function, Reading};

/// What the machine, folding and the checks need to know of a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Constant,
    /// Computes each element from the same element of its operands.
    Pointwise,
    /// Pointwise, and its result on floats is in general not exact.
    Rounds,
    /// Only moves elements around.
    Moves,
    /// Sums or otherwise combines many elements.
    Combines,
    /// Looks only at the shape of its first operand.
    Shape,
    /// Takes quantized values as the integers that are stored.
    Bits,
    /// Runs regions or functions, or gives a value that is no constant.
    Control,
    /// Touches memory, or can end the program.
    Effect,
    /// Ends a region.
    Yield,
    Branch,
}

pub struct Row {
    /// Its place in the list of kernels.
    pub kernel: usize,
    pub kernel_name: &'static str,
    pub class: Class,
    /// What the kernel applies, if the row names a function of numbers.
    pub function: Option<&'static Function>,
    pub reading: Reading,
    /// Its own, then those of its dialect.
    options: Vec<(&'static str, &'static str)>,
}

impl Row {
    pub fn option(&self, key: &str) -> Option<&'static str> {
        self.options.iter().find(|option| option.0 == key).map(|option| option.1)
    }

    pub fn has(&self, key: &str) -> bool {
        self.option(key).is_some()
    }
}

/// The rows by the name of their op. `kernel` finds a kernel by its name; a row that names none is an error.
pub fn parse(
    text: &'static str,
    kernel: impl Fn(&str) -> Option<(usize, Class)>,
) -> Result<FxHashMap<String, Row>, &'static str> {
    let options = |words: &'static str| words.split_whitespace().map(|word| word.split_once(':').unwrap_or((word, "")));
    let mut rows = FxHashMap::default();
    let mut dialect = ("", "");
    for entry in text.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split(';')) {
        let (names, meaning) = entry.split_once('=').unwrap_or((entry, ""));
        if let Some(names) = names.strip_prefix("dialect ") {
            dialect = (names, meaning);
            continue;
        }
        let (named, own) = meaning.trim().split_once(' ').unwrap_or((meaning.trim(), ""));
        for (prefix, name) in
            dialect.0.split_whitespace().flat_map(|it| names.split_whitespace().map(move |name| (it, name)))
        {
            let kernel_name = if named.is_empty() { name } else { named };
            let function = Function::named(kernel_name);
            let (kernel, class) = kernel(function.map_or(kernel_name, |_| "function")).ok_or(entry)?;
            let class = if function.is_some_and(|it| it.rounds) { Class::Rounds } else { class };
            let options: Vec<_> = options(own).chain(options(dialect.1)).collect();
            let reading = match options.iter().map(|option| option.0).find(|key| key.ends_with("signed")) {
                Some("signed") => Reading::Signed,
                Some(_) => Reading::Unsigned,
                None => Reading::AsTyped,
            };
            rows.insert(format!("{prefix}.{name}"), Row { kernel, kernel_name, class, function, reading, options });
        }
    }
    Ok(rows)
}
