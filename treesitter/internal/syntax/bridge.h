#include <stdbool.h>
#include <stdint.h>

// These types have no pointer in them, so that neither cgo nor the collector looks inside.

// Handle holds a TSNode.
typedef struct {
	uint32_t context[4];
	uintptr_t id, tree;
} Handle;

// Name is a string that lasts as long as the process.
typedef struct {
	uintptr_t bytes;
	uint32_t length;
} Name;

typedef struct {
	Handle handle;
	Name type, field;
	uint32_t start, end;
	bool named, extra, has_error, has_children;
} Description;

// syntax_parse describes the root of a text's tree, which must be freed. If the time runs out, there is no tree.
Description syntax_parse(const void *language, const char *text, uint32_t length, uint64_t microseconds);
void syntax_free(Handle root);

// syntax_children returns the number of a node's children, and describes them if there is room.
uint32_t syntax_children(Handle parent, Description *children, uint32_t room);
Name syntax_child_type(Handle parent, uint32_t index);
