//! What an SSA value holds.

use std::cell::RefCell;
use std::rc::Rc;

use super::stop::{Done, undefined};
use super::tensor::Tensor;
use super::view::View;

/// What an SSA value holds.
#[derive(Clone, Debug)]
pub enum Value {
    /// A scalar, a vector or a tensor.
    Tensor(Tensor),
    /// A memref. What an evaluation hands out has a tensor of its contents in its place.
    Memory(Rc<Memory>),
    /// Its members.
    Tuple(Rc<[Value]>),
    /// A token, or a value of type `none`.
    Nothing,
}

/// A view of a buffer that other memrefs may share.
#[derive(Clone, Debug)]
pub struct Memory {
    /// `None` once it is freed.
    buffer: Rc<RefCell<Option<Tensor>>>,
    pub(crate) view: View,
    /// False if its type has a layout. The buffer is in row-major order all the same, so its strides must not be shown.
    pub(crate) has_true_strides: bool,
}

impl Memory {
    pub(crate) fn new(contents: Tensor, has_true_strides: bool) -> Self {
        Memory { view: contents.view(), buffer: Rc::new(RefCell::new(Some(contents))), has_true_strides }
    }

    pub(crate) fn with_view(&self, view: View) -> Value {
        Memory { view, buffer: self.buffer.clone(), has_true_strides: self.has_true_strides }.into()
    }

    fn access<T>(&self, act: impl FnOnce(&mut Tensor) -> Done<T>) -> Done<T> {
        self.buffer.borrow_mut().as_mut().map_or_else(|| Err(undefined("uses memory that is freed")), act)
    }

    pub(crate) fn read(&self, view: &View) -> Done<Tensor> {
        self.access(|buffer| buffer.read(view))
    }

    pub(crate) fn write(&self, view: &View, source: &Tensor) -> Done {
        self.access(|buffer| buffer.write(view, source))
    }

    pub(crate) fn free(&self) -> Done {
        self.buffer.take().map(drop).ok_or_else(|| undefined("frees memory twice"))
    }
}

impl Value {
    /// `None` for any other kind.
    pub fn tensor(&self) -> Option<&Tensor> {
        if let Value::Tensor(tensor) = self { Some(tensor) } else { None }
    }

    pub(crate) fn shape(&self) -> Option<&[i64]> {
        match self {
            Value::Tensor(tensor) => Some(tensor.shape()),
            Value::Memory(memory) => Some(&memory.view.shape),
            _ => None,
        }
    }

    /// With a memref's present contents in its place.
    pub(crate) fn frozen(&self) -> Done<Value> {
        if let Value::Memory(memory) = self { memory.read(&memory.view).map(Value::Tensor) } else { Ok(self.clone()) }
    }

    /// The memory that it may take, in words of 8 bytes.
    pub(crate) fn size(&self) -> usize {
        match self {
            Value::Tensor(tensor) => tensor.size(),
            Value::Memory(memory) => memory.view.shape.iter().product::<i64>() as usize,
            Value::Tuple(members) => members.iter().map(Value::size).fold(1, usize::saturating_add),
            Value::Nothing => 0,
        }
    }
}

impl From<Tensor> for Value {
    fn from(tensor: Tensor) -> Self {
        Value::Tensor(tensor)
    }
}

impl From<Memory> for Value {
    fn from(memory: Memory) -> Self {
        Value::Memory(Rc::new(memory))
    }
}
