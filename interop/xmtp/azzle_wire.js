// AZZLE's V2 messages, as its TypeScript SDK writes and checks them. Nothing here is shared with Souk.

import assert from "node:assert/strict";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { AbiCoder, getBytes, id, keccak256, solidityPackedKeccak256, verifyMessage } from "ethers";

const ajv = addFormats(new Ajv({ strict: false }));

const string = { type: "string" };
const strings = { type: "array", items: string };
const like = (pattern) => ({ ...string, pattern });
const addr = like("^0x[a-fA-F0-9]{40}$");
const h32 = like("^0x[a-fA-F0-9]{64}$");
const ref = like("^v2:(standard|micro):[1-9][0-9]*$");
const time = { ...string, format: "date-time" };
const uri = { ...string, format: "uri" };
const open = (required, optional) => ({ type: "object", required: Object.keys(required), properties: { ...required, ...optional } });
const closed = (required, optional) => ({ ...open(required, { type: string, ...optional }), additionalProperties: false });

const task = open(
  {
    schemaVersion: { const: "azzle-task-v2" },
    taskType: string,
    title: { ...string, maxLength: 256 },
    acceptanceCriteria: open({ mode: { enum: ["deterministic", "semi-deterministic", "subjective"] } }, { specHash: h32, rubricUri: uri }),
    compensation: open({ token: addr, amount: string, mode: { const: "fixed_total" } }, { decimals: { const: 18 } }),
  },
  { description: string, deadline: time, requiredCapabilities: strings, metadata: { type: "object" } },
);

const payloads = {
  TaskProposal: open({ task, settlementDigestPreview: string }, { expiresAt: time }),
  TaskCounterOffer: open({ task, settlementDigestPreview: h32 }, { rationale: { ...string, maxLength: 4000 }, expiresAt: time }),
  TaskAcceptance: open({ taskId: ref, settlementDigest: h32, posterSignature: string, workerSignature: string }, { task, acceptedAt: time }),
  DeliveryNotice: closed({ taskId: ref, receiptHash: string }, { receiptUri: uri, artifactUris: strings }),
  AcceptDelivery: closed({ taskId: ref }, { receiptHash: string, acceptedAt: time }),
  PaymentRequest: closed({ taskId: ref, releaseType: { enum: ["full", "partial"] } }, { amount: like("^[1-9][0-9]*$") }),
  CapabilityProof: open({ capabilityId: string, evidence: { type: "object" } }, { signature: string }),
};

const envelope = open(
  {
    schemaVersion: { const: "azzle-xmtp-v2" },
    type: { enum: Object.keys(payloads) },
    negotiationId: { ...string, format: "uuid" },
    market: { enum: ["standard", "micro"] },
    sequence: { type: "integer", minimum: 1 },
    previousHash: h32,
    timestamp: time,
    sender: open({ evmAddress: addr, xmtpPublicKey: string }),
    payload: { type: "object" },
  },
  { taskId: ref },
);

export const linkType = "azzle/identity-link/v2";
const link = open({ type: { const: linkType }, xmtpPublicKey: string, evmAddress: addr, issuedAt: time, signature: string });

const artifact = open({ type: { enum: ["file", "git_commit", "test_result", "deterministic_output", "log"] }, hash: h32 }, { uri: string });
const receipt = open({
  schemaVersion: { const: "azzle-receipt-v2" },
  taskId: string,
  worker: addr,
  completedAt: time,
  artifacts: { type: "array", items: artifact },
  receiptHash: string,
});

const validate = (schema, value) => assert(ajv.validate(schema, value), `${ajv.errorsText()} in ${JSON.stringify(value)}`);

export const sameAddress = (a, b) => assert.equal(a.toLowerCase(), b.toLowerCase());

// The list of keys filters every depth, which is why these hashes cover so little.
const canonical = (object) => JSON.stringify(object, Object.keys(object).sort());
export const envelopeHash = ({ payload, ...header }) => id(canonical(header) + canonical(payload));
const receiptHash = (receipt) => id(canonical(Object.fromEntries(Object.entries(receipt).filter(([key]) => key !== "receiptHash"))));

export function checkEnvelope(e, market) {
  validate(envelope, e);
  validate(payloads[e.type], e.payload);
  assert.equal(e.payload.type, `azzle/${e.type}`);
  assert.equal(e.market, market);
  assert.equal(e.taskId, e.payload.taskId);
  assert(!e.taskId || e.taskId.startsWith(`v2:${market}:`));
}

const linkDigest = (l) => getBytes(solidityPackedKeccak256(["string", "address", "string"], [l.xmtpPublicKey, l.evmAddress, l.issuedAt]));

export async function newLink(wallet, sender) {
  const l = { type: linkType, ...sender, issuedAt: new Date().toISOString() };
  return { ...l, signature: await wallet.signMessage(linkDigest(l)) };
}

export function checkLink(l) {
  validate(link, l);
  sameAddress(verifyMessage(linkDigest(l), l.signature), l.evmAddress);
}

export const settlementDigest = ({ chainId, registry, poster, worker }, { compensation, acceptanceCriteria }) =>
  keccak256(
    AbiCoder.defaultAbiCoder().encode(
      ["bytes32", "uint256", "address", "address", "address", "uint256", "bytes32"],
      [id("azzle-task-settlement-v3-azl"), chainId, registry, poster, worker, compensation.amount, acceptanceCriteria.specHash],
    ),
  );

// acceptance returns the domain, types and value that both parties sign.
export const acceptance = ({ chainId, poster, worker }, digest) => [
  { name: "AZZLE Settlement v2", version: "2", chainId },
  {
    Settlement: [
      { name: "settlementDigest", type: "bytes32" },
      { name: "poster", type: "address" },
      { name: "worker", type: "address" },
      { name: "chainId", type: "uint256" },
    ],
  },
  { settlementDigest: digest, poster, worker, chainId },
];

const dataUri = (mimeType, text) => `data:${mimeType};base64,${Buffer.from(text).toString("base64")}`;
const fromDataUri = (text) => Buffer.from(text.match(/^data:[^,]*;base64,(.*)$/)[1], "base64").toString();

export function newDelivery(taskId, worker, output) {
  const artifacts = [{ type: "deterministic_output", hash: id(output), uri: dataUri("text/plain", output), mimeType: "text/plain" }];
  const r = { schemaVersion: "azzle-receipt-v2", taskId, worker, completedAt: new Date().toISOString(), artifacts };
  r.receiptHash = receiptHash(r);
  return { taskId, receiptHash: r.receiptHash, receiptUri: dataUri("application/json", JSON.stringify(r)) };
}

// openDelivery returns the work in a delivery notice.
export function openDelivery(notice, worker) {
  const r = JSON.parse(fromDataUri(notice.receiptUri));
  validate(receipt, r);
  assert.deepEqual([r.taskId, r.receiptHash, notice.receiptHash], [notice.taskId, receiptHash(r), receiptHash(r)]);
  sameAddress(r.worker, worker);
  const work = r.artifacts.find((a) => a.type === "deterministic_output");
  const output = fromDataUri(work.uri);
  assert.equal(work.hash.toLowerCase(), id(output));
  return output;
}
