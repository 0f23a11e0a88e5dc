/* @ref LLP 1: want(file) */
#include <stdio.h>

// @ref LLP 1: want(macro LIMIT)
#define LIMIT 8
#define URL "http://x" // @ref LLP 1: want(macro URL)
#define TWICE(x) ((x) * 2) /* @ref LLP 1: want(macro TWICE) */

// @ref LLP 1: want(type point)
typedef struct {
    // @ref LLP 1: want(field point.x)
    int x,
        // @ref LLP 1: want(field point.y)
        y;
    void (*moved)(int); // @ref LLP 1: want(field point.moved)
} point;

// @ref LLP 1: want(type color)
enum color {
    // @ref LLP 1: want(variant color.RED)
    RED,
};

// @ref LLP 1: want(type handler)
typedef int (*handler)(void);

// @ref LLP 1: want(variable origin)
static struct place *origin = NULL;

// @ref LLP 1: want(function name_of)
const char *name_of(int id);

static int
/* @ref LLP 1: want(function main) */
main(void)
{
    // @ref LLP 1: want(variable main.names)
    char *names[] = {"@ref LLP 1: want(string)"};
#ifdef DEBUG
    // @ref LLP 1: want(statement main)
    puts(names[0]);
    // @ref LLP 1: want(orphan main)
#endif
#ifdef TRACE
    trace();
#else
    // @ref LLP 1: want(statement main)
#endif
    return 0;
}
