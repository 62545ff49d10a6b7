//! Links the program at a fixed address on Linux, as Debian does Python. Relocating it took a fifth of the hook's
//! time. Its libraries, heap and stack still move.

use std::env;

fn main() {
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|all| all.split(',').any(|one| one == value));
    if is("CARGO_CFG_TARGET_OS", "linux")
        && is("CARGO_CFG_TARGET_ENV", "gnu")
        && !is("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
