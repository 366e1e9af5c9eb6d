// Reads variadic arguments for format.rs.
#define _GNU_SOURCE
#include "logic.h"

int objc_root_next_int(va_list *arguments) { return va_arg(*arguments, int); }

long objc_root_next_word(va_list *arguments) { return va_arg(*arguments, long); }

int objc_root_print_next_float(char **text, const char *conversion, bool is_long, va_list *arguments) {
  return is_long ? asprintf(text, conversion, va_arg(*arguments, long double))
                 : asprintf(text, conversion, va_arg(*arguments, double));
}
