//go:build cgo

#include "bridge.h"

#include <string.h>

// From tree-sitter's api.h, which is not on our include path. The binding links the functions in.
typedef struct {
	uint32_t context[4];
	const void *id, *tree;
} TSNode;

typedef struct {
	const void *tree, *id;
	uint32_t context[3];
} TSTreeCursor;

void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void ts_parser_set_timeout_micros(void *, uint64_t);
void *ts_parser_parse_string(void *, const void *, const char *, uint32_t);
TSNode ts_tree_root_node(const void *);
void ts_tree_delete(void *);
TSNode ts_node_child(TSNode, uint32_t);
uint32_t ts_node_child_count(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
const char *ts_node_type(TSNode);
bool ts_node_is_named(TSNode);
bool ts_node_is_extra(TSNode);
bool ts_node_is_error(TSNode);
bool ts_node_has_error(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
const char *ts_tree_cursor_current_field_name(const TSTreeCursor *);

typedef union {
	Handle handle;
	TSNode node;
} Either;

static Name name_of(const char *bytes) { return (Name){(uintptr_t)bytes, bytes ? strlen(bytes) : 0}; }

static Description describe(TSNode node, const char *field) {
	return (Description){
		.handle = (Either){.node = node}.handle,
		.type = name_of(ts_node_type(node)),
		.field = name_of(field),
		.start = ts_node_start_byte(node),
		.end = ts_node_end_byte(node),
		.named = ts_node_is_named(node),
		.extra = ts_node_is_extra(node),
		.has_error = ts_node_has_error(node) || ts_node_is_error(node),
		.has_children = ts_node_child_count(node) > 0,
	};
}

Description syntax_parse(const void *language, const char *text, uint32_t length, uint64_t microseconds) {
	void *parser = ts_parser_new();
	ts_parser_set_language(parser, language);
	ts_parser_set_timeout_micros(parser, microseconds);
	void *tree = ts_parser_parse_string(parser, NULL, text, length);
	ts_parser_delete(parser);
	return tree ? describe(ts_tree_root_node(tree), NULL) : (Description){0};
}

void syntax_free(Handle root) { ts_tree_delete((void *)root.tree); }

uint32_t syntax_children(Handle parent, Description *children, uint32_t room) {
	TSNode node = (Either){.handle = parent}.node;
	uint32_t count = ts_node_child_count(node);
	if (count > room) {
		return count;
	}
	TSTreeCursor cursor = ts_tree_cursor_new(node);
	count = 0;
	for (bool more = ts_tree_cursor_goto_first_child(&cursor); more && count < room; more = ts_tree_cursor_goto_next_sibling(&cursor)) {
		children[count++] = describe(ts_tree_cursor_current_node(&cursor), ts_tree_cursor_current_field_name(&cursor));
	}
	ts_tree_cursor_delete(&cursor);
	return count;
}

Name syntax_child_type(Handle parent, uint32_t index) {
	return name_of(ts_node_type(ts_node_child((Either){.handle = parent}.node, index)));
}
