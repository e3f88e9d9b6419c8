//! A value as numbers and as a heat map.

use yew::prelude::*;

use crate::workspace::running::{HeatMap, ValueRow};

/// The side of a cell in pixels, unless the map would then be wider than its place.
const CELL: usize = 8;

pub(super) fn rows(rows: &[ValueRow]) -> Html {
    let row = |ValueRow { name, text, note, heat }: &ValueRow| {
        html! {
            <li>
                <p><code>{name}</code><span class="muted">{for heat.iter().map(|heat| &heat.summary)}{" "}{note}</span></p>
                {for heat.iter().map(heat_map)}
                <code class="numbers" tabindex="0">{text}</code>
            </li>
        }
    };
    html! { if !rows.is_empty() { <ol class="values">{for rows.iter().map(row)}</ol> } }
}

fn heat_map(HeatMap { columns, cells, summary }: &HeatMap) -> Html {
    let cell = |(at, level): (usize, &Option<i8>)| {
        let [x, y] = [at % columns, at / columns];
        let Some(level) = level else {
            return html! { <path class="nan" d={format!("M{x}.2 {y}.2l.6 .6m0-.6l-.6 .6")} /> };
        };
        let class = if *level < 0 { "negative" } else { "positive" };
        html! { <rect {class} x={x.to_string()} y={y.to_string()} width="1" height="1" fill-opacity={format!("{}%", level.abs())} /> }
    };
    html! {
        <svg class="heat" role="img" aria-label={format!("Heat map, {summary}")} width={(CELL * columns).to_string()} viewBox={format!("0 0 {columns} {}", cells.len() / columns)}>
            {for cells.iter().enumerate().map(cell)}
        </svg>
    }
}
