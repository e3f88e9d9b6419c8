//! Which functions of a file are patterns, and which register them.

use crate::cpp::{Body, Candidate, DefinitionId, Function, Program};
use crate::sort::Sort;
use crate::source::{File, Span};

/// A function, with its class if it has one.
pub(super) type Member = (Candidate, Option<DefinitionId>);

pub(super) fn is_in(file: &File, span: Span) -> bool {
    (file.start..=file.start + file.text.len() as u32).contains(&span.start)
}

/// Those with a body, in written order.
fn functions(program: &Program, file: &File) -> Vec<Member> {
    let is_defined = |it: &Member| is_in(file, it.0.function.span) && matches!(it.0.function.body, Body::Text { .. });
    let mut found: Vec<_> = program.functions().filter(is_defined).collect();
    found.order_by_key(|it| (it.0.function.span, it.0.function.name.as_str()));
    found
}

fn is_pattern(function: &Function) -> bool {
    let takes_rewriter =
        || function.parameters.last().and_then(|it| it.ty.path()).is_some_and(|it| it.text().ends_with("Rewriter"));
    function.name.as_str() == "matchAndRewrite"
        || function.name.as_str() == "rewrite" && function.tokens().len() > 1 && takes_rewriter() && !function.is_static
}

/// Each `matchAndRewrite`, and each `rewrite` of a class that has its `match` apart.
pub(super) fn definitions(program: &Program, file: &File) -> Vec<Member> {
    let all = functions(program, file);
    let has_match =
        |class| all.iter().any(|it| it.1 == class && class.is_some() && it.0.function.name.as_str() == "match");
    all.iter()
        .filter(|it| is_pattern(&it.0.function) && (it.0.function.name.as_str() != "rewrite" || has_match(it.1)))
        .cloned()
        .collect()
}

fn registers(function: &Function) -> bool {
    let takes_set =
        function.parameters.iter().filter_map(|it| it.ty.path()).any(|it| it.text().ends_with("RewritePatternSet"));
    function.tokens().windows(2).any(|pair| match (pair[0].word(), pair[1].word()) {
        ("add" | "insert" | "addWithLabel", "<") => true,
        ("add", "(") => takes_set,
        (name, "(") => {
            name == "populateWithGenerated"
                || name.starts_with("apply") && (name.ends_with("Conversion") || name.ends_with("Greedily"))
        }
        _ => false,
    })
}

pub(super) fn mentions(function: &Function, name: &str) -> bool {
    function.tokens().iter().any(|token| token.word() == name)
}

/// The functions that register or apply patterns, themselves or through others. Those that none of the others calls come
/// first, and a pass's `initialize` before the rest of it.
pub(super) fn entry_points(program: &Program, file: &File) -> Vec<Member> {
    const DEEPEST: usize = 4;
    let (mut found, mut others): (Vec<_>, Vec<_>) = functions(program, file)
        .into_iter()
        .filter(|it| !is_pattern(&it.0.function))
        .partition(|it| registers(&it.0.function));
    for _ in 0..DEEPEST {
        let calls_one = |it: &mut Member| {
            found.iter().any(|other| other.1.is_none() && mentions(&it.0.function, other.0.function.name.as_str()))
        };
        let callers: Vec<_> = others.extract_if(.., calls_one).collect();
        found.extend(callers);
    }
    let all = found.clone();
    found.order_by_key(|(own, _)| {
        let name = own.function.name.as_str();
        let is_called =
            all.iter().any(|other| other.0.function.name != own.function.name && mentions(&other.0.function, name));
        (is_called, name != "initialize", own.function.span)
    });
    found
}
