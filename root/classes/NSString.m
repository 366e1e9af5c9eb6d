#include "logic.h"

// The tag that clang gives to short ASCII literals, which it packs into the pointer.
enum { TINY_LITERAL_TAG = 4 };

// Every other method is written on this one, which each kind of string implements.
@interface NSString ()
- (Text)_text;
@end

static Text text_of(NSString *string) { return string ? [string _text] : (Text){"(null)", 6}; }

static bool is_string(id object) { return objc_root_inherits(object_getClass(object), [NSString class]); }

EXPORT_TO_OLDER_ABIS(NSString);
@implementation NSString
+ (id)stringWithUTF8String:(const char *)bytes { return [objc_root_string_from_utf8(bytes) autorelease]; }

+ (id)stringWithFormat:(NSString *)format, ... {
  va_list arguments;
  va_start(arguments, format);
  NSString *string = objc_root_string_from_format(text_of(format), &arguments);
  va_end(arguments);
  return [string autorelease];
}

- (Text)_text { return (Text){"", 0}; }
- (const char *)UTF8String { return [self _text].bytes; }
- (NSUInteger)length { return objc_root_text_utf16_length([self _text]); }
- (NSUInteger)hash { return objc_root_text_hash([self _text]); }
- (BOOL)isEqualToString:(NSString *)other { return other && objc_root_text_equal([self _text], [other _text]); }
- (BOOL)isEqual:(id)other { return is_string(other) && [self isEqualToString:other]; }
- (NSString *)description { return self; }
- (id)copyWithZone:(NSZone *)zone { return [self retain]; }
@end

// A string made at run time. Its bytes follow the object.
@interface _NSHeapString : NSString
@end
@implementation _NSHeapString
- (Text)_text { return objc_root_text_of_heap_string(self); }
@end

EXPORT_TO_OLDER_ABIS(NSConstantString);
@implementation NSConstantString
UNCOUNTED(-)
- (Text)_text { return objc_root_text_of_literal(self); }
@end

void objc_root_adopt_literals(void) {
  Class literal = [NSConstantString class];
  objc_registerSmallObjectClass_np(literal, TINY_LITERAL_TAG);

  // Unless told otherwise, the older ABIs give literals this class of the runtime's. Its -length counts bytes.
  Class older = objc_getRequiredClass("NXConstantString");
  class_setSuperclass(older, literal);
  Method length = class_getInstanceMethod(literal, @selector(length));
  class_replaceMethod(older, @selector(length), method_getImplementation(length), method_getTypeEncoding(length));
}

Text objc_root_describe(id object) {
  // Protocols, and instances of a program's own root classes, may have no -description.
  if (object && !class_respondsToSelector(object_getClass(object), @selector(description)))
    return text_of([NSString stringWithFormat:@"<%s: %p>", object_getClassName(object), (void *)object]);
  return text_of([object description]);
}

void NSLogv(NSString *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  objc_root_log(text_of(format), &copy);
  va_end(copy);
}

void NSLog(NSString *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  NSLogv(format, arguments);
  va_end(arguments);
}

NSString *NSStringFromSelector(SEL selector) {
  return selector ? [NSString stringWithUTF8String:sel_getName(selector)] : nil;
}
NSString *NSStringFromClass(Class cls) { return cls ? [NSString stringWithUTF8String:class_getName(cls)] : nil; }
SEL NSSelectorFromString(NSString *name) { return name ? sel_registerName(name.UTF8String) : NULL; }
Class NSClassFromString(NSString *name) { return name ? objc_getClass(name.UTF8String) : Nil; }
