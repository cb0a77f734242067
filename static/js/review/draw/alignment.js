/**
 * Two sub-trees, one above the other and each in the order of its words. Lines join the aligned nodes.
 *
 *          ╭nsubj╮ ╭─obj─╮
 *         Ann   plays   tapes
 *          0.1    0      0.2      + 1
 *          Bo   plays   records  today
 *          ╰nsubj╯ ╰─obj─╯
 */

import { SIZE, caption, drawing, figure, svg, widthOf } from "./elements.js";
import { extent, setWords, stack } from "./layout.js";

/** @import { Edit, SubtreeNode, Vote } from "../types.js" */
/** @typedef {SubtreeNode & { form: string, note: string, voting: boolean, x: number }} Placed */

const FORM_SIZE = 13;
const NODE_HEIGHT = 30;
const LEVEL = 14;
const BETWEEN = 34;

/** @param {SubtreeNode[]} nodes @param {string[] | undefined} forms @param {number | null} voting @returns {Placed[]} */
const rowOf = (nodes, forms, voting) =>
  nodes
    .toSorted((a, b) => a.token - b.token)
    .map((node) => ({
      ...node,
      form: node.token ? (forms?.[node.token - 1] ?? node.lemma) : "root",
      note: [node.tag, node.role].filter(Boolean).join(" · "),
      voting: node.token === voting,
      x: 0,
    }));

/** Aligned nodes share a column where their order allows it. @param {Placed[]} upper @param {Placed[]} lower @param {Edit[]} edits */
function columnsOf(upper, lower, edits) {
  const pairs = edits.filter(({ node, partner }) => node !== null && partner !== null);
  const [above, below] = [[...upper], [...lower]];
  const columns = [];
  while (above.length || below.length) {
    if (!below.length || (above.length && !pairs.some(({ node }) => node === above[0].token)))
      columns.push(above.splice(0, 1));
    else if (!pairs.some(({ partner }) => partner === below[0].token)) columns.push(below.splice(0, 1));
    else columns.push([...above.splice(0, 1), ...below.splice(0, 1)]);
  }
  return columns;
}

/** @param {Placed} node */
const nodeWidth = ({ form, note }) =>
  Math.max(widthOf(form, FORM_SIZE) * 1.1, widthOf(note, SIZE.label)) + 10;

/** @param {Placed[]} row */
function branchesOf(row) {
  const branches = row.flatMap(({ parent, relation, x }) => {
    const head = row.find(({ token }) => token === parent);
    if (!head) return [];
    return { relation, from: head.x, to: x, left: Math.min(head.x, x), right: Math.max(head.x, x), level: 0 };
  });
  stack(branches);
  return { branches, height: LEVEL * Math.max(0, ...branches.map(({ level }) => level)) + 8 };
}

/** @param {ReturnType<typeof branchesOf>} row @param {number} base @param {1 | -1} away  Down or up. */
const drawBranches = ({ branches }, base, away) =>
  branches.map(({ relation, from, to, level }) => {
    const y = base + away * level * LEVEL;
    const start = from + (Math.sign(to - from) * 8) / level;
    return svg(
      "g",
      { class: "branch" },
      svg("path", { d: `M${start} ${base}V${y}H${to}V${base}`, class: "line" }),
      svg("path", { d: `M${to} ${base}l-3 ${away * 6}h6z`, class: "tip" }),
      caption(relation, (start + to) / 2, y + 3, "label"),
    );
  });

/** @param {Placed} node @param {number} y @param {boolean} own  Whether it is a word of the page's sentence. */
function drawNode(node, y, own) {
  const [x, width] = [node.x, nodeWidth(node)];
  const kind = `node ${node.voting ? "voting" : ""} ${node.predicate ? "predicate" : ""}`;
  return svg(
    "g",
    { class: kind, "data-tokens": own && node.token > 0 && node.token },
    svg("rect", { x: x - width / 2, y, width, height: NODE_HEIGHT, rx: 4, class: "box" }),
    caption(node.form, x, y + 13, "form", FORM_SIZE),
    caption(node.note, x, y + 26, "pos"),
  );
}

/** @param {Edit} edit @param {Placed[]} upper @param {Placed[]} lower @param {number} top */
function drawEdit({ node, partner, cost }, upper, lower, top) {
  const from = upper.find(({ token }) => token === node);
  const to = lower.find(({ token }) => token === partner);
  const attributes = { class: `edit ${cost ? "" : "free"}` };
  if (from && to) {
    // A cost stands near the upper end of its line, where lines that cross are still apart.
    const [x, y] = from.x === to.x ? [from.x, top + BETWEEN / 2] : [from.x, top + 8];
    const line = svg("path", { d: `M${from.x} ${top}V${top + 12}L${to.x} ${top + BETWEEN}`, class: "line" });
    return svg("g", attributes, line, caption(figure(cost), x, y + 4, "label"));
  }
  const [text, y] = from ? ["delete", top + 12] : ["insert", top + BETWEEN - 4];
  return svg("g", attributes, caption(`${text} ${figure(cost)}`, (from ?? to)?.x ?? 0, y, "label"));
}

/** @param {SubtreeNode[]} subtree @param {string[]} forms @param {number} token @param {Vote} vote */
export function drawAlignment(subtree, forms, token, vote) {
  const [upper, lower] = [
    rowOf(subtree, forms, token),
    rowOf(vote.subtree, vote.sentence?.forms, vote.token),
  ];
  const columns = columnsOf(upper, lower, vote.edits);
  const least = widthOf("delete 0.00", SIZE.label) - 8;
  const room = Math.max(...[...upper, ...lower].map(({ relation }) => widthOf(relation, SIZE.label))) + 20;
  const cells = setWords(
    columns.map((column) => Math.max(least, ...column.map(nodeWidth))),
    columns.map(() => room),
    Infinity,
  );
  columns.forEach((column, index) => column.forEach((node) => (node.x = cells[index].x)));
  const [above, below] = [branchesOf(upper), branchesOf(lower)];
  const [gap, second] = [above.height + NODE_HEIGHT, above.height + NODE_HEIGHT + BETWEEN];
  const label = `This sentence’s sub-tree, aligned with the neighbour’s at distance ${figure(vote.distance)}`;
  return drawing(extent(cells), second + NODE_HEIGHT + below.height, label, [
    ...drawBranches(above, above.height, -1),
    ...drawBranches(below, second + NODE_HEIGHT, 1),
    ...upper.map((node) => drawNode(node, above.height, true)),
    ...lower.map((node) => drawNode(node, second, false)),
    ...vote.edits.map((edit) => drawEdit(edit, upper, lower, gap)),
  ]);
}
