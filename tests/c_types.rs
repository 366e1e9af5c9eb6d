//! For random C types, the size, alignment and member offsets that the library works out from
//! `@encode` are the compiler's own, for clang and GCC on every architecture.
//!
//! The types are those whose encodings determine their layouts, which differ by compiler.

mod support;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::fmt::Write;
use std::fs;
use support::{Stage, clang, command, output_of, scratch, seeded};

const TYPES: usize = 400;

#[derive(Clone, Debug)]
enum Type {
    Named(&'static str),
    Pointer(Box<Type>),
    Array(Box<Type>, usize),
    Record(&'static str, Vec<Member>),
}

#[derive(Clone, Debug)]
enum Member {
    Whole(Type),
    Bits(&'static str, usize),
}

const COMMON: &str = "char,unsigned char,_Bool,short,unsigned short,int,unsigned,long,unsigned long long,float,double,\
    long double,__int128,unsigned __int128,_Complex float,_Complex double,_Complex long double,_Complex short,\
    id,Class,SEL,const char *,void *,IMP,struct opaque *,const int,enum choice";
/// Clang does not encode vectors.
const GCC_ONLY: &str = "char __attribute__((vector_size(2))),float __attribute__((vector_size(8))),\
    int __attribute__((vector_size(16)))";
/// GCC has neither blocks nor `_Atomic` in Objective-C.
const CLANG_ONLY: &str = "_Atomic(char),_Atomic(long),_Atomic(_Complex float),_Atomic(_Complex double),\
    _Atomic(_Complex long double),_Atomic(int *),__typeof__(void (^)(int))";

fn record(leaves: Vec<&'static str>) -> impl Strategy<Value = Type> {
    fn record_of(inner: impl Strategy<Value = Type>) -> impl Strategy<Value = Type> {
        let units = vec![("char", 8_usize), ("unsigned short", 16), ("int", 32), ("unsigned long", 64)];
        let bits = select(units)
            .prop_flat_map(|(unit, most)| (0..=most).prop_map(move |width| Member::Bits(unit, width)));
        let members = prop::collection::vec(prop_oneof![2 => inner.prop_map(Member::Whole), 1 => bits], 0..7);
        (select(vec!["struct", "struct", "union"]), members)
            .prop_map(|(kind, members)| Type::Record(kind, members))
    }
    record_of(select(leaves).prop_map(Type::Named).prop_recursive(4, 32, 4, |inner| {
        prop_oneof![
            inner.clone().prop_map(|target| Type::Pointer(target.into())),
            (inner.clone(), 0..5_usize).prop_map(|(element, count)| Type::Array(element.into(), count)),
            record_of(inner),
        ]
    }))
}

fn spell(of: &Type) -> String {
    match of {
        Type::Named(name) => format!("__typeof__({name})"),
        Type::Pointer(target) => format!("__typeof__({} *)", spell(target)),
        Type::Array(element, count) => format!("__typeof__({}[{count}])", spell(element)),
        Type::Record(kind, members) => {
            let members = members.iter().enumerate().map(|(index, member)| match member {
                Member::Whole(of) => format!("{} m{index}; ", spell(of)),
                Member::Bits(unit, 0) => format!("{unit} : 0; "),
                Member::Bits(unit, width) => format!("{unit} m{index} : {width}; "),
            });
            format!("{kind} {{ {}}}", members.collect::<String>())
        }
    }
}

/// Prints each type that it gets wrong, then how many it has tried.
const CHECKER: &str = r#"
#include <objc/runtime.h>
#include <stdio.h>
enum choice { ONE };
struct opaque;
static int tried;
static void check(const char *type, const char *encoding, size_t size, size_t align, const long *offsets) {
    struct objc_struct_layout walk;
    int right = objc_sizeof_type(encoding) == size && objc_alignof_type(encoding) == align;
    for (objc_layout_structure(encoding, &walk); objc_layout_structure_next_member(&walk); offsets++) {
        unsigned offset;
        objc_layout_structure_get_info(&walk, &offset, NULL, NULL);
        right &= *offsets == BIT_FIELD || *offsets == offset;
    }
    if (!right || *offsets != END || *objc_skip_typespec(encoding))
        printf("%s is %zu/%zu, encoded as %s\n", type, size, align, encoding);
    tried++;
}
int main(void) {
    CHECKS
    printf("%d\n", tried);
}
"#;

fn program(extra_leaves: &'static str) -> String {
    let strategy = record(COMMON.split(',').chain(extra_leaves.split(',')).collect());
    let mut runner = TestRunner::new(seeded());
    let mut checks = String::new();
    for _ in 0..TYPES {
        let chosen = strategy.new_tree(&mut runner).unwrap().current();
        let Type::Record(_, members) = &chosen else { unreachable!() };
        let offsets = members.iter().enumerate().map(|(index, member)| match member {
            Member::Whole(_) => format!("offsetof(T, m{index}), "),
            Member::Bits(..) => "BIT_FIELD, ".into(),
        });
        let (source, offsets) = (spell(&chosen), offsets.collect::<String>());
        let arguments =
            format!("{source:?}, @encode(T), sizeof(T), __alignof__(T), (long[]){{{offsets}END}}");
        writeln!(checks, "{{ typedef {source} T; check({arguments}); }}").unwrap();
    }
    format!("enum {{ BIT_FIELD = -1, END = -2 }};{}", CHECKER.replace("CHECKS", &checks))
}

fn check(name: &str, extra_leaves: &'static str, compiler_for: fn(&str) -> String) {
    let source = scratch(&format!("c-types-{name}")).join("types.m");
    fs::write(&source, program(extra_leaves)).unwrap();
    for stage in Stage::all() {
        let executable = source.with_extension(stage.arch);
        let mut compile = command(&format!("{} -w -std=gnu11 -Iinclude", compiler_for(stage.arch)));
        output_of(compile.arg(&source).arg(stage.libraries.join("libobjc.so")).arg("-o").arg(&executable));
        let report = stage.run(&executable);
        assert!(report == format!("{TYPES}\n"), "{name} on {}:\n{report}", stage.arch);
    }
}

#[test]
fn as_clang_lays_them_out() {
    check("clang", CLANG_ONLY, |arch| format!("{} --target={arch}-linux-gnu -fblocks", clang()));
}

#[test]
fn as_gcc_lays_them_out() {
    check("gcc", GCC_ONLY, |arch| format!("{arch}-linux-gnu-gcc"));
}
