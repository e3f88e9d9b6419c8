//! The `!` operators on dags.

use super::{Env, Evaluator, Fault, Outcome, Slot};
use crate::source::Span;
use crate::tablegen::ast::{Expr, Operator, Type};
use crate::tablegen::text::Text;
use crate::tablegen::value::{Dag, DagArg, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn on_dags(&mut self, operator: Operator, ty: &Type, operands: &[Value], span: Span) -> Outcome {
        use Operator::*;
        let dag = match (operator, operands) {
            (Con, _) => return self.join_dags(operands, span),
            (Dag, [operator, values, names]) => return self.make_dag(operator, values, names, span),
            _ => self.dag(operands.first().ok_or(Fault::Unknown)?)?,
        };
        let name_of = |arg: &DagArg| arg.name.clone().map_or(Value::Unset, Value::Text);
        let mut head = dag.operator.clone();
        let mut args = dag.args.clone();
        match (operator, &operands[1..]) {
            (GetDagOp, _) => return self.convert(&head.value, ty, span),
            (GetDagOpName, _) => return Ok(name_of(&head)),
            (GetDagName, [key]) => return Ok(name_of(&args[self.position(dag, key)?])),
            (GetDagArg, [key]) => {
                let value = &args[self.position(dag, key)?].value;
                return if self.is_a(value, ty) { self.convert(value, ty, span) } else { Ok(Value::Unset) };
            }
            (SetDagOp, [value]) => head.value = value.clone(),
            (SetDagOpName, [name]) => head.name = self.arg_name(name)?,
            (SetDagArg, [key, value]) => args[self.position(dag, key)?].value = value.clone(),
            (SetDagName, [key, name]) => args[self.position(dag, key)?].name = self.arg_name(name)?,
            _ => return Err(Fault::Unknown),
        }
        Ok(Value::dag(head, args, dag.span))
    }

    /// The argument with that index or name.
    fn position(&self, dag: &Dag, key: &Value) -> Outcome<usize> {
        let Value::Text(name) = key else { return self.index(key, dag.args.len()) };
        let position = dag.args.iter().position(|arg| arg.name.as_ref() == Some(name));
        position.ok_or_else(|| format!("the dag has no argument `${name}`").into())
    }

    fn arg_name(&self, name: &Value) -> Outcome<Option<Text>> {
        (*name != Value::Unset).then(|| self.text(name).cloned()).transpose()
    }

    fn make_dag(&self, operator: &Value, values: &Value, names: &Value, span: Span) -> Outcome {
        let [values, names] = [values, names].map(|list| (*list != Value::Unset).then(|| self.list(list)).transpose());
        let [values, names] = [values?, names?];
        if values.zip(names).is_some_and(|(values, names)| values.len() != names.len()) {
            return Err("`!dag` needs as many names as arguments".into());
        }
        let item = |list: Option<&[Value]>, index: usize| list.map_or(Value::Unset, |list| list[index].clone());
        let arg = |index| Ok(DagArg { value: item(values, index), name: self.arg_name(&item(names, index))?, span });
        let args = (0..values.or(names).map_or(0, <[_]>::len)).map(arg).collect::<Outcome<_>>()?;
        Ok(Value::dag(DagArg { value: operator.clone(), name: None, span }, args, span))
    }

    pub(super) fn join_dags(&mut self, parts: &[Value], span: Span) -> Outcome {
        let mut head = DagArg { value: Value::Unset, name: None, span };
        let mut args = Vec::new();
        for part in parts {
            let dag = self.dag(part)?;
            self.spend(dag.args.len(), size_of_val(&*dag.args), span)?;
            let name = head.name.take().or_else(|| dag.operator.name.clone());
            match (&head.value, &dag.operator.value) {
                (Value::Unset, _) => head = dag.operator.clone(),
                (Value::Record(left), Value::Record(right)) if left != right => {
                    return Err("these dags cannot be joined, since their operators differ".into());
                }
                _ => {}
            }
            head.name = name;
            args.extend_from_slice(&dag.args);
        }
        Ok(Value::dag(head, args, span))
    }

    /// `!foreach` on a dag, which goes into the dags among its arguments.
    pub(super) fn map_dag(&mut self, value: &Value, slot: usize, body: &'a Expr, env: Env) -> Outcome {
        let Value::Dag(dag) = value else {
            self.slots[slot] = Slot::Ready(value.clone());
            return Ok(self.value(body, env));
        };
        self.spend(dag.args.len(), 64 + size_of_val(&*dag.args), body.span)?;
        let mut map = |arg: &DagArg| {
            let value = self.nested(body.span, |this| this.map_dag(&arg.value, slot, body, env))?;
            Ok(DagArg { value, ..arg.clone() })
        };
        Ok(Value::dag(map(&dag.operator)?, dag.args.iter().map(map).collect::<Outcome<_>>()?, dag.span))
    }
}
