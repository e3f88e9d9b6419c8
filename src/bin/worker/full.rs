//! The same with the feature `full`, which the page changes to when a request needs that.

mod exports;

fn main() {
    console_error_panic_hook::set_once();
}
