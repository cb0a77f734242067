/**
 * The API's answers about rules. `/api/schema/` describes them.
 *
 * @typedef {{ seen: number, total: number, last: number, more: boolean }} Sample
 * @typedef {{ gold: Sample, others: Sample }} Survey
 * @typedef {{ sentence: number, page: string, forms: string[], fact: string, tokens: number[], gold: string[],
 *   change: string }} Finding
 * @typedef {{ count: number, first: Finding[] }} Findings
 * @typedef {Survey & Record<"right" | "wrong" | "unjudged" | "outranked", Findings>} Matches
 * @typedef {{ precision: number, recall: number, f1: number, right: number, found: number }} Counts
 * @typedef {{ overall: Counts, by_type: Record<string, Counts> }} Score
 * @typedef {Survey & Record<"before" | "after", Score> & Record<"better" | "worse" | "unjudged", Findings>} Changes
 * @typedef {Changes & { suppresses: boolean, rules: string[], draft: object }} Proposal
 * @typedef {{ index: number, name: string, support: number | null, precision: number | null, example: string }} Summary
 * @typedef {{ kind: string, count: number, first: Summary[] }} Fold
 * @typedef {{ rule_count: number, edited: number, adopted: number, rule_line: number | null, fold: Fold | null }} Checked
 */

export {};
