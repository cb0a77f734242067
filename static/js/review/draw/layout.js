/** Where words stand, and how high arcs and phrases rise. Geometry alone. */

/** @typedef {{ x: number, width: number, line: number }} Cell  `x` is the centre. */
/** @typedef {{ left: number, right: number, level: number }} Span */

export const MARGIN = 10;
const GAP = 6;

/**
 * Set words in lines.
 * @param {number[]} widths
 * @param {number[]} distances  The least distance from each centre to the one before, which a label needs.
 * @param {number} lineWidth
 */
export function setWords(widths, distances, lineWidth) {
  /** @type {Cell[]} */
  const cells = [];
  for (const [index, width] of widths.entries()) {
    const last = cells.at(-1);
    const x = last ? last.x + Math.max((last.width + width) / 2 + GAP, distances[index] ?? 0) : Infinity;
    if (last && x + width / 2 + MARGIN <= lineWidth) cells.push({ x, width, line: last.line });
    else cells.push({ x: MARGIN + width / 2, width, line: last ? last.line + 1 : 0 });
  }
  return cells;
}

/** @param {Cell[]} cells */
export const extent = (cells) => Math.max(...cells.map(({ x, width }) => x + width / 2)) + MARGIN;

/** The lowest level, from `least` up, at which a span overlaps none. @param {Span[]} placed @param {number} left @param {number} right @param {number} least */
export function freeLevel(placed, left, right, least) {
  const taken = new Set(
    placed.filter((span) => span.left < right && left < span.right).map((span) => span.level),
  );
  let level = least;
  while (taken.has(level)) level += 1;
  return level;
}

/** Raise each span above the shorter ones that it covers. @param {Span[]} spans */
export function stack(spans) {
  /** @type {Span[]} */
  const placed = [];
  for (const span of [...spans].sort((a, b) => a.right - a.left - (b.right - b.left))) {
    const inside = placed.filter(({ left, right }) => span.left <= left && right <= span.right);
    span.level = freeLevel(
      placed,
      span.left,
      span.right,
      1 + Math.max(0, ...inside.map(({ level }) => level)),
    );
    placed.push(span);
  }
}
