#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| irscope_fuzz::fuzz("bytecode", bytes));
