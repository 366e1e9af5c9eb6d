//! The types of a method that is made from a block.

use std::ffi::CString;

use crate::blocks::Block;
use crate::encoding::{Signature, offset_length};

/// Puts the receiver and the selector in the places of the block and the receiver, which are as large.
pub fn method_types(block: Block) -> Option<CString> {
    let text = block.signature()?.to_bytes();
    let mut types = Signature::new(text);
    let mut rest = text;
    // Splits the next type, and the offset after it, from `rest`.
    let mut take = || {
        let (encoding, after) = rest.split_at(types.next()?.ok()?.len());
        let offset;
        (offset, rest) = after.split_at(offset_length(after.iter().copied()));
        Some((encoding, offset))
    };
    let ((result, frame_size), (_, block_offset), (receiver, receiver_offset)) = (take()?, take()?, take()?);
    if !matches!(receiver, [b'@' | b'#', ..]) {
        return None;
    }
    CString::new([result, frame_size, b"@", block_offset, b":", receiver_offset, rest].concat()).ok()
}
