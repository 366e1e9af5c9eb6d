fn main() {
    // For this crate alone, so that the runtime need not be rebuilt.
    println!("cargo:rustc-cfg=loom");
    println!("cargo:rerun-if-changed=build.rs");
}
