//! What ops compute. kernels.txt points each op at one of these kernels.

mod assertions;
mod contract;
mod control;
mod indexing;
mod linear;
mod loops;
mod memory;
mod network;
mod numbers;
mod reduce;
mod shapes;
mod slices;
mod structured;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::machine::Kernel;
use super::rows::{self, Row};

pub static KERNELS: LazyLock<Vec<&Kernel>> = LazyLock::new(|| {
    let groups = [
        assertions::KERNELS,
        contract::KERNELS,
        control::KERNELS,
        indexing::KERNELS,
        linear::KERNELS,
        loops::KERNELS,
        memory::KERNELS,
        network::KERNELS,
        numbers::KERNELS,
        reduce::KERNELS,
        shapes::KERNELS,
        slices::KERNELS,
        structured::KERNELS,
    ];
    groups.into_iter().flatten().collect()
});

static ROWS: LazyLock<FxHashMap<String, Row>> = LazyLock::new(|| parse_rows().unwrap_or_default());

fn parse_rows() -> Result<FxHashMap<String, Row>, &'static str> {
    let kernel = |name: &str| KERNELS.iter().position(|it| it.name == name).map(|index| (index, KERNELS[index].class));
    rows::parse(include_str!("../kernels.txt"), kernel)
}

pub fn row(op: &str) -> Option<&'static Row> {
    ROWS.get(op)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::data::Function;

    #[test]
    fn every_row_names_a_kernel_and_every_kernel_has_a_row() {
        let rows = parse_rows().unwrap();
        for (index, kernel) in KERNELS.iter().enumerate() {
            assert!(rows.values().any(|row| row.kernel == index), "{}", kernel.name);
            assert!(Function::named(kernel.name).is_none(), "{}", kernel.name);
        }
    }
}
