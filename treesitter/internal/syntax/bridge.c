//go:build cgo

#include "children.h"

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

uint32_t syntax_children(Handle parent, Child *children, uint32_t room) {
	TSNode node = (Either){.handle = parent}.node;
	uint32_t count = ts_node_child_count(node);
	if (count > room) {
		return count;
	}
	TSTreeCursor cursor = ts_tree_cursor_new(node);
	count = 0;
	for (bool more = ts_tree_cursor_goto_first_child(&cursor); more && count < room; more = ts_tree_cursor_goto_next_sibling(&cursor)) {
		TSNode child = ts_tree_cursor_current_node(&cursor);
		children[count++] = (Child){
			.handle = (Either){.node = child}.handle,
			.type = name_of(ts_node_type(child)),
			.field = name_of(ts_tree_cursor_current_field_name(&cursor)),
			.start = ts_node_start_byte(child),
			.end = ts_node_end_byte(child),
			.named = ts_node_is_named(child),
			.extra = ts_node_is_extra(child),
			.has_error = ts_node_has_error(child) || ts_node_is_error(child),
			.has_children = ts_node_child_count(child) > 0,
		};
	}
	ts_tree_cursor_delete(&cursor);
	return count;
}

Name syntax_child_type(Handle parent, uint32_t index) {
	return name_of(ts_node_type(ts_node_child((Either){.handle = parent}.node, index)));
}
