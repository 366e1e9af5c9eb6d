// What the class shells and the Rust code in ../src offer each other. Nothing here is exported.
#pragma once

#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/objc-internal.h>

// Code built for the GCC and gnustep-1 ABIs refers to this symbol, so that a missing class fails to link.
#define EXPORT_TO_OLDER_ABIS(name) const char __objc_class_name_##name = 0

// The counting methods of objects that are never freed and have no count. `sign` is + or -.
#define UNCOUNTED(sign)                                                                            \
  sign(id) retain { return self; }                                                                 \
  sign(oneway void) release {}                                                                     \
  sign(id) autorelease { return self; }                                                            \
  sign(NSUInteger) retainCount { return (NSUInteger)-1; }                                          \
  sign(BOOL) retainWeakReference { return YES; }                                                   \
  sign(BOOL) allowsWeakReference { return YES; }

// UTF-8, with a NUL after its last byte.
typedef struct {
  const char *bytes;
  size_t length;
} Text;

#pragma GCC visibility push(hidden)

// setup.rs
void objc_root_refuse_foundation(void);
void objc_root_install_hooks(void);
_Noreturn void objc_root_fatal(const char *message);

// object.rs
bool objc_root_inherits(Class cls, Class ancestor);
NSMethodSignature *objc_root_signature_of_method(Class cls, SEL selector);
void objc_root_reject(id receiver, SEL selector);

// signature.rs
NSMethodSignature *objc_root_signature(const char *types);
size_t objc_root_signature_argument_count(NSMethodSignature *signature);
const char *objc_root_signature_argument_type(NSMethodSignature *signature, NSInteger index);
const char *objc_root_signature_result_type(NSMethodSignature *signature);
size_t objc_root_signature_result_size(NSMethodSignature *signature);
size_t objc_root_signature_frame_size(NSMethodSignature *signature);
bool objc_root_signature_is_oneway(NSMethodSignature *signature);
bool objc_root_signature_equal(NSMethodSignature *left, NSMethodSignature *right);

// invocation.rs
NSInvocation *objc_root_invocation_new(Class cls, NSMethodSignature *signature);
void objc_root_invocation_release_values(void *state);
NSMethodSignature *objc_root_invocation_signature(void *state);
id objc_root_invocation_target(void *state);
void objc_root_invocation_set_target(void *state, id target);
SEL objc_root_invocation_selector(void *state);
void objc_root_invocation_set_selector(void *state, SEL selector);
void objc_root_invocation_get_argument(void *state, void *buffer, NSInteger index);
void objc_root_invocation_set_argument(void *state, const void *buffer, NSInteger index);
void objc_root_invocation_get_result(void *state, void *buffer);
void objc_root_invocation_set_result(void *state, const void *buffer);
void objc_root_invocation_retain_values(void *state);
bool objc_root_invocation_retains_values(void *state);
void objc_root_invocation_invoke(void *state);

// string.rs
NSString *objc_root_string_from_utf8(const char *bytes);
Text objc_root_text_of_heap_string(NSString *string);
Text objc_root_text_of_literal(NSString *literal);
size_t objc_root_text_utf16_length(Text text);
size_t objc_root_text_hash(Text text);
bool objc_root_text_equal(Text left, Text right);

// format.rs and log.rs
NSString *objc_root_string_from_format(Text format, va_list *arguments);
void objc_root_log(Text format, va_list *arguments);

// NSString.m
void objc_root_adopt_literals(void);
Text objc_root_describe(id object);

// arguments.m: Rust can neither read a va_list nor hold a long double.
int objc_root_next_int(va_list *arguments);
long objc_root_next_word(va_list *arguments);
int objc_root_print_next_float(char **text, const char *conversion, bool is_long, va_list *arguments);

#pragma GCC visibility pop
