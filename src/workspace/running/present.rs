//! Values as labels on edges and as rows of the inspector.

use super::protocol::{HeatMap, ValueRow};
use crate::draw::{Mark, MarkKind};
use crate::eval::{Record, Seen, Tensor, Value};
use crate::ir::ValueId;
use crate::layout::Target;
use crate::workspace::labels::Labels;
use crate::workspace::targets::value_of;

const MOST_LABELS: usize = 20_000;
const LONGEST_LABEL: usize = 26;
const MOST_ROWS: usize = 12;
const ROW_NUMBERS: usize = 48;
/// The most cells of a heat map, across and down.
const HEAT_CELLS: [usize; 2] = [32, 16];

/// The value itself if that is short, and otherwise its range.
fn label(seen: &Seen) -> String {
    let summary = match &seen.value {
        Ok(Value::Tensor(tensor))
            if tensor.count() > 8 || tensor.text(8).len() > LONGEST_LABEL && tensor.count() > 1 =>
        {
            return tensor.outline();
        }
        Ok(value) => value.text(8),
        Err(summary) => summary.split_once(": ").map_or(&**summary, |(_, range)| range).into(),
    };
    let cut = summary.char_indices().nth(LONGEST_LABEL);
    cut.map_or_else(|| summary.clone(), |(at, _)| format!("{}…", &summary[..at]))
}

pub fn labels(record: &Record) -> Vec<Mark> {
    let values = record.values().filter(|(_, seen)| !matches!(seen.value, Ok(Value::Nothing))).take(MOST_LABELS);
    values
        .map(|(value, seen)| Mark { target: Target::Value(value), kind: MarkKind::Value, label: label(seen) })
        .collect()
}

fn heat_map(tensor: &Tensor) -> Option<HeatMap> {
    let width = *tensor.shape().last().filter(|_| tensor.count() > 1)? as usize;
    let height = tensor.count() / width;
    let [columns, rows] = [width.min(HEAT_CELLS[0]), height.min(HEAT_CELLS[1])];
    // Each cell shows the element of the greatest magnitude among its own, so that one outlier is seen.
    let mut cells = vec![0f64; columns * rows];
    for (index, number) in tensor.scalars().map(|scalar| scalar.real()).enumerate() {
        let cell = &mut cells[index / width * rows / height * columns + index % width * columns / width];
        if number.is_nan() || number.abs() > cell.abs() {
            *cell = number;
        }
    }
    let greatest = cells.iter().filter(|it| it.is_finite()).fold(f64::MIN_POSITIVE, |most, it| most.max(it.abs()));
    let level = |number: f64| (!number.is_nan()).then(|| (number / greatest * 100.0).clamp(-100.0, 100.0) as i8);
    Some(HeatMap { columns, cells: cells.into_iter().map(level).collect(), summary: tensor.summary() })
}

pub fn row(name: String, value: &Value) -> ValueRow {
    let contents = value.frozen().ok();
    let tensor = contents.as_ref().and_then(Value::tensor);
    ValueRow {
        name,
        text: tensor.map_or_else(|| value.text(ROW_NUMBERS), |tensor| tensor.numbers(ROW_NUMBERS)),
        note: if matches!(value, Value::Memory(_)) { "at the end".into() } else { String::new() },
        heat: tensor.and_then(heat_map),
    }
}

/// An op's results, then its operands; or one value.
pub fn selected(record: &Record, labels: &Labels, target: Target) -> Vec<ValueRow> {
    let ir = labels.ir;
    let mut values: Vec<ValueId> = value_of(ir, target).into_iter().collect();
    if let Target::Op(op) = target {
        for value in ir[op].results().iter().copied().chain(ir[op].operands()).take(MOST_ROWS) {
            values.extend(Some(value).filter(|value| !values.contains(value)));
        }
    }
    let describe = |value: ValueId| {
        let seen = record.get(value)?;
        let name = labels.value_name(value);
        Some(match &seen.value {
            Ok(held) if seen.times > 1 => ValueRow { note: format!("the last of {}", seen.times), ..row(name, held) },
            Ok(held) => row(name, held),
            Err(summary) => ValueRow { name, text: summary.clone(), note: "too large to keep".into(), heat: None },
        })
    };
    values.into_iter().filter_map(describe).collect()
}
