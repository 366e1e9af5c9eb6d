//! Any text is read or refused without a panic, and the parser's answers agree with each other.

#![no_main]

use objc_fuzz::encoding::*;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    match first_type(text) {
        Ok(found) => check_found(text, found.layout),
        Err(error) => assert!(error.position <= text.len() && !error.to_string().contains('\n')),
    }
    assert!(Signature::new(text).count() <= text.len());
    let (first, second) = text.split_at(text.len() / 2);
    assert_eq!(same_signature(first, second), same_signature(second, first));
});

fn check_found(text: &[u8], layout: Option<Layout>) {
    let Some(layout) = layout else { return };
    assert!(layout.align.is_power_of_two());
    assert_eq!(layout_of(text), Ok(layout));
    let Ok(members) = Members::new(text, Progress::default()) else { return };
    let mut progress = Progress::default();
    for member in members {
        assert!(member.unwrap().offset <= layout.size);
        let mut resumed = Members::new(text, progress).unwrap();
        assert_eq!(resumed.next(), Some(member));
        progress = resumed.progress();
    }
}
