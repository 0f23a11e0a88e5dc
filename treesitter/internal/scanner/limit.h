#include <stdbool.h>
#include <stddef.h>

size_t scanner_language_size(void);
void scanner_copy_limited(void *copy, const void *language);
void scanner_begin(const void *language, size_t state_size);
bool scanner_overflowed(void);
