// Serves mcl on standard input and output, one JSON line each way.
// A request is [function, [type, text], ...] and its answer {value} or {error}.
const readline = require("node:readline");
const mcl = require("mcl-wasm");

const functions = {
  ...mcl,
  isValid: (point) => point.isValid(),
  isValidOrder: (point) => point.isValidOrder(),
  mapToG2: (re, im) => {
    const u = new mcl.Fp2();
    u.set_a(re);
    u.set_b(im);
    return u.mapToG2();
  },
  squareRoot: (x) => {
    const [exists, root] = mcl.squareRoot(x);
    return exists && root;
  },
};

function parse([type, text]) {
  const value = new mcl[type]();
  value.setStr(text);
  return value;
}

function answer([name, ...operands]) {
  try {
    const value = functions[name](...operands.map(parse));
    return { value: value.getStr?.() ?? value };
  } catch (error) {
    return { error: error.message };
  }
}

mcl.init(mcl[process.argv[2]]).then(async () => {
  // Tests need points outside the subgroups, so membership is asked for with isValidOrder.
  mcl.verifyOrderG1(false);
  mcl.verifyOrderG2(false);
  if (process.argv[2] === "BLS12_381") mcl.setMapToMode(mcl.IRTF); // RFC 9380
  for await (const line of readline.createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  }
});
