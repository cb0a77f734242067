"""The compiled code: tree distance, its lower bound, and the search that yields trees nearest first.

The distance is that of Zhang and Shasha (1989). Its lower bound is the edit distance of the two postorder
sequences, which is computed for a whole block of trees at once, a tree in each byte of a vector register.

A gap costs at least `UNIT`, so a tree nearer than `(g + 1) * UNIT` is reached with at most `g` gaps. The
search therefore goes in stages of `g`, each of which needs only trees of a similar size and a narrow band of
the table. Trees whose bound has come up go on a heap. The top one gets its true distance, and is either
yielded or put back, so the order is exactly that of a full scan: by distance, then by file order.

All kernels share this file because numba's cache does not notice a change in another. For the same reason,
clear the cache after changing a constant that is imported here.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from srl.engine.costs import UNIT, Costs
from srl.engine.forest import KIND, LEFTMOST, LEMMA, RELATION, TAG, Forest, Integers
from srl.engine.layout import NONE, STRIPE, Bytes, Frontier, Index, Tables
from srl.engine.subtrees import ARGUMENT, PREDICATE

Function = TypeVar("Function", bound=Callable[..., Any])
byte = np.uint8
# numba compiles a kernel again for each constant that it is called with, unless the constant is cast.
integer = cast(Callable[[Any], int], np.int64)

# Bounds stop here, so that adding a cost cannot overflow a byte. A tree on the heap has the bound TAKEN.
CEILING = 9 * UNIT
TAKEN = 255
# `Frontier.state`: every bound up to LEVEL is on the heap, which holds HEAPED trees; gaps allowed so far.
LEVEL, HEAPED, GAPS = range(3)
FAR = 2**31 - 1


def _compiled(**options: object) -> Callable[[Function], Function]:
    # Callers bring all memory. Without reference counts on arrays, calls between kernels cost nothing.
    jit = numba.njit(nogil=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)
    return cast(Callable[[Function], Function], jit)


entry = _compiled(cache=True)
inner = _compiled(no_cpython_wrapper=True, forceinline=True)


# Tree distance


@inner
def _fill(query: Integers, x: int, sample: Integers, y: int, costs: Costs, tables: Tables) -> None:
    """The distances between all prefixes of the sub-trees under `x` and `y`."""
    trees, forests = tables.trees, tables.forests
    left, top = query[x, LEFTMOST], sample[y, LEFTMOST]
    forests[left, top] = 0
    for j in range(top, y + 1):
        forests[left, j + 1] = forests[left, j] + costs.gap[sample[j, KIND]]
    for i in range(left, x + 1):
        deletion, before = costs.gap[query[i, KIND]], query[i, LEFTMOST]
        best = forests[i + 1, top] = forests[i, top] + deletion
        for j in range(top, y + 1):
            best = min(best + costs.gap[sample[j, KIND]], forests[i, j + 1] + deletion)
            if before == left and sample[j, LEFTMOST] == top:
                best = trees[i, j] = min(best, forests[i, j] + _match(query, i, sample, j, costs))
            else:
                best = min(best, forests[before, sample[j, LEFTMOST]] + trees[i, j])
            forests[i + 1, j + 1] = best


@inner
def _match(query: Integers, i: int, sample: Integers, j: int, costs: Costs) -> Any:
    lemma = byte(query[i, LEMMA] != sample[j, LEMMA])
    tag = byte(query[i, TAG] != sample[j, TAG])
    relation = byte(query[i, RELATION] != sample[j, RELATION])
    return costs.match[query[i, KIND], sample[j, KIND], lemma, tag, relation]


@inner
def _is_keyroot(tree: Integers, node: int) -> bool:
    """Whether no later node has the same leftmost leaf."""
    for later in range(node + 1, len(tree)):
        if tree[later, LEFTMOST] <= node:
            return bool(tree[later, LEFTMOST] != tree[node, LEFTMOST])
    return True


@inner
def _distance(query: Integers, sample: Integers, costs: Costs, tables: Tables) -> int:
    for x in range(len(query)):
        if _is_keyroot(query, x):
            for y in range(len(sample)):
                if _is_keyroot(sample, y):
                    _fill(query, x, sample, y, costs, tables)
    return int(tables.trees[len(query) - 1, len(sample) - 1])


@inner
def _align(query: Integers, sample: Integers, costs: Costs, tables: Tables) -> None:
    """Trace the last `_distance` back into `tables.partners`. Between equals, a match beats a gap."""
    forests, pending = tables.forests, tables.pending
    i, j, waiting = len(query) - 1, len(sample) - 1, 0
    while True:
        left, top = query[i, LEFTMOST], sample[j, LEFTMOST]
        while i >= left:
            here, before = forests[i + 1, j + 1], query[i, LEFTMOST]
            tables.partners[i] = NONE
            if j < top:
                i -= 1
                continue
            whole = before == left and sample[j, LEFTMOST] == top
            if whole and here == forests[i, j] + _match(query, i, sample, j, costs):
                tables.partners[i] = j
                i, j = i - 1, j - 1
            elif not whole and here == forests[before, sample[j, LEFTMOST]] + tables.trees[i, j]:
                pending[waiting, 0], pending[waiting, 1] = i, j
                i, j, waiting = before - 1, sample[j, LEFTMOST] - 1, waiting + 1
            elif here == forests[i, j + 1] + costs.gap[query[i, KIND]]:
                i -= 1
            else:
                j -= 1
        if not waiting:
            return
        waiting -= 1
        i, j = pending[waiting, 0], pending[waiting, 1]
        _fill(query, i, sample, j, costs, tables)


@entry
def align_pairs(
    queries: Forest, samples: Forest, costs: Costs, tables: Tables, distances: Integers, partners: Integers
) -> None:
    """Align each query with the sample of the same number."""
    for pair in range(len(distances)):
        start = queries.starts[pair]
        query = queries.nodes[start : queries.starts[pair + 1]]
        sample = samples.nodes[samples.starts[pair] : samples.starts[pair + 1]]
        distances[pair] = _distance(query, sample, costs, tables)
        _align(query, sample, costs, tables)
        for node in range(len(query)):
            partners[start + node] = tables.partners[node]


# Lower bounds


@inner
def _either(condition: Any, no: Any, yes: Any) -> Any:
    return yes if condition else no


@inner
def _bound_cell(
    node: Integers, labels: Bytes, diagonal: Bytes, above: Bytes, left: Bytes, cell: Bytes, costs: Costs
) -> None:
    """One cell of the edit table for a block. Choices stand in for look-ups, which would not vectorise."""
    width = len(cell)
    tags, relations = labels[TAG * width :], labels[RELATION * width :]
    lemmas, kinds = labels[LEMMA * width :], labels[KIND * width :]
    own_tag, own_relation, own_lemma = byte(node[TAG]), byte(node[RELATION]), byte(node[LEMMA])
    a, b, own = costs.by_labels, costs.by_kinds, node[KIND]
    a0, a1, a2, a3 = a[0, 0, 0], a[0, 0, 1], a[0, 1, 0], a[0, 1, 1]
    a4, a5, a6, a7 = a[1, 0, 0], a[1, 0, 1], a[1, 1, 0], a[1, 1, 1]
    b0, b1, b2, b3 = b[own, 0, 0], b[own, 1, 0], b[own, 2, 0], b[own, 3, 0]
    b4, b5, b6, b7 = b[own, 0, 1], b[own, 1, 1], b[own, 2, 1], b[own, 3, 1]
    deletion, plain_gap, marked_gap = costs.gap[own], costs.gap[0], costs.gap[ARGUMENT]
    for t in range(width):
        lemma, tag, relation = lemmas[t] != own_lemma, tags[t] != own_tag, relations[t] != own_relation
        argument, predicate = byte(kinds[t] & ARGUMENT), byte(kinds[t] & PREDICATE)
        match = _one_of(lemma, tag, relation, (a0, a1, a2, a3, a4, a5, a6, a7))
        match = byte(match + _one_of(lemma, argument, predicate, (b0, b1, b2, b3, b4, b5, b6, b7)))
        gap = min(byte(above[t] + deletion), byte(left[t] + _either(kinds[t], plain_gap, marked_gap)))
        cell[t] = min(min(byte(diagonal[t] + match), gap), byte(CEILING))


@inner
def _one_of(high: Any, middle: Any, low: Any, v: tuple[Any, ...]) -> Any:
    """The one of eight values that three bits number."""
    lower = _either(middle, _either(low, v[0], v[1]), _either(low, v[2], v[3]))
    upper = _either(middle, _either(low, v[4], v[5]), _either(low, v[6], v[7]))
    return _either(high, lower, upper)


@inner
def _set(cell: Bytes, value: int) -> None:
    for t in range(len(cell)):
        cell[t] = value


@inner
def _bound_block(
    query: Integers, block: Integers, gaps: int, index: Index, costs: Costs, at: Frontier
) -> None:
    """Bound the trees of a block by their alignments of at most `gaps` gaps."""
    size, slot, width, label = block[0], block[1], block[2], block[3]
    surplus = size - len(query)
    lowest, highest = (surplus - gaps) // 2, (surplus + gaps) // 2
    rows, outside = at.rows, at.rows[0, -1]
    for j in range(min(highest, size) + 1):
        _set(rows[0, j, :width], j * UNIT)
    for i in range(1, len(query) + 1):
        row, previous = rows[i & 1], rows[~i & 1]
        if i + lowest <= 0:
            _set(row[0, :width], i * UNIT)
        for j in range(max(1, i + lowest), min(size, i + highest) + 1):
            above = previous[j] if j - i < highest else outside
            left = row[j - 1] if j - i > lowest else outside
            labels = index.labels[label + (j - 1) * LEFTMOST * width :]
            _bound_cell(query[i - 1], labels, previous[j - 1], above, left, row[j, :width], costs)

    # An alignment outside the band has two gaps more.
    beyond, kept = byte(min((gaps + 2) * UNIT, CEILING)), byte(TAKEN * (gaps > abs(surplus)))
    last, bounds = rows[len(query) & 1, size], at.bounds[slot:]
    for t in range(width):
        bounds[t] = max(byte(bounds[t] & kept), min(last[t], beyond))
    for stripe in range(slot // STRIPE, (slot + width) // STRIPE):
        at.lowest[stripe] = _least(at.bounds[stripe * STRIPE :])


@inner
def _least(stripe: Bytes) -> Any:
    least = byte(TAKEN)
    for t in range(STRIPE):
        least = min(least, stripe[t])
    return least


# Search


@inner
def _push(at: Frontier, distance: int, tree: int) -> None:
    heap, key, place = at.heap, distance << 32 | tree, at.state[HEAPED]
    at.state[HEAPED] += 1
    while place and heap[(place - 1) >> 1] > key:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = key


@inner
def _pop(at: Frontier) -> tuple[int, int]:
    at.state[HEAPED] -= 1
    heap, size = at.heap, at.state[HEAPED]
    top, key, place = heap[0], heap[size], 0
    while 2 * place + 1 < size:
        left, right = 2 * place + 1, 2 * place + 2
        child = right if right < size and heap[right] < heap[left] else left
        if heap[child] >= key:
            break
        heap[place], place = heap[child], child
    heap[place] = key
    return top >> 32, top & FAR


@inner
def _restart(at: Frontier) -> None:
    at.state[LEVEL], at.state[HEAPED], at.state[GAPS] = -1, 0, -1
    _set(at.lowest, TAKEN)
    _set(at.rows[0, -1], CEILING)


@inner
def _widen(query: Integers, index: Index, costs: Costs, at: Frontier) -> None:
    """Allow one more gap. At the ceiling, the blocks that were never in reach join too."""
    at.state[GAPS] += 1
    gaps = at.state[GAPS]
    for number in range(len(index.blocks)):
        block = index.blocks[number]
        spare = gaps - abs(block[0] - len(query))
        if gaps * UNIT < CEILING:
            if spare >= 0 and spare % 2 == 0:
                _bound_block(query, block, gaps, index, costs, at)
        elif spare <= 0:
            _set(at.bounds[block[1] : block[1] + block[2]], CEILING)
            _set(at.lowest[block[1] // STRIPE : (block[1] + block[2]) // STRIPE], CEILING)


@inner
def _advance(arguments: int, index: Index, at: Frontier) -> None:
    """Raise the level to the next bound or stage, and put the trees that it reaches on the heap."""
    least = byte((at.state[GAPS] + 1) * UNIT - 1)
    for stripe in range(len(at.lowest)):
        least = min(least, at.lowest[stripe])
    at.state[LEVEL] = FAR if least >= CEILING else least
    for stripe in range(len(at.lowest)):
        if at.lowest[stripe] == least:
            bounds, trees = at.bounds[stripe * STRIPE :], index.slot_trees[stripe * STRIPE :]
            for t in range(STRIPE):
                if bounds[t] == least:
                    bounds[t] = TAKEN
                    if trees[t] != NONE and index.argument_counts[trees[t]] >= arguments:
                        _push(at, integer(least), trees[t])
            at.lowest[stripe] = _least(bounds)


@inner
def _next_tree(
    query: Integers, reach: int, arguments: int, index: Index, costs: Costs, at: Frontier, tables: Tables
) -> tuple[int, int]:
    """The next nearest tree with at least so many arguments, and its distance, or `NONE` beyond `reach`.

    Its alignment is left in `tables.partners`.
    """
    while True:
        if at.state[HEAPED] and at.heap[0] >> 32 <= min(reach, at.state[LEVEL]):
            bound, tree = _pop(at)
            sample = index.trees.nodes[index.trees.starts[tree] : index.trees.starts[tree + 1]]
            distance = _distance(query, sample, costs, tables)
            if distance == bound:
                _align(query, sample, costs, tables)
                return tree, distance
            _push(at, distance, tree)
        elif at.state[LEVEL] < reach:
            if at.state[LEVEL] + 1 == (at.state[GAPS] + 1) * UNIT:
                _widen(query, index, costs, at)
            _advance(arguments, index, at)
        else:
            return NONE, FAR


@entry
def find_nearest(
    queries: Forest,
    index: Index,
    costs: Costs,
    at: Frontier,
    tables: Tables,
    found: Integers,
    partners: Integers,
) -> None:
    """Fill `found[query, rank]` with a tree and its distance, and `partners[node, rank]` with the alignment.

    Stops once the trees hold the nearest samples, as many as there are ranks.
    """
    wanted = found.shape[1]
    for number in range(len(queries.starts) - 1):
        start = queries.starts[number]
        query = queries.nodes[start : queries.starts[number + 1]]
        _restart(at)
        samples, reach = 0, integer(FAR)
        for rank in range(wanted):
            tree, distance = _next_tree(query, reach, integer(0), index, costs, at, tables)
            if tree == NONE:
                break
            found[number, rank, 0], found[number, rank, 1] = tree, distance
            for node in range(len(query)):
                partners[start + node, rank] = tables.partners[node]
            samples += index.member_starts[tree + 1] - index.member_starts[tree]
            if samples >= wanted:
                reach = distance


# Votes

# Who votes on an argument: the nearest usable sample, all the nearest usable samples until one role leads,
# or the nearest sample that is usable for every argument.
FIRST, MAJORITY, COMPLETE = range(3)


@inner
def _is_usable(query: Integers, node: int, tree: int, index: Index, tables: Tables) -> bool:
    partner = tables.partners[node]
    if partner == NONE:
        return False
    return bool(query[node, KIND] & index.trees.nodes[index.trees.starts[tree] + partner, KIND] & ARGUMENT)


@inner
def _has_leader(votes: Integers) -> bool:
    most, alone = 0, False
    for role in range(len(votes)):
        if votes[role] >= most:
            most, alone = votes[role], votes[role] > most
    return alone


@inner
def _cast_votes(tree: int, partner: int, voters: int, index: Index, votes: Integers) -> None:
    first = index.member_starts[tree]
    for member in range(first, index.member_starts[tree + 1] if voters == MAJORITY else first + 1):
        votes[index.roles[index.role_starts[index.members[member]] + partner]] += 1


@entry
def collect_votes(
    queries: Forest,
    index: Index,
    costs: Costs,
    at: Frontier,
    tables: Tables,
    voters: int,
    undecided: Bytes,
    votes: Integers,
) -> None:
    """Add to `votes[node, role]` for the `undecided` nodes, clearing each one's flag when a role leads."""
    for number in range(len(queries.starts) - 1):
        start = queries.starts[number]
        query = queries.nodes[start : queries.starts[number + 1]]
        remaining = integer(0)
        for node in range(len(query)):
            remaining += undecided[start + node]
        needed, reach = remaining * (voters == COMPLETE), integer(FAR)
        _restart(at)
        while remaining:
            tree, distance = _next_tree(query, reach, needed, index, costs, at, tables)
            if tree == NONE and reach == FAR:
                break
            if tree != NONE:
                usable = 0
                for node in range(len(query)):
                    usable += _is_usable(query, node, tree, index, tables)
                if usable < needed:
                    continue
                for node in range(len(query)):
                    if undecided[start + node] and _is_usable(query, node, tree, index, tables):
                        _cast_votes(tree, tables.partners[node], voters, index, votes[start + node])
            reach = distance if voters == MAJORITY else FAR
            if reach == FAR:
                for node in range(start, start + len(query)):
                    if undecided[node] and _has_leader(votes[node]):
                        undecided[node] = False
                        remaining -= 1
