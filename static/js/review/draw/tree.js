/** The syntax tree. Phrases are bars over the words in their own order, so branches cross where they must. */

import { drawArcs } from "./arcs.js";
import { SIZE, badge, badgeWidth, caption, drawing, svg, widthOf } from "./elements.js";
import { MARGIN, extent, freeLevel, setWords } from "./layout.js";
import { WORD_HEIGHT, drawWord, wordWidth } from "./words.js";

/** @import { Sentence, Token, Tree, TreeNode } from "../types.js" */
/** @import { Word } from "./arcs.js" */
/** @import { Span } from "./layout.js" */
/** @typedef {Span & { x: number, node: TreeNode, tokens: number[], children: Placed[] }} Placed */

const ROOT = 0;
const LEVEL = 27;
const TAG_HEIGHT = 12;
/** Any smaller, and the labels could not be read. */
const SMALLEST = 0.72;

/** @param {Token} token @param {number} index @returns {Word} */
function wordOf(token, index) {
  const tag = token.tag || token.upos;
  return {
    form: token.form,
    inputs: [token, index],
    width: Math.max(wordWidth(token, index + 1), widthOf(tag, SIZE.label)),
    height: WORD_HEIGHT + TAG_HEIGHT,
    draw: (x, top) =>
      svg("g", {}, drawWord(token, index + 1, x, top), caption(tag, x, top + WORD_HEIGHT + 10, "pos")),
  };
}

/** @param {Word[]} words @param {Tree} tree */
function drawDependencies(words, { nodes, secondary }) {
  /** @param {number} from @param {number} to @param {string} label @param {string} kind */
  const arc = (from, to, label, kind) => ({
    from,
    to,
    label,
    attributes: { class: kind, "data-tokens": `${from} ${to}`, "data-nodes": `${from} ${to}` },
  });
  const arcs = [
    ...nodes.map(({ id, parent, edge }) => arc(parent, id, edge, "branch")),
    ...secondary.map(({ parent, child, label }) => arc(parent, child, label, "branch secondary")),
  ];
  return drawArcs(
    words,
    arcs.filter(({ from }) => from !== ROOT),
    Infinity,
  );
}

/**
 * A phrase stands in the middle of its children. If it has a gap, the middle may be another phrase's place,
 * so it stands over the child nearest to it.
 * @param {number[]} xs @param {number[]} tokens
 */
function standpoint(xs, tokens) {
  const middle = (Math.min(...xs) + Math.max(...xs)) / 2;
  if (Math.max(...tokens) - Math.min(...tokens) < tokens.length) return middle;
  return xs.toSorted((a, b) => Math.abs(a - middle) - Math.abs(b - middle))[0];
}

/** Place each phrase above its children, at a level where its bar is clear. @param {TreeNode[]} nodes @param {number[]} centres */
function placeNodes(nodes, centres) {
  /** @type {Placed[]} */
  const placed = [];
  /** @param {TreeNode} node @returns {Placed} */
  const place = (node) => {
    const children = nodes.filter(({ parent }) => parent === node.id).map(place);
    const xs = children.length ? children.map(({ x }) => x) : [centres[node.id - 1] ?? 0];
    const tokens = children.length ? children.flatMap((child) => child.tokens) : [node.id];
    const x = standpoint(xs, tokens);
    const half = badgeWidth(node.category) / 2 + 2;
    const [left, right] = [Math.min(x - half, ...xs) - 1, Math.max(x + half, ...xs) + 1];
    const least = 1 + Math.max(0, ...children.map(({ level }) => level));
    const level = children.length ? freeLevel(placed, left, right, least) : 0;
    const result = { node, x, left, right, level, tokens, children };
    placed.push(result);
    return result;
  };
  nodes.filter(({ parent }) => parent === ROOT).forEach(place);
  return placed;
}

/** @param {Placed} phrase @param {(node: Placed) => number} yOf */
function drawPhrase(phrase, yOf) {
  const y = yOf(phrase);
  const xs = phrase.children.map(({ x }) => x);
  const legs = phrase.children.map((child) => `M${child.x} ${y}V${yOf(child) - (child.level ? 7 : 0)}`);
  const d = `M${Math.min(...xs)} ${y}H${Math.max(...xs)}${legs.join("")}`;
  return svg(
    "g",
    { class: "branch", "data-tokens": phrase.tokens.join(" ") },
    svg("path", { d, class: "line" }),
    ...phrase.children.map(({ node, x }) => node.edge && caption(node.edge, x, y + 17, "label")),
    badge(phrase.node.category, phrase.x, y, { class: "phrase", "data-nodes": phrase.node.id }),
  );
}

/** @param {Placed} parent @param {Placed} child @param {string} label @param {(node: Placed) => number} yOf */
function drawSecondary(parent, child, label, yOf) {
  const [x, y] = [(parent.x + child.x) / 2, Math.min(yOf(parent), yOf(child)) - LEVEL / 2];
  return svg(
    "g",
    { class: "branch secondary", "data-tokens": child.tokens.join(" ") },
    svg("path", {
      d: `M${parent.x} ${yOf(parent)}Q${parent.x} ${y} ${x} ${y}Q${child.x} ${y} ${child.x} ${yOf(child)}`,
      class: "line",
    }),
    caption(label, x, y + 3, "label"),
  );
}

/** @param {Word[]} words @param {Tree} tree */
function drawPhrases(words, { nodes, secondary }) {
  const cells = setWords(
    words.map(({ width }) => width),
    [],
    Infinity,
  );
  const placed = placeNodes(
    nodes,
    cells.map(({ x }) => x),
  );
  const base = 2 * MARGIN + LEVEL * Math.max(...placed.map(({ level }) => level));
  /** @param {Placed} node */
  const yOf = ({ level }) => base - level * LEVEL;
  const byId = new Map(placed.map((each) => [each.node.id, each]));
  const shapes = [
    ...secondary.map(({ parent, child, label }) => {
      const [from, to] = [byId.get(parent), byId.get(child)];
      return from && to && drawSecondary(from, to, label, yOf);
    }),
    ...placed
      .filter(({ level }) => level)
      .reverse()
      .map((phrase) => drawPhrase(phrase, yOf)),
    ...words.map((word, index) => word.draw(cells[index]?.x ?? 0, base)),
  ];
  const width = Math.max(extent(cells), ...placed.map(({ right }) => right));
  return { shapes, width, height: base + WORD_HEIGHT + TAG_HEIGHT + MARGIN };
}

/** @param {Pick<Sentence, "tokens" | "tree">} sentence @param {number} room @param {number} lineWidth  The height and width that it shrinks to, where it can. */
export function drawTree({ tokens, tree }, room, lineWidth) {
  const draw = tree.nodes.length > tokens.length ? drawPhrases : drawDependencies;
  const { shapes, width, height } = draw(tokens.map(wordOf), tree);
  const across = lineWidth / width < SMALLEST ? 1 : lineWidth / Math.ceil(width);
  return drawing(width, height, "Syntax tree", shapes, Math.max(SMALLEST, Math.min(1, room / height, across)));
}
