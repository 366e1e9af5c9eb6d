//! Builds and runs every test in `tests-objc/` for every variant asked for, and counts the results.

mod compile;
mod execute;
mod header;
mod options;
mod variant;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use compile::Builder;
use execute::Verdict;
use header::Test;
use options::Options;
use variant::Variant;

#[derive(Default)]
struct Tally {
    passed: usize,
    skipped: usize,
    failures: Vec<String>,
    skip_reasons: BTreeSet<String>,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let tests = discover(&options)?;
    let variants = variant::matrix(&options)?;
    let jobs: Vec<(&Test, &Variant)> = tests
        .iter()
        .flat_map(|test| variants.iter().map(move |variant| (test, variant)))
        .filter(|(test, variant)| test.applies_to(variant))
        .collect();
    ensure!(!jobs.is_empty(), "no test matches these names and options");

    // Tests that read their resident size would take a huge page, such as qemu's, for a leak of 2 MB.
    // SAFETY: the call only sets a flag, which children inherit.
    unsafe { libc::prctl(libc::PR_SET_THP_DISABLE, 1usize, 0usize, 0usize, 0usize) };

    let builder = Builder::new(&options)?;
    let queue = Mutex::new(jobs.into_iter());
    let next_job = || queue.lock().unwrap().next();
    let tally = Mutex::new(Tally::default());
    thread::scope(|scope| {
        for _ in 0..options.jobs.get() {
            scope.spawn(|| {
                while let Some((test, variant)) = next_job() {
                    let verdict = execute::judge(test, variant, &builder, &options);
                    tally.lock().unwrap().record(test, variant, verdict, options.verbose);
                }
            });
        }
    });
    Ok(tally.into_inner().unwrap().finish())
}

impl Tally {
    fn record(&mut self, test: &Test, variant: &Variant, verdict: Result<Verdict>, verbose: bool) {
        let title = format!("{} [{variant}]", test.name);
        match verdict {
            Ok(Verdict { ran, stdout }) => {
                *(if ran { &mut self.passed } else { &mut self.skipped }) += 1;
                let reasons = stdout.lines().filter_map(|line| line.strip_prefix("SKIP "));
                self.skip_reasons.extend(reasons.map(|reason| format!("{}: {reason}", test.name)));
                if verbose {
                    print!("{} {title}\n{}", if ran { "PASS" } else { "SKIP" }, indent(&stdout));
                }
            }
            Err(error) => {
                print!("FAIL {title}\n{}", indent(&format!("{error:#}")));
                self.failures.push(title);
            }
        }
    }

    fn finish(self) -> ExitCode {
        for reason in &self.skip_reasons {
            println!("not checked everywhere: {reason}");
        }
        for title in &self.failures {
            println!("failed: {title}");
        }
        println!("{} passed, {} failed, {} skipped", self.passed, self.failures.len(), self.skipped);
        ExitCode::from(u8::from(!self.failures.is_empty()))
    }
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// Every source file or script directly inside a topic folder is a test.
fn discover(options: &Options) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for topic in sorted_entries(&options.suite.canonicalize()?)? {
        if !topic.is_dir() || topic.ends_with("support") {
            continue;
        }
        for path in sorted_entries(&topic)? {
            if let Some(name) = header::test_name(&path).filter(|name| options.selects(name)) {
                tests.push(Test::read(name, &path).with_context(|| path.display().to_string())?);
            }
        }
    }
    Ok(tests)
}

fn sorted_entries(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}
