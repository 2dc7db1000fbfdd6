// The shapes that AZZLE's V2 SDK accepts. Objects are open unless they are marked closed.

import { Ajv, type SchemaObject } from "ajv";
import formats from "ajv-formats";

export type Task = {
  schemaVersion: "azzle-task-v2";
  taskType: string;
  title: string;
  description?: string;
  acceptanceCriteria: { mode: string; specHash?: string };
  compensation: { token: string; amount: string; mode: "fixed_total"; decimals?: 18 };
  deadline?: string;
};

type Offer = { taskId?: string; task: Task; settlementDigestPreview: string; rationale?: string };

// The payloads that this peer sends or reads, without their "type".
export type Payloads = {
  TaskProposal: Offer;
  TaskCounterOffer: Offer;
  TaskAcceptance: { taskId: string; settlementDigest: string; posterSignature: string; workerSignature: string; acceptedAt?: string };
  DeliveryNotice: { taskId: string; receiptHash: string; receiptUri?: string };
  AcceptDelivery: { taskId: string; receiptHash?: string; acceptedAt?: string };
  PaymentRequest: { taskId: string; releaseType: "full" | "partial"; amount?: string };
};

export type Envelope<T extends keyof Payloads = keyof Payloads> = {
  schemaVersion: "azzle-xmtp-v2";
  type: T;
  negotiationId: string;
  taskId?: string;
  market: string;
  sequence: number;
  previousHash: string;
  timestamp: string;
  sender: { evmAddress: string; xmtpPublicKey: string };
  payload: Payloads[T] & { type: string };
};

export type Link = { xmtpPublicKey: string; evmAddress: string; issuedAt: string; type: string; signature: string };

export type Receipt = {
  schemaVersion: "azzle-receipt-v2";
  taskId: string;
  worker: string;
  completedAt: string;
  artifacts: { type: string; hash: string; uri?: string }[];
  receiptHash: string;
};

export const linkType = "azzle/identity-link/v2";

type Fields = Record<string, SchemaObject>;

const object = (required: Fields, optional: Fields = {}) => ({
  type: "object",
  required: Object.keys(required),
  properties: { ...required, ...optional },
});
const closed = (schema: SchemaObject) => ({ ...schema, additionalProperties: false });
const list = (items: SchemaObject) => ({ type: "array", items });
const oneOf = (...values: string[]) => ({ enum: values });
const matching = (pattern: string) => ({ type: "string", pattern });
const upTo = (maxLength: number) => ({ type: "string", maxLength });
const each = (schema: SchemaObject, ...names: string[]): Fields => Object.fromEntries(names.map((name) => [name, schema]));

const text = { type: "string" };
const integer = { type: "integer" };
const time = { type: "string", format: "date-time" };
const uri = { type: "string", format: "uri" };
const address = matching("^0x[a-fA-F0-9]{40}$");
const hash = matching("^0x[a-fA-F0-9]{64}$");
const taskId = matching("^v2:(standard|micro):[1-9][0-9]*$");

const task = object(
  {
    schemaVersion: oneOf("azzle-task-v2"),
    taskType: text,
    title: upTo(256),
    acceptanceCriteria: object(
      { mode: oneOf("deterministic", "semi-deterministic", "subjective") },
      { specHash: hash, testCommand: text, rubricUri: uri },
    ),
    compensation: object({ token: address, amount: text, mode: oneOf("fixed_total") }, { decimals: { const: 18 } }),
  },
  {
    description: text,
    deadline: time,
    requiredCapabilities: list(text),
    metadata: object({}),
    requirements: object({}, {
      ...each(list(text), "tools", "chains", "inputFormats", "outputFormats", "compliance", "dependencies"),
      responseTimeHours: { type: "number", minimum: 0 },
      privacy: oneOf("public", "confidential", "restricted"),
    }),
    project: object({}, each(text, "id", "costCenter", "purchaseOrder", "template")),
  },
);

const link = object({ type: oneOf(linkType), xmtpPublicKey: text, evmAddress: address, issuedAt: time, signature: text });

const payload = (name: string, required: Fields, optional?: Fields) => object({ type: oneOf(`azzle/${name}`), ...required }, optional);

const payloads: Fields = {
  TaskProposal: payload("TaskProposal", { task, settlementDigestPreview: text }, { taskId, expiresAt: time }),
  TaskCounterOffer: payload("TaskCounterOffer", { task, settlementDigestPreview: hash }, { taskId, rationale: upTo(4000), expiresAt: time }),
  TaskAcceptance: payload("TaskAcceptance", { taskId, settlementDigest: hash, posterSignature: text, workerSignature: text }, { task, acceptedAt: time }),
  RevisionRequest: payload("RevisionRequest", { taskId, requestedChanges: upTo(8000) }, { specHash: hash, deadlineExtension: { ...integer, minimum: 0 } }),
  DeliveryNotice: closed(payload("DeliveryNotice", { taskId, receiptHash: text }, { receiptUri: uri, artifactUris: list(text) })),
  AcceptDelivery: closed(payload("AcceptDelivery", { taskId }, { receiptHash: text, acceptedAt: time })),
  PaymentRequest: {
    oneOf: [
      closed(payload("PaymentRequest", { taskId, releaseType: oneOf("full") })),
      closed(payload("PaymentRequest", { taskId, releaseType: oneOf("partial"), amount: matching("^[1-9][0-9]*$") })),
    ],
  },
  CapabilityProof: payload(
    "CapabilityProof",
    { capabilityId: text, evidence: object({}, { priorReceiptHashes: list(text), sampleOutputUri: text, benchmarkHash: text }) },
    { signature: text },
  ),
  DisputeEvidence: payload(
    "DisputeEvidence",
    { taskId, disputeId: text, claim: oneOf("non_delivery", "quality", "scope", "payment", "other"), evidenceHashes: list(text) },
    each(text, "receiptHash", "counterReceiptHash"),
  ),
  SupervisorVeto: payload("SupervisorVeto", { taskId, supervisor: address, reason: upTo(4000) }, { vetoedAt: time }),
  IdentityLink: link,
};

const envelope = {
  ...object(
    {
      schemaVersion: oneOf("azzle-xmtp-v2"),
      type: oneOf(...Object.keys(payloads)),
      negotiationId: { type: "string", format: "uuid" },
      market: oneOf("standard", "micro"),
      sequence: { ...integer, minimum: 1 },
      previousHash: hash,
      timestamp: time,
      sender: object({ evmAddress: address, xmtpPublicKey: text }),
      payload: object({}),
    },
    { taskId },
  ),
  allOf: Object.entries(payloads).map(([name, schema]) => ({ if: object({ type: oneOf(name) }), then: object({ payload: schema }) })),
};

const receipt = object(
  {
    schemaVersion: oneOf("azzle-receipt-v2"),
    taskId: text,
    worker: address,
    completedAt: time,
    artifacts: list(object({ type: oneOf("file", "git_commit", "test_result", "deterministic_output", "log"), hash }, { uri: text, mimeType: text })),
    receiptHash: text,
  },
  {
    gitProvenance: object({}, each(text, "repository", "commit", "diffHash")),
    deterministicOutput: object({}, each(text, "inputHash", "outputHash", "verifierCommand")),
    testResults: object({}, { passed: integer, failed: integer, reportHash: text }),
    availability: object({ retrievalUri: uri, verifiedAt: time }, { contentAddressed: { type: "boolean" } }),
    previousReceiptHash: text,
  },
);

const ajv = new Ajv();
formats.default(ajv);

function checker<T>(dataVar: string, schema: SchemaObject) {
  const valid = ajv.compile<T>(schema);
  return (value: unknown): T => {
    if (!valid(value)) {
      throw new Error(ajv.errorsText(valid.errors, { dataVar }));
    }
    return value;
  };
}

export const asLink = checker<Link>("link", link);
export const asEnvelope = checker<Envelope>("envelope", envelope);
export const asReceipt = checker<Receipt>("receipt", receipt);
