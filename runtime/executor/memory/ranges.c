/* A set is a treap: a search tree by address that is also a heap by a hash of the address, which
 * keeps it about balanced. Each node knows the widest gap within its subtree, so the search for
 * room skips every subtree that has none, and all operations take logarithmic time.
 *
 * Room is sought after the last range first, which leaves a freed range unused for as long as
 * possible.
 */
#include "runtime/executor/memory/ranges.h"

#include <stdlib.h>

enum { BELOW, ABOVE };

struct range_node {
    struct range_node *children[2];
    uint64_t priority;
    uint64_t own_end;                /* rounded up to the set's unit */
    uint64_t start, end, widest_gap; /* of the subtree */
    struct allocation range;
};

static uint64_t greater(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static uint64_t gap_between(uint64_t end, uint64_t start)
{
    return start > end ? start - end : 0;
}

static struct range_node *summarise(struct range_node *node)
{
    const struct range_node *below = node->children[BELOW], *above = node->children[ABOVE];
    node->start = below ? below->start : node->range.address;
    node->end = above ? above->end : node->own_end;
    node->widest_gap = greater(
        below ? greater(below->widest_gap, gap_between(below->end, node->range.address)) : 0,
        above ? greater(above->widest_gap, gap_between(node->own_end, above->start)) : 0);
    return node;
}

struct allocation *ranges_find(const struct ranges *set, uint64_t address, size_t size)
{
    struct allocation *first = NULL; /* that ends after the address */
    for (struct range_node *node = set->root; node;) {
        bool ends_after = node->range.address + node->range.size > address;
        if (ends_after && node->range.address <= address)
            return &node->range;
        first = ends_after ? &node->range : first;
        node = node->children[ends_after ? BELOW : ABOVE];
    }
    return first && first->address - address < size ? first : NULL;
}

/* ---- Room ---- */

static uint64_t fit(uint64_t from, uint64_t to, size_t size, size_t alignment)
{
    from = round_up(from, alignment);
    return from <= to && size <= to - from ? from : 0;
}

static uint64_t lowest_fit(const struct range_node *node, size_t size, size_t alignment)
{
    if (!node || node->widest_gap < size)
        return 0;
    const struct range_node *below = node->children[BELOW], *above = node->children[ABOVE];
    uint64_t address = lowest_fit(below, size, alignment);
    if (!address && below)
        address = fit(below->end, node->range.address, size, alignment);
    if (!address && above)
        address = fit(node->own_end, above->start, size, alignment);
    return address ?: lowest_fit(above, size, alignment);
}

uint64_t ranges_find_room(const struct ranges *set, uint64_t start, uint64_t end, size_t size,
                          size_t alignment)
{
    const struct range_node *root = set->root;
    if (!root)
        return fit(start, end, size, alignment);
    uint64_t address = fit(root->end, end, size, alignment);
    address = address ?: fit(start, root->start, size, alignment);
    return address ?: lowest_fit(root, size, alignment);
}

/* ---- Changes ---- */

static struct range_node *insert(struct range_node *root, struct range_node *node)
{
    if (!root)
        return summarise(node);
    int side = node->range.address > root->range.address ? ABOVE : BELOW;
    struct range_node *child = root->children[side] = insert(root->children[side], node);
    if (child->priority <= root->priority)
        return summarise(root);
    root->children[side] = child->children[!side];
    child->children[!side] = summarise(root);
    return summarise(child);
}

bool ranges_add(struct ranges *set, struct allocation range)
{
    struct range_node *node = malloc(sizeof *node);
    if (!node)
        return false;
    *node = (struct range_node){
        .priority = scramble(range.address),
        .own_end = round_up(range.address + range.size, set->unit ?: 1),
        .range = range,
    };
    set->root = insert(set->root, node);
    return true;
}

static struct range_node *join(struct range_node *below, struct range_node *above)
{
    if (!below || !above)
        return below ?: above;
    if (below->priority > above->priority) {
        below->children[ABOVE] = join(below->children[ABOVE], above);
        return summarise(below);
    }
    above->children[BELOW] = join(below, above->children[BELOW]);
    return summarise(above);
}

static struct range_node *without(struct range_node *root, uint64_t address)
{
    if (root->range.address == address) {
        struct range_node *rest = join(root->children[BELOW], root->children[ABOVE]);
        free(root);
        return rest;
    }
    int side = address > root->range.address ? ABOVE : BELOW;
    root->children[side] = without(root->children[side], address);
    return summarise(root);
}

void ranges_remove(struct ranges *set, struct allocation *range)
{
    set->root = without(set->root, range->address);
}

static void free_tree(struct range_node *node)
{
    if (!node)
        return;
    free_tree(node->children[BELOW]);
    free_tree(node->children[ABOVE]);
    free(node);
}

void ranges_clear(struct ranges *set)
{
    free_tree(set->root);
    set->root = NULL;
}
