//! Finds the end of a struct's or union's name, which in C++ can hold almost anything.

/// The length of the name that `text` starts with. `=` or `closer` follows it.
#[inline]
pub(super) fn length(text: &[u8], closer: u8) -> Option<usize> {
    let stop = text.iter().position(|&byte| byte == b'=' || byte == closer || byte == b'<')?;
    if text[stop] == b'<' { template_end(text, stop, closer) } else { Some(stop) }
}

/// Angle brackets need not balance (`-> int`, `&operator<`), so this looks for the first `>` that
/// could end the name and is outside other brackets and character literals.
fn template_end(text: &[u8], mut position: usize, closer: u8) -> Option<usize> {
    let mut depth = 0_usize;
    loop {
        match text[position..] {
            [] => return None,
            [b'\'', _, b'\'', ..] => position += 2,
            [b'(' | b'{', ..] => depth += 1,
            [b')' | b'}', ..] => depth = depth.saturating_sub(1),
            [b'>', next, ..] if depth == 0 && (next == b'=' || next == closer) => return Some(position + 1),
            _ => {}
        }
        position += 1;
    }
}
