// Writes snarkjs's three files for product.circom, in the folder that circom compiled it into.
// The ceremony has one party and is fit only for a test.
const { writeFileSync } = require("node:fs");
const { curves, groth16, powersOfTau, zKey } = require("snarkjs");

async function main() {
  const curve = await curves.getCurveFromName("bn128");
  await powersOfTau.newAccumulator(curve, 3, "new.ptau");
  await powersOfTau.contribute("new.ptau", "mixed.ptau", "test", "first phase");
  await powersOfTau.preparePhase2("mixed.ptau", "ready.ptau");
  await zKey.newZKey("product.r1cs", "ready.ptau", "new.zkey");
  await zKey.contribute("new.zkey", "ready.zkey", "test", "second phase");

  const witness = { a: 3, b: 11 };
  const made = await groth16.fullProve(witness, "product_js/product.wasm", "ready.zkey");
  const files = {
    "verification_key.json": await zKey.exportVerificationKey("ready.zkey"),
    "public.json": made.publicSignals,
    "proof.json": made.proof,
  };
  for (const [name, value] of Object.entries(files)) {
    writeFileSync(name, JSON.stringify(value, null, 1));
  }
  await curve.terminate();
}

main();
