//! Assembles `asm/<arch>/*.S` and `asm/data.S`, and exports its entry points.
//!
//! rustc exports only names that it defines. So each `EXPORT name` of the assembly gets a Rust
//! placeholder that jumps to `rt_name`, and `--defsym` moves the shared library's export onto
//! `rt_name` itself.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

#[path = "src/abi/layout.rs"]
mod layout;

fn main() {
    let arch = env::var("CARGO_CFG_TARGET_ARCH").unwrap();
    let jump = match arch.as_str() {
        "x86_64" => "endbr64; jmp",
        "aarch64" => "hint #34; b",
        other => panic!("libobjc-rs runs on x86_64 and aarch64, not on {other}"),
    };
    let mut sources: Vec<PathBuf> = fs::read_dir(format!("asm/{arch}"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "S"))
        .chain(["asm/data.S".into()])
        .collect();
    sources.sort();

    let mut assembler = cc::Build::new();
    for (name, value) in layout::ALL {
        assembler.define(name, value.to_string().as_str());
    }
    assembler.include("asm").files(&sources).compile("objc_asm");

    let mut placeholders = String::new();
    for source in &sources {
        let text = fs::read_to_string(source).unwrap();
        for name in text.lines().filter_map(|line| line.strip_prefix("EXPORT ")) {
            println!("cargo:rustc-cdylib-link-arg=-Wl,--defsym={name}=rt_{name}");
            writeln!(
                placeholders,
                "#[unsafe(naked)] #[unsafe(no_mangle)] pub unsafe extern \"C-unwind\" fn {name}() {{ \
                 core::arch::naked_asm!(\".cfi_startproc; {jump} rt_{name}; .cfi_endproc\") }}"
            )
            .unwrap();
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR").unwrap());
    fs::write(out.join("entry_points.rs"), placeholders).unwrap();

    println!("cargo:rustc-cdylib-link-arg=-Wl,-soname,libobjc.so.4.6");
    // Classes, thread keys and fork handlers point into the library for good.
    println!("cargo:rustc-cdylib-link-arg=-Wl,-z,nodelete");
    println!("cargo:rerun-if-changed=asm");
    println!("cargo:rerun-if-changed=src/abi/layout.rs");
}
