//! The environment options: one table, read once at start-up.

use super::report;
use std::sync::atomic::{AtomicU32, Ordering};

macro_rules! options {
    ($($option:ident $variable:literal $help:literal,)*) => {
        #[derive(Clone, Copy)]
        pub enum Opt { $($option),* }
        const TABLE: &[(Opt, &str, &str)] = &[$((Opt::$option, $variable, $help)),*];
    };
}

options! {
    Help "OBJC_HELP" "list these options",
    PrintImages "OBJC_PRINT_IMAGES" "log each image whose Objective-C metadata is loaded",
    PrintLoadMethods "OBJC_PRINT_LOAD_METHODS" "log calls of +load",
    PrintInitializeMethods "OBJC_PRINT_INITIALIZE_METHODS" "log calls of +initialize",
    PrintResolvedMethods "OBJC_PRINT_RESOLVED_METHODS" "log methods that resolvers add",
    PrintReplacedMethods "OBJC_PRINT_REPLACED_METHODS" "log methods that categories replace",
    PrintExceptions "OBJC_PRINT_EXCEPTIONS" "log exceptions as they are thrown and caught",
    DebugMissingPools "OBJC_DEBUG_MISSING_POOLS" "warn of each autorelease with no pool in place",
    Zombies "OBJC_DEBUG_ZOMBIES" "keep freed objects, and abort at a message to one",
    MessageLog "NSObjCMessageLoggingEnabled" "log every send to msgSends-PID in $TMPDIR or /tmp",
}

static ENABLED: AtomicU32 = AtomicU32::new(0);

impl Opt {
    #[inline]
    pub fn is_on(self) -> bool {
        ENABLED.load(Ordering::Relaxed) & 1 << self as u32 != 0
    }
}

/// Reads a variable, unless the program runs with privileges that its caller lacks.
pub fn trusted_variable(name: &str) -> Option<std::ffi::OsString> {
    // SAFETY: `getauxval` has no precondition.
    let privileged = unsafe { libc::getauxval(libc::AT_SECURE) } != 0;
    if privileged { None } else { std::env::var_os(name) }
}

pub fn read_environment() {
    let is_yes =
        |value: std::ffi::OsString| ["yes", "1", "true"].iter().any(|yes| value.eq_ignore_ascii_case(yes));
    for (option, variable, _) in TABLE {
        if trusted_variable(variable).is_some_and(is_yes) {
            ENABLED.fetch_or(1 << *option as u32, Ordering::Relaxed);
        }
    }
    if Opt::Help.is_on() {
        report!("set any of these variables to YES:");
        for (_, variable, help) in TABLE {
            report!("{variable}: {help}");
        }
    }
}
