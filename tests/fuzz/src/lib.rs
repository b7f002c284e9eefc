//! What the targets in `bin` share.

pub mod checks;
pub mod files;
pub mod inputs;
pub mod seeds;

/// Makes a target of two functions. `$set_up` runs once and gives valid inputs, and `$feed` tries one input.
///
/// With the feature `libfuzzer` the program is a fuzzer. Without it, it tries the files that its arguments name.
#[macro_export]
macro_rules! target {
    ($set_up:ident, $feed:ident) => {
        libfuzzer_sys::fuzz_target!(init: $crate::inputs::start_corpus($set_up()), |bytes| $feed(bytes));

        #[cfg(not(feature = "libfuzzer"))]
        fn main() {
            // Setting up may change the current folder.
            let inputs = $crate::inputs::read_arguments();
            let _ = $set_up();
            inputs.iter().for_each(|input| $feed(input));
        }

        #[test]
        fn seeded_inputs_hold() {
            $crate::inputs::replay($set_up(), $feed);
        }
    };
}
