//! Runs one test in one variant, in a folder of its own, and compares the result with its header.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::compile::{Builder, runtime_link_flags};
use crate::header::{Ending, Pattern, Plan, Run, Test};
use crate::options::Options;
use crate::variant::{Tool, Variant};

const SKIPPED: Ending = Ending::Exit(77);
const TIMED_OUT: Ending = Ending::Exit(124);
const SECONDS_ALLOWED: u32 = 300;
const VALGRIND: &str = "valgrind -q --error-exitcode=99 --fair-sched=yes --leak-check=full \
    --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect";

/// A test that did not fail.
pub struct Verdict {
    pub ran: bool,
    pub stdout: String,
}

struct Outcome {
    ending: Ending,
    stdout: String,
    stderr: String,
}

pub fn judge(test: &Test, variant: &Variant, builder: &Builder, options: &Options) -> Result<Verdict> {
    let plan = test.plan(variant)?;
    let folder = builder.work.join(&test.name).join(variant.to_string().replace(' ', "_"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;

    let mut env = vec![
        format!("TMPDIR={}", folder.display()),
        format!("TEST_SLOW={}", variant.slowness()),
        format!("TEST_SCALE={}", options.scale),
        format!("TEST_RACE_MS={}", options.race_ms),
    ];
    if let Some(peer) = &options.peer {
        symlink(peer.canonicalize().context("--peer")?, folder.join("libobjc.so.4.6"))?;
        env.push(format!("LD_LIBRARY_PATH={}", folder.display()));
    }
    let program = if test.is_script() {
        env.extend(script_environment(test, &plan, variant, builder)?);
        vec!["bash".into(), test.path.display().to_string()]
    } else {
        builder.program(&test.path, &plan, variant, &folder)?;
        [launcher(variant), vec!["./program".into()]].concat()
    };

    let seconds = SECONDS_ALLOWED * variant.slowness() * options.scale + options.race_ms / 20;
    let mut verdict = Verdict { ran: false, stdout: String::new() };
    for run in &plan.runs {
        let command = [&env[..], &plan.env, &run.env, &program, &run.arguments].concat();
        let outcome = launch(&command, seconds, &folder)?;
        if outcome.ending != SKIPPED {
            verdict.ran = true;
            if let Err(error) = outcome.compare(run) {
                let shown = outcome.stdout.lines().filter(|line| !line.starts_with("PASS "));
                let shown: Vec<_> = shown.chain(outcome.stderr.lines()).take(60).collect();
                let again = join(&[&plan.env[..], &run.env, &program, &run.arguments].concat())?;
                bail!("{error:#}\n{}\n$ cd {} && {again}", shown.join("\n"), folder.display());
            }
        }
        verdict.stdout += &outcome.stdout;
    }
    fs::remove_dir_all(&folder)?;
    Ok(verdict)
}

/// What goes before a program's name to run it in this variant.
fn launcher(variant: &Variant) -> Vec<String> {
    if variant.emulated() {
        vec![format!("qemu-{}", variant.arch), "-L".into(), format!("/usr/{}-linux-gnu", variant.arch)]
    } else if variant.tool == Some(Tool::Valgrind) {
        VALGRIND.split_whitespace().map(String::from).collect()
    } else {
        Vec::new()
    }
}

fn script_environment(test: &Test, plan: &Plan, variant: &Variant, builder: &Builder) -> Result<Vec<String>> {
    let text = |path: &PathBuf| path.display().to_string();
    let support: Vec<_> = builder.support_objects(plan, variant)?.iter().map(text).collect();
    let compile = [builder.compiler(Path::new("any.m"), variant), plan.flags.clone()].concat();
    Ok(vec![
        format!("TEST_DIR={}", test.path.parent().context("no folder")?.display()),
        format!("TEST_ARCH={}", variant.arch),
        format!("TEST_ABI={}", variant.abi.name()),
        format!("TEST_CLANG=clang-{}", variant.clang),
        format!("TEST_PREFIX={}", variant.prefix.display()),
        format!("TEST_COMPILE={}", join(&compile)?),
        format!("TEST_SUPPORT={}", join(&support)?),
        format!("TEST_LINK={}", join(&[plan.link.clone(), runtime_link_flags(variant)].concat())?),
        format!("TEST_RUN={}", join(&launcher(variant))?),
        format!("BASH_ENV={}", builder.support.join("script.bash").display()),
    ])
}

fn join(words: &[String]) -> Result<String> {
    Ok(shlex::try_join(words.iter().map(String::as_str))?)
}

/// Output goes to files, so that a process that the test leaves behind cannot hold up the run.
fn launch(command: &[String], seconds: u32, folder: &Path) -> Result<Outcome> {
    let (stdout, stderr) = (folder.join(".stdout"), folder.join(".stderr"));
    let status = Command::new("prlimit")
        .args(["--core=0", "timeout", "--kill-after=5", &seconds.to_string(), "env", "-u", "LD_LIBRARY_PATH"])
        .args(command)
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(File::create(&stdout)?)
        .stderr(File::create(&stderr)?)
        .status()
        .context("cannot run prlimit")?;
    let ending = match status.code() {
        Some(0) => Ending::Success,
        Some(code) => Ending::Exit(code),
        None => Ending::Signal(status.signal().context("neither an exit nor a signal")?),
    };
    let read = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let is_ours = |line: &&str| !line.starts_with("qemu: uncaught target signal");
    Ok(Outcome {
        ending,
        stdout: read(stdout)?,
        stderr: read(stderr)?.split_inclusive('\n').filter(is_ours).collect(),
    })
}

impl Outcome {
    fn compare(&self, run: &Run) -> Result<()> {
        ensure!(self.ending != TIMED_OUT, "timed out");
        ensure!(self.ending == run.ending, "ended with {:?}, not {:?}", self.ending, run.ending);
        ensure!(!run.stderr.is_empty() || self.stderr.is_empty(), "wrote to stderr");
        match_patterns(&self.stdout, &run.stdout).context("stdout")?;
        match_patterns(&self.stderr, &run.stderr).context("stderr")
    }
}

/// Wanted patterns must match in their order; unwanted ones nowhere.
fn match_patterns(text: &str, patterns: &[Pattern]) -> Result<()> {
    let mut position = 0;
    for Pattern { regex, wanted } in patterns {
        if *wanted {
            position =
                regex.find_at(text, position).with_context(|| format!("no match for `{regex}`"))?.end();
        } else {
            ensure!(!regex.is_match(text), "an unwanted match for `{regex}`");
        }
    }
    Ok(())
}
