//! Linker options for a Python extension.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        // Otherwise another libroyalur in the process could capture the `ur_` calls.
        Ok("linux" | "freebsd") => println!("cargo::rustc-cdylib-link-arg=-Wl,-Bsymbolic"),
        Ok("macos") => println!("cargo::rustc-cdylib-link-arg=-Wl,-undefined,dynamic_lookup"),
        _ => {}
    }
}
