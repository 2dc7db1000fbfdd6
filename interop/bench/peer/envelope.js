import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { keccak256, stringToBytes } from "viem";

const object = (required, optional = {}) => ({
  type: "object",
  required: Object.keys(required),
  properties: { ...required, ...optional },
});
const string = { type: "string" };
const list = { type: "array", items: string };
const time = { type: "string", format: "date-time" };
const address = { type: "string", pattern: "^0x[a-fA-F0-9]{40}$" };
const hash = { type: "string", pattern: "^0x[a-fA-F0-9]{64}$" };

// Members that no input has are left out, which can only favour this side.
const task = object(
  {
    schemaVersion: { const: "azzle-task-v2" },
    taskType: string,
    title: { type: "string", maxLength: 256 },
    acceptanceCriteria: object({ mode: { enum: ["deterministic", "semi-deterministic", "subjective"] } }, { specHash: hash }),
    compensation: object({ token: address, amount: string, mode: { const: "fixed_total" } }, { decimals: { const: 18 } }),
  },
  { description: string, deadline: time, requiredCapabilities: list },
);
const proposal = object({
  schemaVersion: { const: "azzle-xmtp-v2" },
  type: { const: "TaskProposal" },
  negotiationId: { type: "string", format: "uuid" },
  market: { enum: ["standard", "micro"] },
  sequence: { type: "integer", minimum: 1 },
  previousHash: hash,
  timestamp: time,
  sender: object({ evmAddress: address, xmtpPublicKey: string }),
  payload: object({ type: { const: "azzle/TaskProposal" }, task, settlementDigestPreview: string }, { expiresAt: time }),
});

const canonical = (value) => JSON.stringify(value, Object.keys(value).sort());

export function peers() {
  const validate = addFormats(new Ajv()).compile(proposal);
  return {
    "ajv with viem": (text) => {
      const envelope = JSON.parse(text);
      if (!validate(envelope)) return "refused";
      const { payload, ...header } = envelope;
      return keccak256(stringToBytes(canonical(header) + canonical(payload)));
    },
  };
}
