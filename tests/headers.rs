//! Each public header compiles alone, without a warning, in every language and mode.

mod support;

use std::fs;
use support::{clang, command, headers, output_of, scratch};

fn compile_each_header(compiler: &str, languages: &[&str]) {
    let folder = scratch(&format!("headers-{}", compiler.replace(' ', "_")));
    let sources: Vec<_> = headers()
        .iter()
        .map(|header| {
            let source = folder.join(header.replace('/', "-"));
            fs::write(&source, format!("#include <{header}>\n").repeat(2)).unwrap();
            source
        })
        .collect();
    assert!(!sources.is_empty());
    for language in languages {
        let flags = "-fsyntax-only -Iinclude -Wall -Wextra -Wundef -Werror";
        output_of(command(&format!("{compiler} {flags} -x {language}")).args(&sources));
    }
}

const EVERY_LANGUAGE: [&str; 4] = ["c", "c++", "objective-c", "objective-c++"];

#[test]
fn with_gcc() {
    compile_each_header("gcc", &EVERY_LANGUAGE);
}

#[test]
fn with_clang() {
    compile_each_header(
        &format!("{} -Wpedantic -Wno-empty-translation-unit -Wdocumentation", clang()),
        &EVERY_LANGUAGE,
    );
}

#[test]
fn with_clang_for_gnustep() {
    for mode in ["-fno-objc-arc", "-fobjc-arc"] {
        compile_each_header(
            &format!("{} -fblocks -fobjc-runtime=gnustep-2.0 {mode}", clang()),
            &EVERY_LANGUAGE[2..],
        );
    }
}
