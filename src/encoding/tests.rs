//! Encodings that compilers emit, that people type, and that are wrong. tests/c_types.rs checks
//! layouts against the compilers themselves.

use super::error::MAX_NESTING;
use super::property::{attributes, compose};
use super::*;

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn parts(signature: &str) -> Vec<&str> {
    Signature::new(signature.as_bytes()).map(|part| text(part.unwrap())).collect()
}

#[test]
fn layouts() {
    for (encoding, size, align) in [
        ("v", 0, 1),
        ("rn*", 8, 8),
        ("jD", 32, 16),
        ("Ajf", 8, 8),
        ("A{T=[3c]}", 4, 4),
        ("A[17c]", 17, 1),
        ("![32,16d]", 32, 16),
        ("{V=c![16,16f]}", 32, 16),
        ("{E=}", 0, 1),
        ("{F=c[0i]}", 4, 4),
        ("(U=[5c]i)", 8, 4),
        ("{GNU=b0I3b32I30b64I3}", 12, 4),
        ("{Apple=b3b30b3}", 12, 4),
        ("{Apple=b3b5c}", 4, 4),
        ("{Apple=b3ib40}", 16, 8),
        ("(Apple=b3b30)", 4, 4),
        ("b704s3", 1, 2),
        ("b86I3", 2, 4),
        ("b17", 3, 4),
        ("^{Opaque}", 8, 8),
        ("^", 8, 8),
        (r#"@?<v@?@"K"@?<i@?^>>"#, 8, 8),
        (r#"{?="a"@"K""b"@"c"b128i3"q"^@"z"c}"#, 40, 8),
        (r#"{?="a"[2@"K"]"b"@"K"}"#, 24, 8),
        (r#""name"i"#, 4, 4),
    ] {
        assert_eq!(layout_of(encoding.as_bytes()), Ok(Layout { size, align }), "{encoding}");
        assert_eq!(check_type(encoding.as_bytes()), Ok(()), "{encoding}");
    }
}

#[test]
fn cpp_names_hold_anything() {
    for name in [
        "map<int, std::pair<const int, int> >",
        "function<void (W<int>)>",
        "Ch<'}'>",
        "Ch<'='>",
        "Ch<'('>",
        r"Ch<'\''>",
        "W<{anonymous}::An>",
        "W<(lambda at it's=x.mm:7:10)>",
        "W<auto (*)() -> int>",
        "W<&A::operator<>",
        "<unnamed union>",
    ] {
        for encoding in
            [format!("{{{name}=q}}"), format!("({name}=q)"), format!("^{{{name}}}"), format!("^({name})")]
        {
            let found = first_type(format!("{encoding}{encoding}").as_bytes());
            assert_eq!(
                found,
                Ok(Type { length: encoding.len(), layout: Some(Layout::POINTER) }),
                "{encoding}"
            );
        }
    }
}

#[test]
fn types_without_a_layout_can_be_skipped() {
    for encoding in ["", "?", " ", "{O}", "A{T3}", "[2]", "{?= i}", r#"{?="v""y"i}"#, "{D=i?}", "j "] {
        assert_eq!(check_type(encoding.as_bytes()), Ok(()), "{encoding}");
        assert_eq!(layout_of(encoding.as_bytes()).unwrap_err().cause, Cause::NoLayout, "{encoding}");
    }
}

#[test]
fn faults_are_named() {
    for (encoding, message) in [
        ("{a=i", "truncated at byte 4"),
        ("{a<b", "truncated at byte 4"),
        ("@\"Name", "truncated at byte 6"),
        ("@?<v", "truncated at byte 4"),
        ("r", "truncated at byte 1"),
        ("{a=i)", "unexpected ')' at byte 4"),
        ("{a=^r}", "unexpected '}' at byte 5"),
        ("[-1i]", "unexpected '-' at byte 1"),
        ("ii", "unexpected 'i' at byte 1"),
        ("\n", r"unexpected '\n' at byte 0"),
        ("![16,3f]", "an alignment is not a power of two at byte 5"),
        ("[99999999999999999999i]", "a number or size overflows at byte 1"),
        ("[4294967296[4294967296c]]", "a number or size overflows at byte 0"),
        ("{a=[1152921504606846976c]c}", "a number or size overflows at byte 25"),
        ("b129", "a number or size overflows at byte 1"),
    ] {
        assert_eq!(check_type(encoding.as_bytes()).unwrap_err().to_string(), message, "{encoding}");
    }
}

#[test]
fn nesting_stops_at_the_limit() {
    for (open, close) in [("^", ""), ("[1", "]"), ("{a=", "}"), ("(a=", ")"), ("@?<", ">"), ("A", "")] {
        let nested = |depth| check_type(format!("{}v{}", open.repeat(depth), close.repeat(depth)).as_bytes());
        assert_eq!(nested(MAX_NESTING), Ok(()), "{open}");
        assert_eq!(nested(MAX_NESTING + 1).unwrap_err().cause, Cause::TooDeep, "{open}");
    }
}

#[test]
fn signatures() {
    assert_eq!(parts(""), [""; 0]);
    assert_eq!(parts("v@:"), ["v", "@", ":"]);
    assert_eq!(parts("Vv24@+0:+8rn*-16"), ["Vv", "@", ":", "rn*"]);
    assert_eq!(parts(r#"@"K"24@0:8@?<v@?>16"#), [r#"@"K""#, "@", ":", "@?<v@?>"]);
    assert_eq!(parts("v8@0:8i16"), ["v", "@", ":", "i"], "a wrong frame size adds no argument");
    assert_eq!(check_method(b"v16@0:8{a=i"), Err(Cause::Truncated.at(11)));
}

#[test]
fn arguments_that_clang_leaves_out_are_counted() {
    assert_eq!(parts("v144@0:816"), ["v", "@", ":", ""]);
    assert_eq!(parts("v32@0:8n16"), ["v", "@", ":", "n"]);
    assert_eq!(parts("16@0:8"), ["", "@", ":"]);
    assert_eq!(parts("v96@0:816324864i80"), ["v", "@", ":", "", "", "", "", "i"]);
    assert_eq!(parts("v140@0:8[1i]16^24108124"), ["v", "@", ":", "[1i]", "^", "", ""]);
    assert_eq!(parts("^32@?08@24"), ["^", "@?", "", "@"]);
}

#[test]
fn comparing() {
    assert!(same_signature(b"v@:^i@@?", br#"Vv40@0:8r^ri16@"K"24@?<v@?r*>32"#));
    assert!(same_signature(b"{P=dd}@:", br#"{P="x"d"y"d}16@0:8"#));
    for other in ["v@:[3i]", "v@:[2I]", "v@:", "v@:[2i", "v@:[2i]i"] {
        assert!(!same_signature(b"v@:[2i]", other.as_bytes()), "{other}");
    }
    assert!(!same_signature(b"{ro=i}", b"{r=i}"), "letters in a name are not qualifiers");
    assert!(!same_signature(b"{a", b"{b"));
}

#[test]
fn a_walk_can_be_resumed() {
    let encoding = br#"r{S="a"c"b"b3"c"b7"d"@"e"(U=cs)}"#;
    let mut progress = Progress::default();
    let mut seen = Vec::new();
    while let mut members = Members::new(encoding, progress).unwrap()
        && let Some(member) = members.next()
    {
        seen.push(member.map(|member| (encoding[member.start], member.offset)).unwrap());
        progress = members.progress();
    }
    assert_eq!(seen, [(b'c', 0), (b'b', 1), (b'b', 1), (b'@', 8), (b'(', 16)]);
}

#[test]
fn attributes_round_trip() {
    let cases: [(&str, &[(&str, &str)]); 6] = [
        ("", &[]),
        (r#"T@"A<B,C>",&,V_x"#, &[("T", r#"@"A<B,C>""#), ("&", ""), ("V", "_x")]),
        ("T{pair<int, Ch<'}'>>=i![8,8f]},N", &[("T", "{pair<int, Ch<'}'>>=i![8,8f]}"), ("N", "")]),
        ("T,V_v", &[("T", ""), ("V", "_v")]),
        ("T^,R", &[("T", "^"), ("R", "")]),
        (r#""long,name"value,N"#, &[("long,name", "value"), ("N", "")]),
    ];
    for (string, list) in cases {
        let found: Vec<_> =
            attributes(string.as_bytes()).map(|(name, value)| (text(name), text(value))).collect();
        assert_eq!(found, list);
        assert_eq!(text(&compose(attributes(string.as_bytes())).unwrap()), string);
    }
}

#[test]
fn attributes_that_would_not_parse_back_are_refused() {
    for (name, value) in
        [("", "x"), (",", ""), ("\"", ""), ("a\"b", ""), ("V", "a,b"), ("T", "i,N"), ("T", "{a=i")]
    {
        assert!(compose([(name.as_bytes(), value.as_bytes())].into_iter()).is_err(), "{name} {value}");
    }
}
