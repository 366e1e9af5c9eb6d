//! The report that ends a program whose message nothing took.

use super::{class_of_receiver, hooks, probe};
use crate::classes::methods;
use crate::model::{Class, Id, Method, graph};
use crate::selector::known::{self, Known};
use crate::selector::{Name, Sel};
use crate::sys::report::{backtrace, line};

#[cold]
#[inline(never)]
pub fn abort(receiver: Id, sel: Sel) -> ! {
    let class = class_of_receiver(receiver);
    let (sign, kind) = (class.sign(), if class.is_meta() { "class" } else { "instance" });
    line(
        "",
        format_args!("{sign}[{class} {sel}]: unrecognized selector sent to {kind} {:#x}", receiver.addr()),
    );

    let rescue = |owner: Class, hook: Known, failure: &str| {
        let outcome = if probe(owner, hook.sel()).is_some() { failure } else { "is not implemented" };
        line("  ", format_args!("tried: {}{} {outcome}", owner.sign(), hook.sel()));
    };
    if class.is_meta() {
        rescue(class, known::RESOLVE_CLASS_METHOD, "added no method");
    } else {
        rescue(class.metaclass(), known::RESOLVE_INSTANCE_METHOD, "added no method");
    }
    rescue(class, known::FORWARDING_TARGET, "gave no other object");
    if hooks::foundation_forwards() || hooks::FORWARD_LOOKUP.get().is_some() {
        rescue(class, known::METHOD_SIGNATURE, "gave no signature, or else");
        rescue(class, known::FORWARD_INVOCATION, "did not take the message");
    } else {
        line(
            "  ",
            format_args!("tried: full forwarding has no handler; Foundation or -lobjc-root provides one"),
        );
    }

    if let Some((owner, name)) = nearest(class, sel) {
        line("  ", format_args!("did you mean {}[{class} {}]?", owner.sign(), name.text()));
    }
    line("  ", format_args!("backtrace:"));
    backtrace();
    std::process::abort()
}

/// The same name on the other side of the class, else the one that is fewest slips away.
fn nearest(class: Class, sel: Sel) -> Option<(Class, &'static Name)> {
    let other_side = class.visible().data().partner;
    if probe(other_side, sel).is_some() && probe(class, sel).is_none() {
        return Some((other_side, sel.name()));
    }
    let lower = |name: &Name| String::from_utf8_lossy(name.bytes()).to_lowercase();
    let wanted = lower(sel.name());
    let most_slips = (wanted.len() / 3).clamp(1, 4);
    let mut graph = graph::lock();
    let candidates =
        [class, other_side].into_iter().flat_map(|side| side.lineage().map(move |owner| (side, owner)));
    candidates
        .flat_map(|(side, owner)| {
            methods::decode(&mut graph, owner);
            owner.data().methods.iter().map(move |record| (side, Method::of(record).name()))
        })
        .filter(|(_, name)| name.id() != sel.id() && name.bytes().len().abs_diff(wanted.len()) <= most_slips)
        .map(|(side, name)| (strsim::osa_distance(&wanted, &lower(name)), side, name))
        .filter(|(slips, ..)| *slips <= most_slips)
        .min_by_key(|(slips, ..)| *slips)
        .map(|(_, side, name)| (side, name))
}
