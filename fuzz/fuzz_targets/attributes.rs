//! Any text splits into attributes without a panic, and whatever is composed splits back as it was.

#![no_main]

use objc_fuzz::encoding::property::{attributes, compose};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    round_trip(attributes(text).collect());
    // C strings hold no NUL, so it can separate arbitrary names and values.
    let words: Vec<_> = text.split(|&byte| byte == 0).collect();
    round_trip(words.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect());
});

fn round_trip(list: Vec<(&[u8], &[u8])>) {
    if let Ok(composed) = compose(list.iter().copied()) {
        assert_eq!(attributes(&composed).collect::<Vec<_>>(), list);
    }
}
