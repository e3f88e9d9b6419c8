//! Runs the patterns of one C++ file on an IR.

use std::rc::Rc;

use super::setup::{Instance, Setup};
use crate::cpp::{ClassId, Handle, Lvalue, NOWHERE, Result, Runtime, Symbol, Value, symbol, unsupported};
use crate::dialect::Dialects;
use crate::ir::{Ir, TypeId, ValueId};
use crate::patterns::api::{Library, Vm};
use crate::rewrite::{
    Action, Explanation, Failure, Legality, LineOf, Materialization, Member, Mismatch, Program, Rewriter, Runner,
};
use crate::source::{File, Files};

pub(super) struct Compiled {
    pub library: Rc<Library>,
    pub file: File,
    pub files: Files,
    /// For each pattern, whether it cannot run.
    pub missing: Vec<bool>,
}

struct Linked {
    compiled: Rc<Compiled>,
    /// Made again for each IR, since a pattern may keep types and attributes.
    setup: Setup,
    /// For each instance, the class of the ops that it is for.
    sources: Vec<Result<ClassId>>,
}

impl Program for Compiled {
    fn link(self: Rc<Self>, ir: &mut Ir, dialects: &Dialects) -> Box<dyn Runner> {
        let mut rewriter = Rewriter::new(ir, dialects, Default::default());
        let setup = Setup::run(&mut self.library.machine(&mut rewriter), &self.file);
        let mut machine = self.library.machine(&mut rewriter);
        let sources = setup.instances.iter().map(|instance| source(&mut machine, instance)).collect();
        drop(machine);
        Box::new(Linked { compiled: self, setup, sources })
    }
}

fn source(machine: &mut Vm, instance: &Instance) -> Result<ClassId> {
    let null = call(machine, &instance.object.clone()?, symbol!("__source"), Vec::new())?;
    null.handle().map_or_else(|| unsupported("is for a class of ops that is not defined"), |null| Ok(null.class))
}

fn call(machine: &mut Vm, object: &Value, name: Symbol, arguments: Vec<Value>) -> Result<Value> {
    machine.call_method(object.clone(), name, arguments)?.load()
}

fn root(machine: &mut Vm) -> Result<Value> {
    machine.typed(machine.host.rewriter.root(), "Operation *")
}

impl Linked {
    /// A copy, so that no attempt leaves anything for the next.
    fn object(&self, index: usize) -> Option<Value> {
        let object = self
            .setup
            .instances
            .get(index)
            .filter(|_| self.compiled.missing.get(index) == Some(&false))?
            .object
            .clone()
            .ok()?;
        Some(Value::Ref(Lvalue::new(object)))
    }

    /// `None` if the pattern is not for such an op, and otherwise whether it has succeeded.
    fn attempt(&self, machine: &mut Vm, index: usize, object: &Value) -> Result<Option<bool>> {
        let class = self.sources[index].clone()?;
        let op = Handle { class, ..Value::from(machine.host.rewriter.root()).handle().unwrap_or_default() };
        if !machine.is_instance(op, class)? {
            return Ok(None);
        }
        let (name, op) = match machine.methods(self.setup.instances[index].class, symbol!("__run")).candidates[..] {
            [] => (symbol!("matchAndRewrite"), op.into()),
            _ => (symbol!("__run"), root(machine)?),
        };
        let status = call(machine, object, name, vec![op, machine.rewriter_value()])?;
        let has_succeeded = matches!(status, Value::Status(true));
        machine.check_contract(has_succeeded).map(|()| Some(has_succeeded))
    }

    fn mismatch(&self, machine: &Vm, index: usize, has_run: bool) -> Mismatch {
        let instance = &self.setup.instances[index];
        let whole = instance.function.as_ref().map_or(instance.span, |it| it.function.whole);
        let head = instance.function.as_ref().map_or(instance.span, |it| it.function.span);
        let clause = Some(machine.last_return).filter(|&span| span != NOWHERE).unwrap_or(head);
        let (message, culprit) = machine.host.run.complaint.clone().unzip();
        let test = machine.decision_in_words(&|span| self.compiled.files.text(span).to_owned()).map(|it| it.0);
        let sentence = match (message, test) {
            _ if !has_run => {
                format!("{} is not among the ops that it is for", machine.ir().op_name(machine.host.rewriter.root()))
            }
            (Some(message), Some(test)) => format!("{message} ({test})"),
            (message, test) => message.or(test).unwrap_or_else(|| "it returns failure".to_owned()),
        };
        // How far into the function it came stands for how near it was.
        let passed = clause.start.saturating_sub(whole.start).min(whole.end - whole.start) as usize;
        Mismatch {
            clause,
            call: None,
            sentence,
            culprit: culprit.flatten(),
            operand: None,
            passed,
            checks: (whole.end - whole.start) as usize,
        }
    }
}

impl Runner for Linked {
    fn match_and_rewrite(&mut self, index: usize, rewriter: &mut Rewriter) -> std::result::Result<(), Failure> {
        let object = self.object(index).ok_or(Failure::NoMatch)?;
        match self.attempt(&mut self.compiled.library.machine(rewriter), index, &object)? {
            Some(true) => Ok(()),
            _ => Err(Failure::NoMatch),
        }
    }

    fn explain(&mut self, index: usize, rewriter: &mut Rewriter, _: LineOf) -> Explanation {
        let Some(object) = self.object(index) else { return Explanation::default() };
        let mut machine = self.compiled.library.machine(rewriter);
        machine.start_explaining();
        let outcome = self.attempt(&mut machine, index, &object);
        let mut explanation = machine.host.run.explanation.take().unwrap_or_default();
        if let Ok(has_run @ (None | Some(false))) = outcome {
            explanation.mismatch = Some(self.mismatch(&machine, index, has_run.is_some()));
        }
        // By the last line the ops may be erased, so each variable has the first value that it had in the IR.
        for line in explanation.lines.iter().filter(|line| line.calls.len() == 1) {
            for binding in line.variables.iter().map(|it| &it.binding).filter(|it| it.bound != Default::default()) {
                if explanation.bindings.iter().all(|known| known.span != binding.span) {
                    explanation.bindings.push(binding.clone());
                }
            }
        }
        explanation
    }

    fn legality(
        &mut self,
        stage: usize,
        is_new: bool,
        rewriter: &mut Rewriter,
    ) -> std::result::Result<Legality, Failure> {
        let Some(applied) = self.setup.stages.get(stage) else { return Ok(Legality::Unknown) };
        let mut machine = self.compiled.library.machine(rewriter);
        let op = root(&mut machine)?;
        let said = applied
            .target
            .as_ref()
            .map(|target| call(&mut machine, &Value::Ref(target.clone()), symbol!("__legality"), vec![op.clone()]));
        if let Some(is_legal) = said.transpose()?.as_ref().and_then(|said| said.items().first()) {
            return Ok(if machine.is_true(is_legal)? { Legality::Legal } else { Legality::Illegal });
        } else if !applied.is_assumed {
            return Ok(Legality::Unknown);
        }
        let name = machine.ir().op_name(machine.host.rewriter.root()).to_owned();
        let mut legality = Legality::Legal;
        for member in applied.stage.members.iter().filter(|_| !is_new) {
            let Some(Ok(object)) =
                (if let Member::Pattern(index) = member { Some(&self.setup.instances[*index].object) } else { None })
            else {
                continue;
            };
            match machine.field(object, symbol!("__root"))?.as_str() {
                Some("") => legality = Legality::Unknown,
                Some(root) if root == name => return Ok(Legality::Illegal),
                _ => {}
            }
        }
        Ok(legality)
    }

    fn action(&mut self, stage: usize, name: &str, rewriter: &mut Rewriter) -> Option<Action> {
        let applied = self.setup.stages.get(stage)?;
        let machine = &mut self.compiled.library.machine(rewriter);
        let said = applied.target.clone().map(Value::Ref);
        let said = said.and_then(|target| call(machine, &target, symbol!("__action"), vec![name.into()]).ok());
        // As the prelude numbers them.
        let numbered = |(number, _)| [Action::Legal, Action::Dynamic, Action::Illegal].get(number as usize).copied();
        let action = said.and_then(|said| said.items().first()?.integer()).and_then(numbered);
        action.or(applied.is_assumed.then_some(Action::Dynamic))
    }

    fn materialize(
        &mut self,
        index: usize,
        kind: Materialization,
        input: ValueId,
        ty: TypeId,
        rewriter: &mut Rewriter,
    ) -> std::result::Result<Option<ValueId>, Failure> {
        let Some(object) = self.object(index) else { return Ok(None) };
        let mut machine = self.compiled.library.machine(rewriter);
        let is_source = kind == Materialization::Source;
        let arguments = vec![
            is_source.into(),
            machine.rewriter_value(),
            machine.typed(ty, "Type")?,
            machine.typed(input, "Value")?,
        ];
        let made = call(&mut machine, &object, symbol!("__materialize"), arguments)?;
        Ok(machine.host.get(&made)?)
    }
}
