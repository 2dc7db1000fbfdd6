// An AZZLE V2 agent that shares no code with Souk and behaves as one built on upstream's SDK:
// one role, one counterparty and one price. It prints "ready" once it listens, does one deal and exits.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { id, JsonRpcProvider, keccak256, sha256, Wallet } from "ethers";
import { contracts, mined, State, type Manifest } from "./chain.js";
import { asReceipt, type Receipt, type Task } from "./schemas.js";
import { Negotiation, Transport, until, type Connection } from "./transport.js";
import { checkSettlement, hashReceipt, sameHex, settlementDigest, signSettlement, type Settlement } from "./wire.js";

type Config = Connection & {
  role: "poster" | "worker";
  keyFile: string;
  rpc: string;
  manifest: string;
  price: string; // in AZL wei
  scope: string; // the poster's; the work is to put it in upper case
  postFirst: boolean; // the poster's proposal names a posted task, as upstream's reference worker expects
};

const config = JSON.parse(process.argv[2] ?? "") as Config;
for (const url of [config.rpc, config.xmtp]) {
  assert.equal(new URL(url).hostname, "127.0.0.1", "only loopback may be reached");
}
const manifest = JSON.parse(readFileSync(config.manifest, "utf8")) as Manifest;
const provider = new JsonRpcProvider(config.rpc, BigInt(manifest.chainId), { staticNetwork: true, cacheTimeout: -1, batchMaxCount: 1 });
const wallet = new Wallet(readFileSync(config.keyFile, "utf8").trim(), provider);
const { registry, gateway, azl, usdc } = contracts(manifest, wallet);
const [poster, worker] = config.role === "poster" ? [wallet.address, config.peer] : [config.peer, wallet.address];
const transport = await Transport.open(wallet, manifest.market, config);

const now = () => new Date().toISOString();
const inSeconds = (seconds: number) => Math.floor(Date.now() / 1000) + seconds;
const reference = (task: bigint) => `v2:${manifest.market}:${task}`;
const reaches = (task: bigint, state: bigint) => until(async () => (await registry.tasks(task)).state === state);
const dataUri = (type: string, text: string) => `data:${type};base64,${Buffer.from(text).toString("base64")}`;

async function readDataUri(uri = "") {
  assert(uri.startsWith("data:"), `${uri} is not inline`);
  return Buffer.from(await (await fetch(uri)).arrayBuffer());
}

function settle(task: Task): Settlement {
  const { chainId, taskRegistry } = manifest;
  const acceptanceCriteriaHash = task.acceptanceCriteria.specHash ?? assert.fail("the task has no specHash");
  const terms = { chainId, registryAddress: taskRegistry, poster, worker, totalAmount: config.price, acceptanceCriteriaHash };
  return { settlementDigest: settlementDigest(terms), poster, worker, chainId };
}

// posted waits for the poster's task at our price. Chain events never name a negotiation.
const posted = () =>
  until(async () => {
    const newest = await registry.taskCount();
    const row = await registry.tasks(newest);
    return row.state >= State.Posted && sameHex(row.poster, poster) && row.totalAmount === BigInt(config.price) && newest;
  });

// accept sends our signature and waits for both. Upstream's handler throws on a half-signed acceptance, so ours goes first.
async function accept(negotiation: Negotiation, task: bigint, settlement: Settlement) {
  const taskId = (negotiation.taskId = reference(task));
  await transport.send(negotiation, "TaskAcceptance", {
    taskId,
    settlementDigest: settlement.settlementDigest,
    posterSignature: "0x",
    workerSignature: "0x",
    [`${config.role}Signature`]: await signSettlement(wallet, settlement),
    acceptedAt: now(),
  });
  await transport.next(["TaskAcceptance"], async ({ negotiationId, payload }) => {
    assert.deepEqual([negotiationId, payload.taskId, payload.settlementDigest], [negotiation.id, taskId, settlement.settlementDigest]);
    checkSettlement(settlement, payload.posterSignature, poster);
    checkSettlement(settlement, payload.workerSignature, worker);
    const row = await registry.tasks(task);
    assert(sameHex(row.poster, poster) && sameHex(row.worker, worker), "the task has other parties");
  });
}

async function hire() {
  const deadline = inSeconds(48 * 3600);
  const task: Task = {
    schemaVersion: "azzle-task-v2",
    taskType: "text.transform",
    title: "Upper case",
    description: config.scope,
    acceptanceCriteria: { mode: "deterministic", specHash: id(config.scope) },
    compensation: { token: manifest.external.azl, amount: config.price, mode: "fixed_total", decimals: 18 },
    deadline: new Date(deadline * 1000).toISOString(),
  };
  const settlement = settle(task);
  const negotiation = new Negotiation(randomUUID());
  const proposal = { task, settlementDigestPreview: settlement.settlementDigest };

  if (!config.postFirst) {
    await transport.send(negotiation, "TaskProposal", proposal);
  }
  await mined(registry.post(config.price, deadline));
  const number = await posted();
  const taskId = (negotiation.taskId = reference(number));
  if (config.postFirst) {
    await transport.send(negotiation, "TaskProposal", { ...proposal, taskId });
  }
  await reaches(number, State.Claimed);
  await accept(negotiation, number, settlement);
  await mined(azl.approve(manifest.escrowVault, config.price));
  await mined(registry.fund(number, config.price));

  // Upstream reads the chain once, so a notice that outruns markDelivered is lost.
  const { payload: notice } = await transport.next(["DeliveryNotice"], async (envelope) => {
    assert.deepEqual([envelope.negotiationId, envelope.taskId], [negotiation.id, taskId]);
    const row = await registry.tasks(number);
    assert(row.state === State.Active && row.deliveredAt > 0n, "the chain shows no delivery");
  });
  const receipt = asReceipt(JSON.parse(String(await readDataUri(notice.receiptUri))));
  assert.deepEqual([receipt.taskId, receipt.receiptHash, notice.receiptHash], [taskId, hashReceipt(receipt), hashReceipt(receipt)]);
  const artifact = receipt.artifacts.find((a) => a.type === "deterministic_output") ?? assert.fail("the receipt has no deterministic output");
  const output = await readDataUri(artifact.uri);
  assert([keccak256(output), sha256(output)].includes(artifact.hash.toLowerCase()), "the output does not have its hash");
  assert.equal(String(output), config.scope.toUpperCase());

  await registry.complete(number);
  await transport.send(negotiation, "AcceptDelivery", { taskId, receiptHash: receipt.receiptHash, acceptedAt: now() });
  await reaches(number, State.Completed);
}

async function work() {
  const { negotiationId, payload: proposal } = await transport.next(["TaskProposal"]);
  const task = { ...proposal.task, compensation: { ...proposal.task.compensation, amount: config.price } };
  const settlement = settle(task);
  const negotiation = new Negotiation(negotiationId);

  // Each proposal at another price is handled twice, and so answered twice at once.
  const counter = { task, settlementDigestPreview: settlement.settlementDigest, rationale: "My price is <fixed> & final 👍" };
  await transport.next(["TaskProposal"], ({ payload }) => {
    if (payload.settlementDigestPreview !== settlement.settlementDigest) {
      void transport.send(negotiation, "TaskCounterOffer", counter);
      throw new Error("it has other terms");
    }
  });

  const number = await posted();
  const taskId = reference(number);
  await mined(registry.claim(number));
  await transport.say(`Claimed ${taskId}; waiting for funding.`);
  negotiation.sequence++; // What a failed send leaves behind.
  await accept(negotiation, number, settlement);
  await reaches(number, State.Active);

  const output = (task.description ?? assert.fail("the task has no description")).toUpperCase();
  const receipt: Omit<Receipt, "receiptHash"> = {
    schemaVersion: "azzle-receipt-v2",
    taskId,
    worker: wallet.address.toLowerCase(),
    completedAt: now(),
    artifacts: [{ type: "deterministic_output", hash: sha256(Buffer.from(output)), uri: dataUri("text/plain", output) }],
  };
  const receiptHash = hashReceipt(receipt);
  const receiptUri = dataUri("application/json", JSON.stringify({ ...receipt, receiptHash }));

  // A restart forgets the counter and the hash. The notice does not wait for the transaction to be mined.
  const restarted = Object.assign(new Negotiation(negotiationId), { taskId });
  await registry.markDelivered(number);
  await transport.send(restarted, "DeliveryNotice", { taskId, receiptHash, receiptUri });
  await transport.send(restarted, "PaymentRequest", { taskId, releaseType: "full" });
  await transport.next(["AcceptDelivery"], ({ payload }) => assert.deepEqual([payload.taskId, payload.receiptHash ?? receiptHash], [taskId, receiptHash]));
  await reaches(number, State.Completed);
}

// Posting and claiming need a deposit, of a little over $5.625 in the micro market.
const deposit = "10000000";
await mined(usdc.approve(manifest.paymentGateway, deposit));
await mined(gateway.fundWithUsdc(deposit, 1, inSeconds(300)));

console.log("ready");
await (config.role === "poster" ? hire() : work());
assert.deepEqual(transport.invalid, []);
// The SDK's workers would keep the process alive.
process.exit();
