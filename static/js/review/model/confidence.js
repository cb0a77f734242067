/** How sure a machine is of what it suggests. */

/** Confidences are calibrated, so of the suggestions below this more than one in five is wrong. */
const SURE = 0.8;

/** @param {number | undefined} confidence */
export const isDoubtful = (confidence) => confidence !== undefined && confidence < SURE;

/** Rounded down, so that nothing short of certain reads 100%. @param {number} share */
export const percent = (share) => `${Math.floor(share * 100 + 1e-6)}%`;
