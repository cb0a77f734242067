"""What a starter set makes of a sentence, in a form that is quick to write in a test."""

from dataclasses import replace
from functools import cache

from mlf import rules, starters
from treebank.formats import open_file
from treebank.sentence import Sentence, Token
from treebank.tree import Tree


@cache
def interpreter(name):
    return rules.Interpreter(rules.parse(starters.text(name), name))


def facts(name, sentence):
    return [derivation.fact for derivation in interpreter(name).interpret(sentence)]


def in_words(name, sentence):
    """`evt(lacht,Eva)` for each fact, and just `Eva` for an object."""
    spelt = set()
    for fact in facts(name, sentence):
        words = ",".join(sentence.token(token).form if token else "_" for token in fact.tokens)
        spelt.add(words if fact.type == "object" else f"{fact.type}({words})")
    return spelt


def dependencies(text):
    """Each token is `form/UPOS/relation/head`, then perhaps `/features` and `/lemma`."""
    rows = [[*token.split("/"), "", ""] for token in text.split()]
    tokens = tuple(Token(form, lemma, "", upos, morph) for form, upos, _, _, morph, lemma, *_ in rows)
    tree = Tree((-1, *(int(row[3]) for row in rows)), ("", *(row[2] for row in rows)))
    return Sentence("1", tokens, tree)


def parsed(text):
    """As spaCy labels a sentence. Each token is `form/TAG/relation/head`, then perhaps `/lemma`."""
    rows = [[*token.split("/"), ""] for token in text.split()]
    tokens = tuple(Token(form, lemma, tag) for form, tag, _, _, lemma, *_ in rows)
    tree = Tree((-1, *(int(row[3]) for row in rows)), ("", *(row[2] for row in rows)))
    return Sentence("1", tokens, tree)


def without_function_tags(sentence):
    return replace(sentence, tree=replace(sentence.tree, edges=("",) * len(sentence.tree.edges)))


def sentences_in(folder, pattern):
    items = (
        item
        for path in sorted(folder.glob(pattern))
        for item in open_file(path.read_bytes(), path.name).read()
    )
    return [item for item in items if isinstance(item, Sentence)]
