// What AZZLE's V2 SDK hashes and signs.

import assert from "node:assert/strict";
import { AbiCoder, getBytes, id, keccak256, solidityPackedKeccak256, verifyMessage, verifyTypedData, type Wallet } from "ethers";
import { asEnvelope, asLink, linkType, type Envelope, type Link, type Receipt } from "./schemas.js";

// The key list filters nested objects too, so most of their content never reaches a hash.
const canonical = (value: object) => JSON.stringify(value, Object.keys(value).sort());

export const hashEnvelope = ({ payload, ...header }: Envelope) => id(canonical(header) + canonical(payload));

export const hashReceipt = (receipt: Partial<Receipt>) =>
  id(canonical(Object.fromEntries(Object.entries(receipt).filter(([key]) => key !== "receiptHash"))));

export function checkEnvelope(value: unknown): Envelope {
  const envelope = asEnvelope(value);
  assert.equal(envelope.payload.taskId, envelope.taskId, "the header and the payload name different tasks");
  assert(envelope.taskId?.startsWith(`v2:${envelope.market}:`) ?? true, "the task is in another market");
  return envelope;
}

const linkDigest = (key: string, address: string, issuedAt: string) =>
  getBytes(solidityPackedKeccak256(["string", "address", "string"], [key, address, issuedAt]));

export function signLink(wallet: Wallet, xmtpPublicKey: string, issuedAt: string): Link {
  const evmAddress = wallet.address.toLowerCase();
  const signature = wallet.signMessageSync(linkDigest(xmtpPublicKey, evmAddress, issuedAt));
  return { xmtpPublicKey, evmAddress, issuedAt, type: linkType, signature };
}

export const sameHex = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

export function checkLink(value: unknown): Link {
  const link = asLink(value);
  const signer = verifyMessage(linkDigest(link.xmtpPublicKey, link.evmAddress, link.issuedAt), link.signature);
  assert(sameHex(signer, link.evmAddress), "another account signed the link");
  return link;
}

export type Terms = { chainId: string; registryAddress: string; poster: string; worker: string; totalAmount: string; acceptanceCriteriaHash: string };

export const settlementDigest = (t: Terms) =>
  keccak256(
    AbiCoder.defaultAbiCoder().encode(
      ["bytes32", "uint256", "address", "address", "address", "uint256", "bytes32"],
      [id("azzle-task-settlement-v3-azl"), t.chainId, t.registryAddress, t.poster, t.worker, t.totalAmount, t.acceptanceCriteriaHash],
    ),
  );

export type Settlement = { settlementDigest: string; poster: string; worker: string; chainId: string };

const domain = ({ chainId }: Settlement) => ({ name: "AZZLE Settlement v2", version: "2", chainId });
const types = {
  Settlement: [
    { name: "settlementDigest", type: "bytes32" },
    { name: "poster", type: "address" },
    { name: "worker", type: "address" },
    { name: "chainId", type: "uint256" },
  ],
};

export const signSettlement = (wallet: Wallet, settlement: Settlement) => wallet.signTypedData(domain(settlement), types, settlement);

export function checkSettlement(settlement: Settlement, signature: string, signer: string) {
  assert(sameHex(verifyTypedData(domain(settlement), types, settlement, signature), signer), `${signer} did not sign the terms`);
}
