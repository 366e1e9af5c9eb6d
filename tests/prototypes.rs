//! The headers and the Rust exports cannot drift apart: they name the same things, with the same
//! types, and each declaration is documented.
//!
//! Each export's Rust type is translated to a C++ description, and the compiler compares that with
//! the header's type. cbindgen cannot do this, as it expands no macros and loses the handles' kinds.

mod support;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use support::{clang, command, headers, listed_exports, output_of, repository, scratch};
use syn::{FnArg, GenericArgument, Item, PathArguments, ReturnType, Type};

/// Exports that only a compiler, linker or debugger can name.
const UNDECLARED: [&str; 8] = [
    "._OBJC_",
    "__objc_class_name_",
    "__gnu_objc_personality",
    "__gnustep_objc_personality",
    "__gnustep_objcxx_personality",
    "__objc_id_type_info",
    "_ZTV",
    "objc_debug_layout_np",
];

fn declarable_exports() -> BTreeSet<&'static str> {
    let hidden = |name: &&str| UNDECLARED.iter().any(|prefix| name.starts_with(prefix));
    listed_exports().into_iter().filter(|name| !hidden(name)).collect()
}

fn include_every_header() -> String {
    headers().iter().map(|header| format!("#include <{header}>\n")).collect()
}

/// The name of each function and variable that `text` declares, and whether a comment documents it.
fn declarations(text: &str) -> BTreeSet<(String, bool)> {
    let source = scratch("declarations").join("all.c");
    fs::write(&source, text).unwrap();
    let dump = format!("{} -Iinclude -fsyntax-only -Xclang -ast-dump -fno-color-diagnostics", clang());
    let tree = output_of(command(&dump).arg(source)).replace("\n`-", "\n|-");
    let top_level =
        tree.split("\n|-").filter(|node| node.starts_with("FunctionDecl") || node.starts_with("VarDecl"));
    let named = top_level.filter_map(|node| {
        let before_type = node.split(" '").next().unwrap();
        let name = before_type.rsplit(' ').next().unwrap();
        (!before_type.contains(" implicit ")).then(|| (name.into(), node.contains("-FullComment")))
    });
    named.collect()
}

#[test]
fn the_headers_declare_and_document_the_exports() {
    let system_includes = output_of(&mut command(r"grep -rh ^#include\s<[a-z/]*\.h> include"));
    let declarations = &declarations(&include_every_header()) - &declarations(&system_includes);
    let declared: BTreeSet<_> = declarations.iter().map(|(name, _)| name.as_str()).collect();
    let exported = declarable_exports();
    let (not_exported, not_declared) = (&declared - &exported, &exported - &declared);
    assert!(not_exported.is_empty(), "declared but not in exports.txt: {not_exported:?}");
    assert!(not_declared.is_empty(), "in exports.txt but not declared: {not_declared:?}");
    let undocumented: Vec<_> = declarations.iter().filter(|(_, documented)| !documented).collect();
    assert!(undocumented.is_empty(), "no /** comment */: {undocumented:?}");
}

/// `fits<C, Rust>` holds if the header's type `C` is what the description `Rust` allows.
const COMPARISON: &str = "
#include <type_traits>
struct Address; // Any pointer
struct Word;    // A size, or a pointer that is used as a number
struct Storage; // Memory whose layout C does not see
template <class Result, class... Arguments> struct Function;

template <class C, class Rust> constexpr bool fits = std::is_same_v<std::remove_cv_t<C>, Rust>;
template <class C> constexpr bool fits<C *, Address> = true;
template <class C> constexpr bool fits<C, Word> = std::is_pointer_v<C> || std::is_same_v<C, size_t>;
template <> constexpr bool fits<void *[], Storage> = true;
template <> constexpr bool fits<objc_cache_version_t, uint64_t> = true;
template <> constexpr bool fits<id, Class> = true;
template <> constexpr bool fits<void *, IMP> = true;
template <> constexpr bool fits<void *, id> = true;
template <> constexpr bool fits<const void *, id> = true;
template <> constexpr bool fits<objc_slot2 *, Method> = true;
template <> constexpr bool fits<objc_developer_mode_np, unsigned> = true;
template <class CResult, class... C, class Result, class... Rust>
constexpr bool fits<CResult (*)(C...), Function<Result, Rust...>> = [] {
    if constexpr (sizeof...(C) != sizeof...(Rust)) return false;
    else return fits<CResult, Result> && (fits<C, Rust> && ...);
}();
";

/// The description of each type name that an export may use.
const NAMES: [(&[&str], &str); 17] = [
    (&["Id", "Protocol", "ProtocolArgument"], "id"),
    (&["Class", "ClassArgument"], "Class"),
    (&["Sel"], "SEL"),
    (&["Method"], "Method"),
    (&["Imp"], "IMP"),
    (&["Text"], "const char *"),
    (&["Bool"], "BOOL"),
    (&["bool"], "bool"),
    (&["u8"], "uint8_t"),
    (&["c_int", "AtomicI32"], "int"),
    (&["c_uint"], "unsigned"),
    (&["isize", "i64"], "long"),
    (&["c_ulong", "AtomicU64"], "unsigned long"),
    (&["usize"], "Word"),
    (&["Out", "Block", "Exception"], "Address"),
    (&["Description"], "objc_method_description"),
    (&["ClassStorage"], "Storage"),
];

/// Everything at the top level of a file in src/.
fn rust_items() -> Vec<Item> {
    let files = output_of(&mut command("find src -name *.rs"));
    let parse = |file| syn::parse_file(&fs::read_to_string(repository().join(file)).unwrap()).unwrap().items;
    files.lines().flat_map(parse).collect()
}

fn exported_name(attributes: &[syn::Attribute], ident: &syn::Ident) -> Option<String> {
    attributes.iter().find_map(|attribute| {
        let inside_unsafe = attribute.meta.require_list().ok()?.tokens.to_string();
        let renamed = inside_unsafe.strip_prefix("export_name = ").map(|name| name.trim_matches('"').into());
        renamed.or_else(|| (inside_unsafe == "no_mangle").then(|| ident.to_string()))
    })
}

struct Translator<'a> {
    aliases: HashMap<String, &'a Type>,
}

impl Translator<'_> {
    fn function<'a>(&self, result: &ReturnType, arguments: impl Iterator<Item = &'a Type>) -> String {
        let result = match result {
            ReturnType::Default => "void".into(),
            ReturnType::Type(_, result) => self.describe(result),
        };
        let types: Vec<_> =
            [result].into_iter().chain(arguments.map(|argument| self.describe(argument))).collect();
        format!("Function<{}>", types.join(", "))
    }

    fn describe(&self, rust: &Type) -> String {
        let last = match rust {
            Type::Ptr(_) | Type::Reference(_) => return "Address".into(),
            Type::Never(_) => return "void".into(),
            Type::BareFn(bare) => {
                return self.function(&bare.output, bare.inputs.iter().map(|input| &input.ty));
            }
            Type::Path(path) => path.path.segments.last().unwrap(),
            _ => panic!("an export has a type that C cannot"),
        };
        let name = last.ident.to_string();
        if let Some((_, description)) = NAMES.iter().find(|(names, _)| names.contains(&name.as_str())) {
            (*description).into()
        } else if let ("Option" | "Hook", PathArguments::AngleBracketed(generics)) =
            (name.as_str(), &last.arguments)
            && let GenericArgument::Type(inner) = &generics.args[0]
        {
            self.describe(inner)
        } else {
            // The compiler reports a name that is neither listed nor an alias.
            self.aliases.get(&name).map_or(format!("add_{name}_to_NAMES"), |target| self.describe(target))
        }
    }

    /// An item's name, its type in C++, and the description that this has to fit.
    fn claim(&self, item: &Item) -> Option<(String, String, String)> {
        let of_function = |name: String, signature: &syn::Signature| {
            let arguments = signature.inputs.iter().filter_map(|input| match input {
                FnArg::Typed(argument) => Some(&*argument.ty),
                FnArg::Receiver(_) => None,
            });
            (name.clone(), format!("decltype(callable({name}))"), self.function(&signature.output, arguments))
        };
        match item {
            Item::Fn(function) => exported_name(&function.attrs, &function.sig.ident)
                .map(|name| of_function(name, &function.sig)),
            Item::Static(variable) => {
                let name = exported_name(&variable.attrs, &variable.ident)?;
                Some((name.clone(), format!("decltype({name})"), self.describe(&variable.ty)))
            }
            Item::Macro(call) if call.mac.path.is_ident("export_with_return_address") => {
                let tokens = call.mac.tokens.clone().into_iter().map(|token| token.to_string());
                let signature: String = tokens.take_while(|token| token != ",").collect();
                let signature: syn::Signature = syn::parse_str(&format!("fn {signature}")).unwrap();
                Some(of_function(signature.ident.to_string(), &signature))
            }
            _ => None,
        }
    }
}

#[test]
fn the_headers_give_the_types_that_rust_does() {
    let items = rust_items();
    let aliases = items.iter().filter_map(|item| match item {
        Item::Type(alias) => Some((alias.ident.to_string(), &*alias.ty)),
        _ => None,
    });
    let translator = Translator { aliases: aliases.collect() };

    let mut source = include_every_header() + COMPARISON;
    source += "template <class R, class... A> auto callable(R (*)(A...)) -> R (*)(A...);\n";
    let mut unchecked = declarable_exports();
    for (name, c, rust) in items.iter().filter_map(|item| translator.claim(item)) {
        if unchecked.remove(name.as_str()) {
            source += &format!("static_assert(fits<{c}, {rust}>, \"{name}\");\n");
        }
    }
    let file = scratch("prototypes").join("check.cc");
    fs::write(&file, source).unwrap();
    output_of(command(&format!("{} -std=c++17 -Iinclude -fsyntax-only -ferror-limit=0", clang())).arg(file));

    // The messengers pass on any arguments, so they have no type to compare.
    let in_assembly = support::assembly_exports("x86_64");
    unchecked.retain(|name| !in_assembly.iter().any(|export| export == name));
    assert!(unchecked.is_empty(), "no Rust definition was found for {unchecked:?}");
}
