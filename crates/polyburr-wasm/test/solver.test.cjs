// `.ci/wasm` runs this, and names the built module in POLYBURR_WASM.
const assert = require("node:assert/strict");
const { test } = require("node:test");

const polyburr = require(process.env.POLYBURR_WASM);
const count = (...args) => JSON.parse(polyburr.count(...args));
const solve = (...args) => JSON.parse(polyburr.solve(...args));

test("Soma has its known counts", () => {
  assert.deepEqual(count("soma"), {
    complete: true,
    assemblies: { fixed: 11520, up_to_rotation: 480, up_to_mirror: 240 },
  });
});

test("Bill's Baffling Burr comes apart, at level 5", () => {
  const { status, solutions } = solve("bills-baffling-burr");
  const separations = solutions[0].moves.flatMap((move, at) => (move.separates ? [at + 1] : []));
  assert.deepEqual([status, Number.parseInt(solutions[0].level, 10)], ["solved", 5]);
  assert.deepEqual([separations[0], separations.length], [5, 5]);
});

test("a time limit ends a count that would never end", () => {
  const endless = 'target = "12x12x12"\npiece = [{ shape = "xx\\nx.", count = 576 }]';
  assert.equal(count(endless, 0.5).complete, false);
});

test("bad input is an error that says what is wrong", () => {
  assert.throws(() => count('target = "2x2x2"\n[[piece]]\nshap = "x"'), /line 3: .*shap/);
});
