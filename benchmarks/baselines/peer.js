// A matchpoint session by npm's bridge-scorer. It reads boards of [N-S, E-W, score] from standard input.

const { readFileSync } = require("node:fs");
const scorer = require("bridge-scorer");

const { pairs, boards } = JSON.parse(readFileSync(0, "utf8"));

function timed() {
  const session = boards.map((board) => board.map(([ns, ew, score]) => ({ ns, ew, score, contract: { declaror: "N" } })));
  const began = performance.now();
  const totals = new Float64Array(pairs);
  for (const games of session) {
    for (const game of scorer.matchpoints(games)) {
      totals[game.ns] += game.matchpointsNS.value;
      totals[game.ew] += game.matchpointsEW.value;
    }
  }
  return { ms: performance.now() - began, totals: [...totals] };
}

// The first runs only warm up the compiler.
const runs = Array.from({ length: 60 }, timed).slice(30);
console.log(JSON.stringify(runs.sort((a, b) => a.ms - b.ms)[15]));
