//! The shared library exports what exports.txt lists, on every architecture.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use support::{Stage, assembly_exports, command, listed_exports, output_of};

/// The addresses of the library's symbols.
fn symbols(stage: &Stage, flags: &str) -> BTreeMap<String, String> {
    let nm = format!("{}-linux-gnu-nm --defined-only --portability {flags}", stage.arch);
    let listing = output_of(command(&nm).arg(stage.libraries.join("libobjc.so")));
    let rows = listing.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    rows.map(|row| (row[0].into(), row[2].into())).collect()
}

#[test]
fn the_list_is_sorted() {
    assert!(
        include_str!("../exports.txt").lines().is_sorted_by(|a, b| a < b),
        "run LC_ALL=C sort -u on exports.txt"
    );
}

#[test]
fn exports_equal_the_list() {
    let listed = listed_exports();
    for stage in Stage::all() {
        let exported = symbols(stage, "--dynamic");
        let exported: BTreeSet<_> = exported.keys().map(String::as_str).collect();
        let (missing, unlisted) = (&listed - &exported, &exported - &listed);
        assert!(
            missing.is_empty() && unlisted.is_empty(),
            "{}: missing {missing:?}, unlisted {unlisted:?}",
            stage.arch
        );
    }
}

#[test]
fn messengers_are_the_assembly_with_no_jump_in_front() {
    for stage in Stage::all() {
        let (exported, internal) = (symbols(stage, "--dynamic"), symbols(stage, ""));
        let names = assembly_exports(stage.arch);
        assert!(names.contains(&"objc_msgSend".into()));
        for name in names {
            assert_eq!(exported[&name], internal[&format!("rt_{name}")], "{name} on {}", stage.arch);
        }
    }
}
