//! Reads the `key: value` lines that open a test, and applies them to a variant.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use regex_lite::{Regex, RegexBuilder};

use crate::variant::{Abi, Variant};

pub struct Test {
    pub name: String,
    pub path: PathBuf,
    directives: Vec<Directive>,
}

struct Directive {
    key: String,
    condition: Option<String>,
    value: String,
}

/// What a header asks for in one variant.
#[derive(Default)]
pub struct Plan {
    pub flags: Vec<String>,
    pub link: Vec<String>,
    pub without_root: bool,
    pub parts: Vec<Part>,
    pub env: Vec<String>,
    pub runs: Vec<Run>,
}

pub struct Part {
    pub role: Role,
    pub path: PathBuf,
    pub abi: Option<Abi>,
    pub flags: Vec<String>,
}

#[derive(PartialEq)]
pub enum Role {
    Source,
    Library,
    Plugin,
}

#[derive(Default)]
pub struct Run {
    pub env: Vec<String>,
    pub arguments: Vec<String>,
    pub ending: Ending,
    pub stdout: Vec<Pattern>,
    pub stderr: Vec<Pattern>,
}

#[derive(Debug, Default, PartialEq)]
pub enum Ending {
    #[default]
    Success,
    Exit(i32),
    Signal(i32),
}

pub struct Pattern {
    pub regex: Regex,
    pub wanted: bool,
}

const SIGABRT: i32 = 6;

/// `topic/file` if the path is of a kind that holds tests.
pub fn test_name(path: &Path) -> Option<String> {
    let is_test = ["c", "cc", "m", "mm", "sh"].contains(&path.extension()?.to_str()?);
    let (topic, stem) = (path.parent()?.file_name()?, path.file_stem()?);
    is_test.then(|| format!("{}/{}", topic.display(), stem.display()))
}

impl Test {
    pub fn read(name: String, path: &Path) -> Result<Self> {
        let syntax = Regex::new(r"^(?://|#) ([a-z-]+)(?:\((.+?)\))?:(?: (.*))?$")?;
        let directives: Vec<_> = fs::read_to_string(path)?
            .lines()
            .skip_while(|line| line.starts_with("#!"))
            .take_while(|line| line.starts_with("//") || line.starts_with("# "))
            .filter_map(|line| syntax.captures(line))
            .map(|found| Directive {
                key: found[1].to_owned(),
                condition: found.get(2).map(|text| text.as_str().to_owned()),
                value: found.get(3).map_or("", |text| text.as_str()).to_owned(),
            })
            .collect();
        ensure!(
            directives.first().is_some_and(|first| first.key == "test"),
            "a test opens with a `test: what must hold` comment; other files belong in a subfolder such as parts/"
        );
        Ok(Self { name, path: path.to_owned(), directives })
    }

    pub fn is_script(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "sh")
    }

    /// A header with a mistake applies, so that `plan` reports it as a failure.
    pub fn applies_to(&self, variant: &Variant) -> bool {
        !matches!(self.admits(variant), Ok(false))
    }

    fn admits(&self, variant: &Variant) -> Result<bool> {
        let mut admitted = true;
        for Directive { key, value, .. } in &self.directives {
            if key == "only" || key == "except" {
                admitted &= holds(value, variant)? == (key == "only");
            }
        }
        Ok(admitted)
    }

    pub fn plan(&self, variant: &Variant) -> Result<Plan> {
        self.admits(variant)?;
        let mut plan = Plan::default();
        for Directive { key, condition, value } in &self.directives {
            if condition.as_ref().map_or(Ok(true), |condition| holds(condition, variant))? {
                plan.apply(key, value, &self.path).with_context(|| format!("in `{key}: {value}`"))?;
            }
        }
        plan.last_run();
        Ok(plan)
    }
}

/// Spaces separate alternatives, and `+` joins tags that must all hold.
fn holds(condition: &str, variant: &Variant) -> Result<bool> {
    let mut any = false;
    for alternative in condition.split_whitespace() {
        let mut all = true;
        for tag in alternative.split('+') {
            all &= variant.has(tag).with_context(|| format!("unknown tag `{tag}`"))?;
        }
        any |= all;
    }
    Ok(any)
}

impl Plan {
    fn apply(&mut self, key: &str, value: &str, test: &Path) -> Result<()> {
        let words = || shlex::split(value).context("unbalanced quotes");
        let pattern = || -> Result<Pattern> {
            let regex = RegexBuilder::new(value).multi_line(true).build()?;
            Ok(Pattern { regex, wanted: !key.ends_with("-not") })
        };
        match key {
            "test" | "only" | "except" => {}
            "flags" => self.flags.extend(words()?),
            "link" => self.link.extend(words()?),
            "root" if value == "no" => self.without_root = true,
            "source" => self.parts.push(Part::new(Role::Source, words()?, test)?),
            "library" => self.parts.push(Part::new(Role::Library, words()?, test)?),
            "plugin" => self.parts.push(Part::new(Role::Plugin, words()?, test)?),
            "env" => self.env.extend(words()?),
            "run" => {
                let mut env = words()?;
                let arguments = env.split_off(env.iter().take_while(|word| word.contains('=')).count());
                self.runs.push(Run { env, arguments, ..Run::default() });
            }
            "expect" => self.last_run().ending = Ending::parse(value)?,
            "stdout" | "stdout-not" => self.last_run().stdout.push(pattern()?),
            "stderr" | "stderr-not" => self.last_run().stderr.push(pattern()?),
            _ => bail!("unknown directive"),
        }
        Ok(())
    }

    fn last_run(&mut self) -> &mut Run {
        if self.runs.is_empty() {
            self.runs.push(Run::default());
        }
        self.runs.last_mut().unwrap()
    }
}

impl Part {
    fn new(role: Role, mut flags: Vec<String>, test: &Path) -> Result<Self> {
        ensure!(!flags.is_empty(), "no file is named");
        let path = test.with_file_name(flags.remove(0));
        let named_abi = flags.extract_if(.., |flag| flag.starts_with("abi=")).last();
        let abi = named_abi.map(|word| Abi::from_str(&word["abi=".len()..], false)).transpose();
        Ok(Self { role, path, abi: abi.map_err(|error| anyhow!(error))?, flags })
    }
}

impl Ending {
    fn parse(text: &str) -> Result<Self> {
        Ok(match text.split_once(' ') {
            None if text == "abort" => Self::Signal(SIGABRT),
            Some(("exit", "0")) => Self::Success,
            Some(("exit", status)) => Self::Exit(status.parse()?),
            Some(("signal", number)) => Self::Signal(number.parse()?),
            _ => bail!("expected `abort`, `exit N` or `signal N`"),
        })
    }
}
