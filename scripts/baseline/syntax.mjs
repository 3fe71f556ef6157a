// Syntax that is too new, regular expressions included. It is whatever esbuild would have to rewrite for the baseline.

import { transform } from "esbuild";
import { OLDEST } from "./baseline.mjs";

const BASELINE = [
  `ios${OLDEST.safari_ios}`,
  `safari${OLDEST.safari}`,
  `chrome${OLDEST.chrome}`,
  `firefox${OLDEST.firefox}`,
];
// MDN's data has these in the baseline. esbuild doubts them for rare corners, such as the newest scripts of Unicode.
const supported = { "optional-chain": true, "regexp-unicode-property-escapes": true };

/** @param {string} text @param {boolean} ancient whether it has to be ES5 @returns {Promise<string[]>} */
export async function syntaxFaults(text, ancient) {
  /** @param {import("esbuild").TransformOptions} options */
  const lines = async (options) => (await transform(text, options)).code.split("\n");
  try {
    const [written, rewritten] = await Promise.all([
      lines({}),
      lines(ancient ? { target: "es5" } : { target: BASELINE, supported }),
    ]);
    return written.filter((line) => !rewritten.includes(line)).map((line) => line.trim());
  } catch (error) {
    const { errors } = /** @type {import("esbuild").TransformFailure} */ (error);
    return errors.map(({ location }) => location?.lineText.trim() ?? String(error));
  }
}
