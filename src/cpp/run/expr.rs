//! Expressions.

use std::rc::Rc;

use super::names::Entity;
use super::{Host, Machine, Runtime};
use crate::cpp::ast::*;
use crate::cpp::library::at_cursor;
use crate::cpp::program::ClassKind;
use crate::cpp::stop::{NOWHERE, Placed, Result, fault, unsupported};
use crate::cpp::symbol::{Symbol, symbol};
use crate::cpp::types::{ClassId, Container, IntType, Type};
use crate::cpp::value::{Callable, Cursor, Handle, Local, Lvalue, Value};
use crate::source::Span;

impl<H: Host> Machine<'_, H> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Result<Value> {
        let value = self.operand(expr);
        if let Ok(Value::Ref(place)) = &value { place.get().at(expr.span) } else { value }
    }

    /// The value of `expr`, which is a [`Value::Ref`] if it is an lvalue.
    pub(super) fn operand(&mut self, expr: &Expr) -> Result<Value> {
        if let (ExprKind::Local(name), None) = (&expr.kind, self.frame.pack_index)
            && let Some(local) = self.local(*name)
        {
            return Ok(if let Value::Ref(place) = &local.value {
                Value::Ref(place.clone())
            } else {
                local.value.clone()
            });
        }
        self.nested(|machine| machine.evaluate(expr)).at(expr.span)
    }

    // Each arm is one call, which keeps this frame small.
    fn evaluate(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.kind {
            ExprKind::Literal(literal) => Ok(literal_value(literal)),
            ExprKind::Local(name) => self.variable(*name),
            ExprKind::Name(path) => self.named_value(path),
            ExprKind::This => Ok(self.this()),
            ExprKind::Unary(Unary::Not, _) => self.condition(expr).map(Value::Bool),
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand),
            ExprKind::Binary(Operator::And | Operator::Or, _) => self.condition(expr).map(Value::Bool),
            ExprKind::Binary(operator, sides) => self.binary_expr(*operator, sides, expr.span),
            ExprKind::Assign(operator, sides) => self.assignment(*operator, sides),
            ExprKind::Increment { operator, is_postfix, target } => self.increment(*operator, *is_postfix, target),
            ExprKind::Conditional(parts) => self.conditional(parts),
            ExprKind::Call(callee, arguments) => self.call_expr(callee, arguments, expr.span),
            ExprKind::Member { of, is_arrow, name } => {
                self.object(of, *is_arrow).and_then(|it| self.field(&it, name.last().name))
            }
            ExprKind::Index(sides) => self.index(sides),
            ExprKind::Construct(ty, initializer) => self.construct_expr(ty, initializer),
            ExprKind::Braces(items) => self.braces(items),
            ExprKind::Lambda(lambda) => self.closure(lambda),
            ExprKind::Fold(operator, sides) => self.fold(*operator, sides),
            ExprKind::SizeOf(ty) => self.size_of(ty),
            ExprKind::SizeOfPack(name) => Ok(Value::size(self.length_of_pack(&[*name]).unwrap_or(0))),
            ExprKind::Designated(..) | ExprKind::Expansion(..) => {
                unsupported("has an initialiser where irscope cannot tell what it is for")
            }
        }
    }

    fn variable(&mut self, name: Symbol) -> Result<Value> {
        let Some(local) = self.local(name) else { return unsupported(format!("uses `{name}` where it has no value")) };
        match self.frame.pack_index {
            Some(index) if matches!(local.value.read(Value::ty)?, Type::Pack(_)) => local.value.item(index),
            _ => Ok(local.value.clone()),
        }
    }

    fn this(&self) -> Value {
        Value::Pointer(self.frame.this.clone().into_lvalue())
    }

    fn named_value(&mut self, path: &Path) -> Result<Value> {
        match &*self.resolve(path)? {
            Entity::Constant(value) => Ok(value.clone()),
            &Entity::Field(name, owner) => self.own_field(name, owner),
            Entity::Functions(overloads) => {
                Ok(Value::Callable(Rc::new(Callable::Functions(overloads.clone(), self.frame.this.clone()))))
            }
            _ => unsupported(format!("uses `{}` as a value, which irscope does not know it to be", path.text())),
        }
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Result<bool> {
        match &expr.kind {
            ExprKind::Unary(Unary::Not, operand) => {
                self.nested(|machine| machine.condition(operand)).map(|holds| !holds)
            }
            ExprKind::Binary(operator @ (Operator::And | Operator::Or), sides) => self.nested(|machine| {
                let first = machine.condition(&sides[0])?;
                if first == (*operator == Operator::Or) { Ok(first) } else { machine.condition(&sides[1]) }
            }),
            _ => {
                let decisions = self.decision_count();
                let value = self.eval(expr)?;
                let holds = if let Value::Bool(holds) = value { holds } else { self.truth(&value).at(expr.span)? };
                self.note_test(expr, &value, decisions);
                Ok(holds)
            }
        }
    }

    pub(super) fn arguments(&mut self, arguments: &[Expr]) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(arguments.len());
        for argument in arguments {
            match &argument.kind {
                ExprKind::Expansion(pattern, names) => {
                    self.for_each_in_pack(names, |machine| machine.operand(pattern).map(|it| values.push(it)))?
                }
                _ => values.push(self.operand(argument).or_else(|stop| self.or_missing(Err(stop)))?),
            }
        }
        Ok(values)
    }

    fn braces(&mut self, items: &[Expr]) -> Result<Value> {
        Ok(Value::aggregate(Type::Braces, self.arguments(items)?.into_iter().map(Value::load).collect::<Result<_>>()?))
    }

    fn construct_expr(&mut self, written: &TypeExpr, initializer: &Initializer) -> Result<Value> {
        let ty = self.ty(written)?;
        match initializer {
            Initializer::Parentheses(only) if only.len() == 1 && (written.is_reference || written.pointers > 0) => {
                self.operand(&only[0]).and_then(|value| self.bind(value, written, &ty))
            }
            _ => self.construct_with(&ty, initializer),
        }
    }

    fn conditional(&mut self, [test, then, otherwise]: &[Expr; 3]) -> Result<Value> {
        let (taken, other) = if self.condition(test)? { (then, otherwise) } else { (otherwise, then) };
        let value = self.operand(taken)?;
        // The other side is not run, so its type counts only where it is a literal or a variable.
        let other_type = match &other.kind {
            ExprKind::Literal(literal) => literal_value(literal).ty(),
            ExprKind::Local(name) => self.variable(*name).and_then(|it| it.read(Value::ty)).unwrap_or_default(),
            _ => Type::Auto,
        };
        match (other_type, value.clone().load()?) {
            (Type::Double, number @ (Value::Int(..) | Value::Float(_))) => self.convert_to(number, &Type::Double),
            (Type::Float, number @ Value::Int(..)) => self.convert_to(number, &Type::Float),
            (Type::Int(other), Value::Int(_, own)) if other == own => Ok(value),
            (Type::Int(other), number @ Value::Int(_, own)) => self.convert_to(number, &Type::Int(own.common(other))),
            // An `int` literal is most often the lesser type of the two, and so is widened.
            (Type::Auto, Value::Int(number, IntType::INT)) if matches!(taken.kind, ExprKind::Literal(_)) => {
                Ok(Value::long(number))
            }
            _ => Ok(value),
        }
    }

    fn call_expr(&mut self, callee: &Expr, arguments: &[Expr], span: Span) -> Result<Value> {
        match &callee.kind {
            ExprKind::Member { of, is_arrow, name } => {
                let object = self.object(of, *is_arrow)?;
                let arguments = self.call_arguments(arguments, span)?;
                if name.segments.len() > 1
                    && let Entity::Functions(overloads) = &*self.resolve(name)?
                {
                    return self.call_overloads(overloads, object, arguments);
                }
                if let (ExprKind::This, false, Some(own)) =
                    (&of.kind, self.frame.is_builtin, self.frame.environment.class)
                {
                    let methods = self.methods_named(own, name)?;
                    if !self.may_be_overridden(&methods) {
                        return self.call_named(&methods, object, arguments);
                    }
                }
                let receiver = self.receiver(&object, name.last().name)?;
                let methods = self.methods_named(receiver.class, name)?;
                self.call_member(receiver, &methods, object, arguments)
            }
            ExprKind::Name(path) => self.call_path(path, arguments, span),
            _ => {
                let callee = self.operand(callee)?;
                let arguments = self.call_arguments(arguments, span)?;
                self.call_value(callee, arguments)
            }
        }
    }

    fn call_arguments(&mut self, arguments: &[Expr], span: Span) -> Result<Vec<Value>> {
        let arguments = self.arguments(arguments)?;
        if span != NOWHERE {
            self.call_site = span;
        }
        Ok(arguments)
    }

    fn call_path(&mut self, path: &Path, arguments: &[Expr], span: Span) -> Result<Value> {
        let is_on_this = path.segments.len() == 1 && !matches!(self.frame.this, Value::Void);
        let entity = match self.resolve(path) {
            // The members that the host knows from data are declared nowhere.
            Err(_) if is_on_this && self.program.host_members.contains(&path.last().name) => {
                let arguments = self.call_arguments(arguments, span)?;
                return self.call_method(self.frame.this.clone(), path.last().name, arguments);
            }
            entity => entity?,
        };
        let arguments = self.call_arguments(arguments, span)?;
        let own = self.frame.environment.class;
        match &*entity {
            Entity::Functions(overloads) if overloads.class.is_none() => {
                self.call_overloads(overloads, Value::Void, arguments)
            }
            Entity::Functions(overloads) if is_on_this && overloads.class == own => {
                let this = self.frame.this.clone();
                match this.read(|it| matches!(it, Value::Aggregate(_)))? && self.may_be_overridden(overloads) {
                    true => self.call_method_with(this, overloads.name, Some(&overloads.arguments), arguments),
                    false => self.call_named(overloads, this, arguments),
                }
            }
            Entity::Functions(overloads) => {
                let is_member = overloads.class.zip(own).is_some_and(|(base, own)| self.derives_from(own, base));
                self.call_named(overloads, if is_member { self.frame.this.clone() } else { Value::Void }, arguments)
            }
            Entity::Type(ty) => self.make(ty, arguments, false),
            _ => self.named_value(path).and_then(|callee| self.call_value(callee, arguments)),
        }
    }

    /// What stands before `.`, or what that before `->` points to.
    fn object(&mut self, of: &Expr, is_arrow: bool) -> Result<Value> {
        let is_this = |expr: &Expr| matches!(expr.kind, ExprKind::This);
        let value = match &of.kind {
            ExprKind::This if is_arrow && matches!(self.frame.this, Value::Ref(_)) => {
                return Ok(self.frame.this.clone());
            }
            ExprKind::Unary(Unary::Dereference, inner) if is_arrow && is_this(inner) => self.frame.this.clone(),
            _ => self.operand(of)?,
        };
        if is_arrow { self.dereference(value) } else { Ok(value) }
    }

    fn dereference(&mut self, operand: Value) -> Result<Value> {
        match operand.known()? {
            Value::Pointer(place) => Ok(Value::Ref(place)),
            Value::Iterator(cursor) => at_cursor(&cursor),
            Value::Null => fault("uses a null pointer"),
            Value::Handle(handle) => {
                let layout = self.layout(handle.class);
                if layout.kind == ClassKind::Reference {
                    return Ok(handle.into());
                }
                let pointee = layout.pointee.get().copied().unwrap_or_else(|| self.pointee_class(handle.class));
                match *layout.pointee.get_or_init(|| pointee) {
                    Some(class) => Ok(Handle { class, ..handle }.into()),
                    None => self.call_method(operand, symbol!("operator*"), Vec::new()),
                }
            }
            optional if optional.container() == Some(Container::Optional) => match optional.items() {
                [] => fault("uses the value of an empty optional, or of a `FailureOr` that failed"),
                _ => operand.item(0),
            },
            _ => self.call_method(operand, symbol!("operator*"), Vec::new()),
        }
    }

    /// The class that `->` views a handle as, which its own class declares as the result of `operator->`.
    fn pointee_class(&mut self, class: ClassId) -> Option<ClassId> {
        let arrows = self.methods(class, symbol!("operator->"));
        let arrow = arrows.candidates.first()?;
        if let Type::Class(class) =
            self.within(&arrow.environment, |machine| machine.ty(&arrow.function.returns)).ok()?
        {
            Some(class)
        } else {
            None
        }
    }

    fn unary(&mut self, operator: Unary, operand: &Expr) -> Result<Value> {
        let operand = self.operand(operand)?;
        if operator == Unary::Dereference {
            return self.dereference(operand);
        }
        match (operator, operand.read(Value::clone)?) {
            (Unary::Address, Value::Handle(handle)) if self.layout(handle.class).kind == ClassKind::Reference => {
                Ok(handle.into())
            }
            (Unary::Address, callable @ Value::Callable(_)) if !matches!(operand, Value::Ref(_)) => Ok(callable),
            (Unary::Address, _) => Ok(Value::Pointer(operand.into_lvalue())),
            (Unary::Negate, Value::Float(value)) => Ok(Value::Float(-value)),
            (Unary::Negate, Value::Double(value)) => Ok(Value::Double(-value)),
            (Unary::Plus, value) => Ok(value),
            (_, value) if let Some((number, ty)) = value.integer() => {
                let ty = ty.promoted();
                Ok(Value::Int(ty.wrap(if operator == Unary::Negate { number.wrapping_neg() } else { !number }), ty))
            }
            (Unary::Negate, _) => self.call_method(operand, symbol!("operator-"), Vec::new()),
            _ => self.call_method(operand, symbol!("operator~"), Vec::new()),
        }
    }

    fn binary_expr(&mut self, operator: Operator, sides: &[Expr; 2], span: Span) -> Result<Value> {
        let lhs = self.operand(&sides[0])?;
        let rhs = self.operand(&sides[1])?;
        let result = self.binary(operator, &lhs, &rhs)?;
        if operator.is_comparison() {
            self.note_comparison(span, operator, sides, [&lhs, &rhs], &result);
        }
        Ok(result)
    }

    fn assignment(&mut self, operator: Option<Operator>, [target, value]: &[Expr; 2]) -> Result<Value> {
        let value = self.eval(value)?;
        let place = match self.operand(target)? {
            Value::Ref(place) => place,
            tied if matches!(tied.ty(), Type::Tuple(_)) => Lvalue::new(tied),
            _ => return unsupported("assigns to something that irscope keeps only a copy of"),
        };
        let value = match operator {
            Some(operator) => self.binary(operator, &Value::Ref(place.clone()), &value)?.load()?,
            None => value,
        };
        self.store(&place, value).map(|()| Value::Ref(place))
    }

    fn increment(&mut self, operator: Operator, is_postfix: bool, target: &Expr) -> Result<Value> {
        let place = self.operand(target)?.into_lvalue();
        let old = place.get()?;
        let new = self.binary(operator, &old, &Value::Int(1, IntType::INT))?;
        self.store(&place, new)?;
        Ok(if is_postfix { old } else { Value::Ref(place) })
    }

    fn index(&mut self, [of, index]: &[Expr; 2]) -> Result<Value> {
        let of = self.operand(of)?;
        let index = self.eval(index)?;
        match (of.clone().load()?, index.integer()) {
            (list, Some((index, _)))
                if matches!(list.container(), Some(Container::Vector | Container::Array(_) | Container::View))
                    || list.ty() == Type::Braces =>
            {
                drop(list);
                of.item(index as usize)
            }
            (Value::Iterator(cursor), Some((index, _))) => {
                at_cursor(&Cursor { index: cursor.index.saturating_add(index), ..(*cursor).clone() })
            }
            (other, _) => {
                drop(other);
                self.call_method(of, symbol!("operator[]"), vec![index])
            }
        }
    }

    fn closure(&mut self, lambda: &Lambda) -> Result<Value> {
        let mut captures = Vec::new();
        let copied = |value: Value, by_reference: bool| match value {
            Value::Ref(_) if by_reference => Ok(value),
            Value::Type(_) => Ok(value),
            _ => value.load().map(|value| Value::Ref(Lvalue::new(value))),
        };
        for &(name, by_reference) in &lambda.captures {
            let Some(local) = self.local(name) else { continue };
            captures.push(Local { value: copied(local.value.clone(), by_reference)?, is_owned: false, ..*local });
        }
        for (name, by_reference, value) in &lambda.initialized {
            captures.push(Local {
                name: *name,
                span: value.span,
                value: copied(self.operand(value)?, *by_reference)?,
                is_owned: false,
            });
        }
        self.charge(captures.len())?;
        let environment = self.frame.environment.clone();
        Ok(Value::Callable(Rc::new(Callable::Closure {
            function: lambda.function.clone(),
            environment,
            captures,
            this: self.frame.this.clone(),
        })))
    }

    fn fold(&mut self, operator: Operator, sides: &[FoldSide; 2]) -> Result<Value> {
        let is_logical = matches!(operator, Operator::And | Operator::Or);
        let mut holds = operator == Operator::And;
        let mut values = Vec::new();
        let mut take = |machine: &mut Self, expr: &Expr| {
            if !is_logical {
                values.push(machine.eval(expr)?);
            } else if holds == (operator == Operator::And) {
                holds = machine.condition(expr)?;
            }
            Ok(())
        };
        let has_pack = |side: &FoldSide| {
            side.as_ref().is_some_and(|(_, names)| !names.is_empty() && self.length_of_pack(names).is_some())
        };
        let pack = usize::from(sides[0].is_none() || has_pack(&sides[1]));
        for (index, side) in sides.iter().enumerate() {
            match side {
                Some((expr, names)) if index == pack => self.for_each_in_pack(names, |machine| take(machine, expr))?,
                Some((expr, _)) => take(self, expr)?,
                None => {}
            }
        }
        if pack == 0 {
            values.reverse();
        }
        let mut values = values.into_iter();
        let Some(first) = values.next() else { return Ok(if is_logical { holds.into() } else { Value::Void }) };
        values.try_fold(first, |done, next| match pack {
            0 => self.binary(operator, &next, &done),
            _ => self.binary(operator, &done, &next),
        })
    }

    fn size_of(&mut self, ty: &TypeExpr) -> Result<Value> {
        let variable = ty.path().and_then(|path| self.local(path.plain()?)).map(|local| local.value.clone());
        match if let Some(Value::Ref(place)) = variable { place.get()?.ty() } else { self.ty(ty)? } {
            Type::Bool => Ok(Value::size(1)),
            Type::Int(ty) => Ok(Value::size(usize::from(ty.bits / 8))),
            Type::Float => Ok(Value::size(4)),
            Type::Double => Ok(Value::size(8)),
            other => unsupported(format!("needs the size of {}, which irscope does not know", self.type_name(&other))),
        }
    }
}

fn literal_value(literal: &Literal) -> Value {
    match literal {
        Literal::Bool(value) => Value::Bool(*value),
        Literal::Int(value, ty) => Value::Int(*value, *ty),
        Literal::Float(value) => Value::Float(*value as f32),
        Literal::Double(value) => Value::Double(*value),
        Literal::String(text) => Value::String(text.clone()),
        Literal::Null => Value::Null,
    }
}
