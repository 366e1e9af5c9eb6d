//! Laying out instance variables.

use crate::model::graph::Graph;
use crate::model::{Class, Ivar};
use crate::sys::fatal;
use std::sync::atomic::{AtomicI32, Ordering};

const WORD: usize = 8;

/// An ivar as its compiler placed it.
pub struct CompiledIvar {
    pub ivar: Ivar,
    pub size: usize,
    pub alignment: usize,
    /// The variables that compiled code reads its offset from.
    pub offset_variables: [Option<&'static AtomicI32>; 2],
}

#[derive(Clone, Copy)]
pub enum CompiledSize {
    /// The whole instance's size. Offsets count from its start, and code has them built in.
    Fixed(usize),
    /// What the class adds. Offsets count from the padded end of the superclass as the compiler
    /// saw it, and are negative for ivars in that padding.
    Added(usize),
}

pub fn lay_out(graph: &mut Graph, class: Class, size: CompiledSize, ivars: Vec<CompiledIvar>) {
    let inherited_end = class.superclass().map_or(0, |superclass| graph.links(superclass).ivars_end as isize);
    let first = ivars.iter().map(|compiled| compiled.ivar.offset).min();
    let strictest = ivars.iter().rev().max_by_key(|compiled| compiled.alignment);
    let alignment = strictest.map_or(WORD, |compiled| compiled.alignment.max(WORD));
    let (base, size) = match (size, first) {
        (CompiledSize::Fixed(size), _) => {
            graph.links_mut(class).is_fragile = true;
            if let (Some(superclass), Some(first)) = (class.superclass(), first)
                && first < inherited_end
                && !graph.links(superclass).is_fragile
            {
                fatal!(
                    "the ivars of {class} start at the fixed offset {first}, inside those of its superclass {superclass}"
                );
            }
            (0, size)
        }
        (CompiledSize::Added(added), Some(first)) if class.superclass().is_some() => {
            // The compiler's base was a multiple of a word, so any such base keeps ordinary ivars
            // aligned, and bit-fields, whose stated alignment is false, do no harm.
            let lowest = ((inherited_end - first).max(0) as usize).next_multiple_of(WORD);
            let anchor = strictest.filter(|_| alignment > WORD).map_or(0, |compiled| compiled.ivar.offset);
            let base =
                lowest + (-(lowest as isize + anchor)).rem_euclid(alignment as isize) as usize / WORD * WORD;
            (base, base + added)
        }
        (CompiledSize::Added(added), _) => (0, added),
    };
    let size = size.max(class.instance_size());
    class.set_instance_layout(size, alignment.max(class.instance_alignment()));
    let mut end = graph.links(class).ivars_end as usize;
    class.add_members(
        |data| &data.ivars,
        ivars.into_iter().map(|mut compiled| {
            compiled.ivar.offset += base as isize;
            for variable in compiled.offset_variables.into_iter().flatten() {
                variable.store(compiled.ivar.offset as i32, Ordering::Relaxed);
            }
            end = end.max((compiled.ivar.offset as usize).saturating_add(compiled.size));
            compiled.ivar
        }),
    );
    graph.links_mut(class).ivars_end = end.min(size) as u32;
}

/// Appends an ivar to a class under construction. Fails if the instance would outgrow the 32-bit
/// offsets of the ABIs, or if a subclass has already built on the size.
pub fn add(graph: &mut Graph, class: Class, mut ivar: Ivar, size: usize, log2_alignment: u8) -> Option<()> {
    let alignment = 1usize.checked_shl(log2_alignment.into()).filter(|alignment| *alignment <= 1 << 30)?;
    if super::made::has_subclasses(graph, class) {
        return None;
    }
    let offset = (graph.links(class).ivars_end as usize).next_multiple_of(alignment);
    let end = offset.checked_add(size).filter(|end| i32::try_from(*end).is_ok())?;
    ivar.offset = offset as isize;
    class.data().ivars.push(ivar);
    super::methods::keep_only_methods(graph, class);
    graph.links_mut(class).ivars_end = end as u32;
    let padded = end.next_multiple_of(WORD).max(class.instance_size());
    class.set_instance_layout(padded, alignment.max(class.instance_alignment()));
    Some(())
}

/// The class's own ivars, as they were declared.
pub fn in_order(class: Class) -> Vec<&'static Ivar> {
    let mut ivars: Vec<_> = class.data().ivars.batches().flat_map(|batch| batch.iter().rev()).collect();
    ivars.reverse();
    ivars
}
