// Runs clippy with the Rust that the build uses.

import { cargo, TARGET } from "./rust.js";

cargo("clippy", "--quiet", "--package", "ur-wasm", "--target", TARGET, "--", "-D", "warnings");
cargo("clippy", "--quiet", "--package", "ur-bindgen", "--", "-D", "warnings");
