//! The call graph, as JSON and DOT.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::dot::escape;
use crate::ir::OpId;

#[derive(Serialize)]
pub struct CallGraph {
    functions: Vec<Function>,
}

#[derive(Serialize)]
struct Function {
    name: String,
    /// Indices of functions.
    calls: Vec<usize>,
}

impl CallGraph {
    /// From each function and those that it calls.
    pub fn new(calls: &[(OpId, Vec<OpId>)], name: impl Fn(OpId) -> String) -> Self {
        let numbers: FxHashMap<_, _> = calls.iter().map(|(function, _)| *function).zip(0..).collect();
        let function = |(op, callees): &(OpId, Vec<OpId>)| Function {
            name: name(*op),
            calls: callees.iter().filter_map(|callee| numbers.get(callee).copied()).collect(),
        };
        CallGraph { functions: calls.iter().map(function).collect() }
    }

    pub fn to_dot(&self) -> String {
        let mut out =
            String::from("digraph calls {\nnode [shape=box, style=rounded, fontname=monospace, fontsize=11]\n");
        for (number, Function { name, calls }) in self.functions.iter().enumerate() {
            _ = writeln!(out, "f{number} [label=<{} >]", escape(name));
            calls.iter().for_each(|callee| _ = writeln!(out, "f{number} -> f{callee}"));
        }
        out + "}\n"
    }
}
