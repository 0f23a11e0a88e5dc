//go:build cgo

#include "limit.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The layout of TSLanguage in version 14 of tree-sitter's ABI. Its header is not on our include path.
typedef struct {
	uint32_t version, counts[8];
	uint16_t max_alias_sequence_length;
	const void *tables[13], *lexers[2];
	uint16_t keyword_capture_token;
	const void *scanner_tables[2];
	void *(*create)(void);
	void (*destroy)(void *);
	bool (*scan)(void *, void *, const bool *);
	unsigned (*serialize)(void *, char *);
	void (*deserialize)(void *, const char *, unsigned);
	const void *primary_state_ids;
} Language;

// Within MAX_STATE no count can wrap. ROOM covers the few bytes by which a scanner overruns its buffer.
enum { MAX_STATE = 255, ROOM = 2048 };

static _Thread_local const Language *original;
static _Thread_local size_t state_size;
static _Thread_local bool overflowed;

static void *create(void) { return state_size > 0 ? calloc(1, state_size) : original->create(); }

static bool scan(void *state, void *lexer, const bool *valid_symbols) {
	return !overflowed && original->scan(state, lexer, valid_symbols);
}

static unsigned serialize(void *state, char *buffer) {
	_Alignas(max_align_t) char room[ROOM];
	unsigned size = original->serialize(state, room);
	if (size > MAX_STATE) {
		overflowed = true;
		return 0;
	}
	memcpy(buffer, room, size);
	return size;
}

size_t scanner_language_size(void) { return sizeof(Language); }

void scanner_copy_limited(void *copy, const void *language) {
	Language *limited = memcpy(copy, language, sizeof(Language));
	if (limited->scan != NULL) {
		limited->create = create;
		limited->scan = scan;
		limited->serialize = serialize;
	}
}

void scanner_begin(const void *language, size_t size) {
	original = language;
	state_size = size;
	overflowed = false;
}

bool scanner_overflowed(void) { return overflowed; }
