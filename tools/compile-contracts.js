// Compiles every .sol file under SOURCE-DIR, and fills OUTPUT-DIR with the ABI and
// creation code of each deployable contract. A compiler warning is a failure.
//
//   node compile-contracts.js SOURCE-DIR OUTPUT-DIR

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import solc from "solc";

const [sourceDir, outputDir] = process.argv.slice(2);
if (!sourceDir || !outputDir) {
  console.error("usage: node compile-contracts.js SOURCE-DIR OUTPUT-DIR");
  process.exit(2);
}

const files = readdirSync(sourceDir, { recursive: true })
  .filter((file) => file.endsWith(".sol"))
  .map((file) => file.replaceAll(path.sep, "/"))
  .sort();

const input = {
  language: "Solidity",
  sources: Object.fromEntries(files.map((file) => [file, { content: readFileSync(path.join(sourceDir, file), "utf8") }])),
  settings: {
    evmVersion: "cancun",
    optimizer: { enabled: true, runs: 200 },
    // Without metadata, comments and line endings do not change the output.
    metadata: { appendCBOR: false },
    outputSelection: Object.fromEntries(files.map((file) => [file, { "*": ["abi", "evm.bytecode.object"] }])),
  },
};

const { resolve } = createRequire(import.meta.url);
const readPackageFile = (file) => ({ contents: readFileSync(resolve(file), "utf8") });
const { errors = [], contracts } = JSON.parse(solc.compile(JSON.stringify(input), { import: readPackageFile }));
if (errors.length > 0) {
  console.error(errors.map((error) => error.formattedMessage).join(""));
  process.exit(1);
}

mkdirSync(outputDir, { recursive: true });
for (const stale of readdirSync(outputDir).filter((file) => /\.(abi|bin)$/.test(file))) {
  rmSync(path.join(outputDir, stale));
}
for (const [name, { abi, evm }] of Object.values(contracts).flatMap(Object.entries)) {
  if (evm.bytecode.object === "") continue; // abstract
  const entries = abi.map((entry) => JSON.stringify(entry)).join(",\n");
  writeFileSync(path.join(outputDir, `${name}.abi`), `[\n${entries}\n]\n`);
  writeFileSync(path.join(outputDir, `${name}.bin`), `${evm.bytecode.object}\n`);
}
