// Holds the peer to the V2 vectors in the folder that the argument names, so that it is a fair judge of Souk.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Wallet } from "ethers";
import type { Envelope, Link, Receipt } from "./schemas.js";
import * as wire from "./wire.js";

type Case = { name: string; version?: number; layout?: string; wire: string; upstreamAccepts: boolean };

async function each<T>(file: string, section: string, check: (c: Case & T) => void | Promise<void>) {
  const sections = JSON.parse(readFileSync(`${process.argv[2]}/${file}.json`, "utf8")) as Record<string, (Case & T)[]>;
  const cases = sections[section]?.filter((c) => c.version === 2 || c.layout === "v2") ?? [];
  assert.notEqual(cases.length, 0, `${file} has no ${section}`);
  for (const c of cases) {
    try {
      await check(c);
    } catch (error) {
      console.error(`${file}, ${section}, ${c.name}: ${String(error)}`);
      process.exitCode = 1;
    }
  }
}

const asUpstream = (c: Case, check: () => unknown) => (c.upstreamAccepts ? void check() : assert.throws(check));

await each<{ hash: string }>("envelopes", "hash", (c) => assert.equal(wire.hashEnvelope(JSON.parse(c.wire) as Envelope), c.hash));
await each("envelopes", "validate", (c) => asUpstream(c, () => wire.checkEnvelope(JSON.parse(c.wire))));
await each<Link & { privateKey: string }>("identity", "sign", (c) =>
  assert.equal(wire.signLink(new Wallet(c.privateKey), c.xmtpPublicKey, c.issuedAt).signature, c.signature),
);
await each("identity", "verify", (c) => asUpstream(c, () => wire.checkLink(JSON.parse(c.wire))));
await each<Receipt>("receipts", "hash", (c) => assert.equal(wire.hashReceipt(JSON.parse(c.wire) as Receipt), c.receiptHash));
await each<{ terms: wire.Terms; digest: string }>("digests", "settlement", (c) => assert.equal(wire.settlementDigest(c.terms), c.digest));
await each<wire.Settlement & { posterKey: string; posterSignature: string }>("digests", "acceptance", async (c) =>
  assert.equal(await wire.signSettlement(new Wallet(c.posterKey), c), c.posterSignature),
);
await each<wire.Settlement & { signature: string; expectedSigner: string }>("digests", "acceptanceVerify", (c) =>
  asUpstream(c, () => wire.checkSettlement(c, c.signature, c.expectedSigner)),
);
