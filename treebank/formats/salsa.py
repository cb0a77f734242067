"""SALSA's frames in a TIGER-XML sentence (Erk and Padó 2004), as roles on the head tokens of its nodes.

<sem><frames><frame name="Motion">
  <target><fenode idref="s1_2"/></target>
  <fe name="Theme"><fenode idref="s1_500"/></fe>
</frame></frames></sem>
"""

from collections.abc import Iterator, Sequence
from itertools import count

from treebank.formats.base import Warn, ignore
from treebank.formats.graph import Built
from treebank.formats.xml_elements import Element, add, writable
from treebank.frames import Argument, Frame
from treebank.heads import lexical_heads
from treebank.sentence import Sentence

Frames = tuple[Frame, ...] | None


def read(sentence: Element, built: Built, warn: Warn) -> Frames:
    if sentence.find("{*}sem") is None:
        return None
    frames = (
        Frame(predicate, element.get("name", ""), tuple(sorted(roles.values(), key=lambda role: role.token)))
        for element, predicate, roles in _anchored(sentence, built, warn)
    )
    return tuple(sorted(frames, key=lambda frame: frame.predicate))


def write(sentence: Element, frames: Frames, names: Sequence[str]) -> None:
    """Add the frames. `names` are the ids of the nodes."""
    if frames is None:
        return
    parent = _child(_child(sentence, "sem"), "frames")
    ids = _free_ids(sentence)
    for frame in frames:
        element = add(parent, "frame", name=frame.sense, id=next(ids))
        add(add(element, "target"), "fenode", idref=names[frame.predicate])
        _add_roles(element, frame.arguments, names, ids)


def revise(sentence: Element, built: Built, frames: Frames) -> None:
    """A role that stays on its head token keeps its phrase and its flags, even under a new name."""
    if frames == read(sentence, built, ignore):
        return
    by_node = {node: name for name, node in built.nodes.items()}
    names = [by_node.get(token, "") for token in range(len(built.tokens) + 1)]
    waiting = list(frames or ())
    for element, predicate, roles in list(_anchored(sentence, built, ignore)):
        if frame := next((frame for frame in waiting if frame.predicate == predicate), None):
            waiting.remove(frame)
            element.set("name", writable(frame.sense))
            _add_roles(element, _relabel(roles, frame.arguments), names, _free_ids(sentence))
        else:
            _remove(element)
    if frames is None:
        _remove(_child(sentence, "sem"))
    else:
        write(sentence, tuple(waiting), names)


def _anchored(
    sentence: Element, built: Built, warn: Warn
) -> Iterator[tuple[Element, int, dict[Element, Argument]]]:
    """Each frame with its predicate and roles. A role that the sentence leaves unsaid has no node."""
    heads = lexical_heads(Sentence("", built.tokens, built.tree))
    nodes = {name: node for name, node in built.nodes.items() if node}
    # SALSA splits compounds into parts, which here stand for their word.
    for word in sentence.iter("{*}splitword"):
        if node := nodes.get(word.get("idref", "")):
            nodes |= {part.get("id", ""): node for part in word.iter("{*}part")}

    def head_of(holder: Element | None) -> int:
        references = [] if holder is None else holder.findall("{*}fenode")
        for reference in references:
            if (name := reference.get("idref", "")) in nodes:
                return heads[nodes[name]]
            warn(reference.sourceline or 0, f"the node {name} of a frame is not in the sentence; left out")
        return 0

    for frame in sentence.iterfind("{*}sem/{*}frames/{*}frame"):
        if predicate := head_of(frame.find("{*}target")):
            roles = {role: Argument(head_of(role), role.get("name", "")) for role in frame.iterfind("{*}fe")}
            yield frame, predicate, {role: argument for role, argument in roles.items() if argument.token}


def _relabel(roles: dict[Element, Argument], wanted: Sequence[Argument]) -> list[Argument]:
    """Rename or remove the roles that are not wanted, and return the arguments still to be added."""
    missing = [argument for argument in wanted if argument not in roles.values()]
    for element, old in roles.items():
        if old in wanted:
            continue
        if new := next((argument for argument in missing if argument.token == old.token), None):
            missing.remove(new)
            element.set("name", writable(new.role))
        else:
            _remove(element)
    return missing


def _add_roles(
    frame: Element, arguments: Sequence[Argument], names: Sequence[str], ids: Iterator[str]
) -> None:
    for token, role in arguments:
        add(add(frame, "fe", name=role, id=next(ids)), "fenode", idref=names[token])


def _free_ids(sentence: Element) -> Iterator[str]:
    used = {element.get("id") for element in sentence.iter("*")}
    return (id for number in count(1) if (id := f"{sentence.get('id', 's')}_f{number}") not in used)


def _child(parent: Element, name: str) -> Element:
    child = parent.find(f"{{*}}{name}")
    return add(parent, name) if child is None else child


def _remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
