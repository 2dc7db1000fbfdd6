// What a program outside Souk knows: the devnet's devnet.json, and AZZLE's own ABI.
import "../loopback.mjs";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const readJSON = (path) => JSON.parse(readFileSync(path, "utf8"));

export const vectors = (name) => readJSON(new URL(`../../testdata/vectors/azzle/${name}`, import.meta.url));
export const devnet = readJSON(join(process.env.SOUK_DEVNET, "devnet.json"));
export const abi = vectors("abi-v2.json");
export const tokenABI = [...abi.ERC20, "function mint(address to, uint256 amount)"];

export const mnemonic = "test ".repeat(11) + "junk";
export const accountNames = ["owner", "poster", "worker", "verifier", "verifier2", "stranger", "poster2", "worker2", "burn", "reserve"];
