"""The meaning of conditions as the manual gives it, by trying every node for every variable."""

from fnmatch import fnmatchcase
from itertools import product

from mlf.rules.syntax import Description, Either, Maybe, Not, Relation, Wildcard, variables
from treebank.heads import lexical_heads


def matches(sentence, conditions, outer=None):
    outer = outer or {}
    links = {name: {name} for name in [*outer, *variables(conditions, negated=True)]}
    for relation in _relations(conditions):
        if relation.name in ("head", "chain", "eq"):
            joined = links[relation.source] | links[relation.target]
            links |= dict.fromkeys(joined, joined)
    return _solve(sentence, conditions, outer, set(outer), links)


def _relations(conditions):
    for condition in conditions:
        if isinstance(condition, Relation):
            yield condition
        for branch in getattr(condition, "branches", ()):
            yield from _relations(branch)


def _solve(sentence, conditions, start, around, links):
    here = set(variables(conditions))
    found = [start]
    for place, condition in enumerate(conditions):
        mentioned = variables([condition], negated=True).keys()
        if isinstance(condition, Not):
            found = [m for match in found for m in _bind(sentence, match, mentioned & (around - here), links)]
        elif isinstance(condition, Either | Maybe):
            beside = around | set(variables(conditions[:place] + conditions[place + 1 :]))
            found = [m for match in found for m in _group(sentence, condition, match, beside, links)]
        else:
            bound = (m for match in found for m in _bind(sentence, match, mentioned, links))
            found = [match for match in bound if _holds(sentence, condition, match)]
    for negation in (condition for condition in conditions if isinstance(condition, Not)):
        shared = variables([negation], negated=True).keys() & (here | around)
        found = [m for m in found if not matches(sentence, negation.conditions, {v: m[v] for v in shared})]
    return found


def _group(sentence, group, match, beside, links):
    results = [_solve(sentence, branch, match, beside, links) for branch in group.branches]
    if isinstance(group, Maybe):
        results = [next(filter(None, results), [match])]
    unsaid = dict.fromkeys([*variables([group]), *variables([group], negated=True).keys() & beside])
    return [unsaid | found for result in results for found in result]


def _bind(sentence, match, names, links):
    new = [name for name in names if name not in match]
    for nodes in product(range(len(sentence.tree.parents)), repeat=len(new)):
        bound = match | dict(zip(new, nodes, strict=True))
        if all(bound[a] != bound[b] or b in links[a] for a in new for b in bound):
            yield bound


def _holds(sentence, condition, match):
    if any(match[name] is None for name in variables([condition])):
        return False
    if isinstance(condition, Description):
        return _fits(sentence, match[condition.variable], condition.tests)
    return _related(sentence, condition, match[condition.source], match[condition.target])


def _fits(sentence, node, tests):
    return all(_passes(_values(sentence, node, test.feature), test) for test in tests)


def _values(sentence, node, feature):
    tree, (neighbour, _, own) = sentence.tree, feature.rpartition(".")
    if feature in ("cat", "fun"):
        return [sentence.category(node) if feature == "cat" else tree.edges[node]]
    if not tree.is_token(node):
        return []
    if neighbour:
        return [v for other in _neighbours(sentence, node, neighbour) for v in _values(sentence, other, own)]
    headed = [above for above in tree.path_to_root(node) if above and lexical_heads(sentence)[above] == node]
    parent, form = tree.parents[node], sentence.token(node).form
    alone = parent > tree.token_count and tree.children[parent] == (node,)
    return {
        "word": [form],
        "shape": ["A" if form.isupper() else "Aa"],
        "ending": [form[start:].lower() for start in range(1, len(form))],
        "rel": [tree.edges[headed[-1]]],
        "phrase": [sentence.category(headed[-1])],
        "spine": [sentence.category(phrase) for phrase in headed[1:]],
        "above": [sentence.category(parent) if alone else ""],
    }[feature]


def _neighbours(sentence, token, neighbour):
    tokens, governor = range(1, len(sentence.tokens) + 1), _governor(sentence, token)
    family = [other for other in tokens if governor and _governor(sentence, other) == governor]
    return {
        "governor": [other for other in tokens if other == governor],
        "dependent": [other for other in tokens if _governor(sentence, other) == token],
        "left": [other for other in family if other < token][-1:],
        "right": [other for other in family if other > token][:1],
        "previous": [other for other in tokens if other == token - 1],
        "following": [other for other in tokens if other == token + 1],
    }[neighbour]


def _passes(texts, test):
    case = str.lower if test.feature.endswith("ending") else str
    named = any(
        fnmatchcase(text, case(value.text)) if isinstance(value, Wildcard) else text == case(value)
        for text in texts
        for value in test.values
    )
    return named != test.negated


def _span(tree, node):
    if tree.is_token(node):
        return node, node
    tokens = [token for token in range(1, tree.token_count + 1) if node in tree.path_to_root(token)]
    return tokens[0], tokens[-1]


def _governor(sentence, token):
    heads = (0, *lexical_heads(sentence)[1:])
    above = list(sentence.tree.path_to_root(token))
    largest = max(place for place, node in enumerate(above) if heads[node] == token)
    return heads[above[largest + 1]]


def _related(sentence, relation, a, b):
    tree = sentence.tree
    path = list(tree.path_to_root(b))
    way = [_fits(sentence, node, relation.via) for node in path[: path.index(a)]] if a in path else None
    sisters = tree.children[tree.parents[a]] if a and tree.parents[a] == tree.parents[b] else None
    (a_begins, a_ends), (b_begins, _) = _span(tree, a), _span(tree, b)
    labels = [edge.label for edge in tree.secondary if (edge.parent, edge.child) == (a, b)]
    return {
        "idom": tree.parents[b] == a,
        "dom": way and all(way[1:]),
        "chain": way is not None and all(way),
        "first": tree.children[a][:1] == (b,),
        "last": tree.children[a][-1:] == (b,),
        "head": a and lexical_heads(sentence)[a] == b,
        "sec": any(all(_passes([label], test) for test in relation.via) for label in labels),
        "dep": tree.is_token(b) and a != b and _governor(sentence, b) == a > 0,
        "sibling": sisters and a != b,
        "lp": sisters and sisters.index(a) < sisters.index(b),
        "ilp": sisters and sisters.index(a) + 1 == sisters.index(b),
        "before": a_ends < b_begins,
        "next": a_ends + 1 == b_begins,
        "near": abs(a_begins - b_begins) <= relation.distance,
        "eq": a == b,
        "other": a != b,
    }[relation.name]
