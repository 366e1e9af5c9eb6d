//! Any bytes are read as an exception table, or refused, without a panic or an endless chain of actions.

#![no_main]

use objc_fuzz::lsda::{Header, Table};

libfuzzer_sys::fuzz_target!(|input: (usize, usize, u16, &[u8])| {
    let (address, function, into_function, bytes) = input;
    let Ok(header) = Header::parse(bytes.iter().copied(), address) else { return };
    let table = Table::new(header, &bytes[..header.table_length().min(bytes.len())]);
    let Ok(Some(site)) = table.call_site(function, function.wrapping_add(into_function.into())) else {
        return;
    };
    let mut actions = 0;
    let _ = table.find_action(site, |_| {
        actions += 1;
        assert!(actions <= bytes.len());
        None::<()>
    });
});
