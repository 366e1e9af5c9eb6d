//! IMPs that call blocks.
//!
//! Each IMP is a stub in a table of them. Tables are made as needed and stay, and a removed IMP's slot is
//! used again, so memory follows the most IMPs that were ever alive at once.
//!
//! Locks: `SLOTS`. Blocks are copied and released, and tables mapped, outside it.

mod signature;
mod table;

use super::Block;
use crate::abi::Imp;
use crate::sys::lock::{Rank, SpinLock};
pub use signature::method_types;
use table::{SLOTS_IN_TABLE, Slot, Table};

pub struct Slots {
    /// Sorted by address. Beside each table are its blocks, on the heap so that leak checkers see them.
    tables: Vec<(Table, Box<[Option<Block>]>)>,
    free: Vec<Slot>,
}

// SAFETY: the tables belong to the process, not to a thread.
unsafe impl Send for Slots {}

pub static SLOTS: SpinLock<Slots> =
    SpinLock::new(Rank::BlockImps, Slots { tables: Vec::new(), free: Vec::new() });

impl Slots {
    #[cold]
    #[inline(never)]
    fn add(&mut self, table: Table) {
        let position = self.tables.partition_point(|(other, _)| *other < table);
        self.tables.insert(position, (table, vec![None; SLOTS_IN_TABLE].into()));
        self.free.extend(table.slots().rev());
    }

    /// The slot that `imp` lies in, and its block.
    #[inline(always)]
    fn find(&mut self, imp: Imp) -> Option<(Slot, &mut Option<Block>)> {
        let position =
            self.tables.partition_point(|(table, _)| table.starts_at_or_before(imp)).checked_sub(1)?;
        let (table, blocks) = &mut self.tables[position];
        let slot = table.slot_at(imp)?;
        Some((slot, &mut blocks[slot.index()]))
    }

    /// As `find`, if `imp` is alive.
    #[inline(always)]
    fn find_live(&mut self, imp: Imp) -> Option<(Slot, &mut Option<Block>)> {
        self.find(imp).filter(|(slot, block)| block.is_some_and(|block| slot.stub_for(block) == imp))
    }

    fn occupy(&mut self, block: Block) -> Option<Imp> {
        let imp = self.free.pop()?.stub_for(block);
        let (slot, entry) = self.find(imp)?;
        *entry = Some(block);
        slot.point_at(Some(block));
        Some(imp)
    }

    fn vacate(&mut self, imp: Imp) -> Option<Block> {
        let (slot, entry) = self.find_live(imp)?;
        let block = entry.take();
        slot.point_at(None);
        self.free.push(slot);
        block
    }
}

/// A new IMP that calls a copy of `block`.
pub fn create(block: Block) -> Imp {
    let block = block.copy();
    loop {
        if let Some(imp) = SLOTS.lock().occupy(block) {
            return imp;
        }
        let table = Table::map();
        SLOTS.lock().add(table);
    }
}

/// The block that `imp` calls, if it is a live block IMP.
pub fn block_of(imp: Imp) -> Option<Block> {
    *SLOTS.lock().find_live(imp)?.1
}

/// Frees `imp` and releases its block. Tells whether it was a live block IMP.
pub fn remove(imp: Imp) -> bool {
    let block = SLOTS.lock().vacate(imp);
    block.map(Block::release).is_some()
}
