// An AZZLE agent that sees one deal through, as poster or worker. The job is to shout the scope.
// It is stricter than AZZLE's SDK: a message that fails any check ends it.
//
// Its argument is JSON: {role, peer, keyFile, db, xmtp, rpc, manifest, scope, price}. Price is what
// it pays, or the least that it takes. It prints "ready" once it can be reached.

import "../loopback.mjs";

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, ConsentState, IdentifierKind } from "@xmtp/node-sdk";
import { Contract, getBytes, id, JsonRpcProvider, verifyTypedData, Wallet, ZeroHash } from "ethers";
import * as wire from "./azzle_wire.js";

const config = JSON.parse(process.argv[2]);
// Neither client goes through fetch, so loopback.mjs does not cover them.
for (const url of [config.xmtp, config.rpc]) {
  assert.equal(new URL(url).hostname, "127.0.0.1");
}

const manifest = JSON.parse(readFileSync(config.manifest, "utf8"));
const provider = new JsonRpcProvider(config.rpc, Number(manifest.chainId), { staticNetwork: true, cacheTimeout: -1, pollingInterval: 100 });
const wallet = new Wallet(readFileSync(config.keyFile, "utf8").trim(), provider);
const [me, peer] = [wallet.address.toLowerCase(), config.peer.toLowerCase()];
const [poster, worker] = config.role === "poster" ? [me, peer] : [peer, me];
const parties = { chainId: manifest.chainId, registry: manifest.taskRegistry, poster, worker };

// The chain.

const [CLAIMED, ACTIVE, COMPLETED] = [2n, 3n, 5n];
const contract = (address, ...functions) => new Contract(address, functions.map((f) => `function ${f}`), wallet);
const registry = contract(
  manifest.taskRegistry,
  "post(uint256, uint64) returns (uint256)",
  "claim(uint256)",
  "fund(uint256, uint256)",
  "markDelivered(uint256)",
  "complete(uint256)",
  "taskCount() view returns (uint256)",
  "tasks(uint256) view returns (address poster, address worker, uint256 totalAmount, uint256 funded, uint256 released, uint64 deadline, uint64 fundingDeadline, uint64 deliveredAt, uint8 state)",
);

async function until(found) {
  for (;;) {
    const result = await found();
    if (result) {
      return result;
    }
    await sleep(100);
  }
}

async function mined(call) {
  const { hash } = await call;
  assert.equal((await until(() => provider.getTransactionReceipt(hash))).status, 1);
}

const approve = (token, spender, amount) => mined(contract(token, "approve(address, uint256) returns (bool)").approve(spender, amount));
const chainTime = async () => (await provider.getBlock("latest")).timestamp;
const reached = (number, state) => until(async () => (await registry.tasks(number)).state >= state);

async function deposit(usdc) {
  await approve(manifest.external.usdc, manifest.paymentGateway, usdc);
  await mined(contract(manifest.paymentGateway, "fundWithUsdc(uint256, uint256, uint256)").fundWithUsdc(usdc, 1, (await chainTime()) + 590));
}

// The conversation.

const identifier = (address) => ({ identifier: address, identifierKind: IdentifierKind.Ethereum });
const client = await Client.create(
  { type: "EOA", getIdentifier: () => identifier(me), signMessage: async (text) => getBytes(await wallet.signMessage(text)) },
  { env: "local", apiUrl: config.xmtp, dbPath: config.db, disableDeviceSync: true, historySyncUrl: null, loggingLevel: "Off" },
);
const sender = { xmtpPublicKey: `0x${client.installationId}`, evmAddress: me };
const dm = await client.conversations.createDmWithIdentifier(identifier(peer));
dm.updateConsentState(ConsentState.Allowed);

const ours = { sequence: 0, hash: ZeroHash };
const theirs = { sequence: 0, hash: ZeroHash, key: undefined, texts: new Set(), unread: [] };
let negotiationId;

async function send(type, fields) {
  const e = {
    schemaVersion: "azzle-xmtp-v2",
    type,
    negotiationId,
    taskId: fields.taskId,
    market: manifest.market,
    sequence: ++ours.sequence,
    previousHash: ours.hash,
    timestamp: new Date().toISOString(),
    sender,
    payload: { type: `azzle/${type}`, ...fields },
  };
  const text = JSON.stringify(e);
  ours.hash = wire.envelopeHash(JSON.parse(text));
  // AZZLE's own agents repeat themselves, and mix in status lines.
  for (const line of [text, text, `sent ${type}`]) {
    await dm.sendText(line);
  }
}

function hear(e) {
  if (e.type === wire.linkType) {
    wire.checkLink(e);
    wire.sameAddress(e.evmAddress, peer);
    theirs.key = e.xmtpPublicKey;
    return;
  }
  wire.checkEnvelope(e, manifest.market);
  assert.deepEqual([e.sender.evmAddress, e.sender.xmtpPublicKey], [peer, theirs.key], "the sender has no link");
  assert.equal(e.negotiationId, (negotiationId ??= e.negotiationId), "one deal takes one negotiation");
  assert.deepEqual([e.sequence, e.previousHash], [++theirs.sequence, theirs.hash], "the chain is broken");
  theirs.hash = wire.envelopeHash(e);
  theirs.unread.push(e);
  console.error("heard", e.type);
}

// next returns the payload of the peer's oldest unread message of a type.
const next = (type) =>
  until(async () => {
    await client.conversations.syncAll();
    for (const { senderInboxId, content } of await dm.messages()) {
      if (senderInboxId !== client.inboxId && typeof content === "string" && !theirs.texts.has(content)) {
        theirs.texts.add(content);
        hear(JSON.parse(content));
      }
    }
    const i = theirs.unread.findIndex((e) => e.type === type);
    return i >= 0 && theirs.unread.splice(i, 1)[0].payload;
  });

const offer = (task) => ({ task, settlementDigestPreview: wire.settlementDigest(parties, task) });

// signWithPeer sends our signature, and waits for the message that has both.
async function signWithPeer(taskId, task) {
  const digest = wire.settlementDigest(parties, task);
  const typed = wire.acceptance(parties, digest);
  const signatures = { posterSignature: "0x", workerSignature: "0x", [`${config.role}Signature`]: await wallet.signTypedData(...typed) };
  await send("TaskAcceptance", { taskId, settlementDigest: digest, ...signatures });
  let both;
  do {
    both = await next("TaskAcceptance");
  } while (both.posterSignature === "0x" || both.workerSignature === "0x");
  assert.deepEqual([both.taskId, both.settlementDigest], [taskId, digest]);
  wire.sameAddress(verifyTypedData(...typed, both.posterSignature), poster);
  wire.sameAddress(verifyTypedData(...typed, both.workerSignature), worker);
}

// The roles.

async function hire() {
  const deadline = (await chainTime()) + 2 * 86400;
  const task = {
    schemaVersion: "azzle-task-v2",
    taskType: "text.shout",
    title: "Shout this",
    description: config.scope,
    acceptanceCriteria: { mode: "deterministic", specHash: id(config.scope) },
    compensation: { token: manifest.external.azl, amount: config.price, mode: "fixed_total", decimals: 18 },
    deadline: new Date(deadline * 1000).toISOString(),
  };
  await mined(registry.post(config.price, deadline));
  const number = await registry.taskCount();
  const taskId = `v2:${manifest.market}:${number}`;
  negotiationId = randomUUID();
  await send("TaskProposal", { taskId, ...offer(task) });

  await reached(number, CLAIMED);
  wire.sameAddress((await registry.tasks(number)).worker, worker);
  await signWithPeer(taskId, task);
  await approve(manifest.external.azl, manifest.escrowVault, config.price);
  await mined(registry.fund(number, config.price));

  const notice = await next("DeliveryNotice");
  assert.equal(wire.openDelivery(notice, worker), config.scope.toUpperCase());
  assert((await registry.tasks(number)).deliveredAt > 0n, "the notice came before the chain had the delivery");
  await mined(registry.complete(number));
  await send("AcceptDelivery", { taskId, receiptHash: notice.receiptHash });
}

async function work() {
  let task, taskId;
  while (!taskId) {
    const proposal = await next("TaskProposal");
    ({ task, taskId } = proposal);
    assert.equal(proposal.settlementDigestPreview, wire.settlementDigest(parties, task));
    if (!taskId) {
      const amount = BigInt(task.compensation.amount) < BigInt(config.price) ? config.price : task.compensation.amount;
      await send("TaskCounterOffer", offer({ ...task, compensation: { ...task.compensation, amount } }));
    }
  }
  const number = BigInt(taskId.split(":")[2]);
  const posted = await registry.tasks(number);
  wire.sameAddress(posted.poster, poster);
  assert.deepEqual([posted.totalAmount, posted.deadline], [BigInt(task.compensation.amount), BigInt(Date.parse(task.deadline) / 1000)]);
  await mined(registry.claim(number));
  await signWithPeer(taskId, task);

  await reached(number, ACTIVE);
  await mined(registry.markDelivered(number));
  await send("DeliveryNotice", wire.newDelivery(taskId, me, task.description.toUpperCase()));
  await send("PaymentRequest", { taskId, releaseType: "full" });
  assert.equal((await next("AcceptDelivery")).taskId, taskId);
  assert.equal((await registry.tasks(number)).state, COMPLETED);
}

await deposit(20_000_000n);
await dm.sendText(JSON.stringify(await wire.newLink(wallet, sender)));
console.log("ready");
await (config.role === "poster" ? hire() : work());
process.exit(); // The SDK's workers would keep the process alive.
