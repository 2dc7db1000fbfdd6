// One client of the official SDK, driven by lines of JSON. Package official is the other end.
//
// In:  {"id", "op", "args"}. Requests run concurrently.
// Out: {"id", "result"} or {"id", "error"}, and {"streamed"} for each message of an open stream.

import "../loopback.mjs";

import { createInterface } from "node:readline";
import { Client, Dm, GroupMessageKind, GroupPermissionsOptions, IdentifierKind, PermissionLevel } from "@xmtp/node-sdk";
import { hashMessage, toBytes } from "viem";
import { privateKeyToAccount } from "viem/accounts";

let client;
let stream;

const say = (line) => process.stdout.write(JSON.stringify(line, (_, v) => (typeof v === "bigint" ? String(v) : v)) + "\n");

const identifier = (address) => ({ identifier: address.toLowerCase(), identifierKind: IdentifierKind.Ethereum });

// With a chain id the account poses as a smart-contract wallet, whose signature is the hash itself.
function signer(key, chainId) {
  const account = privateKeyToAccount(key);
  const getIdentifier = () => identifier(account.address);
  if (chainId) {
    const signMessage = (message) => toBytes(hashMessage(message));
    return { type: "SCW", getIdentifier, signMessage, getChainId: () => BigInt(chainId), getBlockNumber: () => 1n };
  }
  return { type: "EOA", getIdentifier, signMessage: async (message) => toBytes(await account.signMessage({ message })) };
}

// A DM may also be named as Souk names it, by "dm:" and its two inboxes.
async function find(id) {
  const [, one, two] = id.split(":");
  const peer = { [one]: two, [two]: one }[client.inboxId];
  const found = await (peer ? client.conversations.getDmByInboxId(peer) : client.conversations.getConversationById(id));
  if (!found) {
    throw new Error(`no conversation ${id}`);
  }
  return found;
}

const describeMessage = (m) => ({
  id: m.id,
  conversation: m.conversationId,
  sender: m.senderInboxId,
  type: `${m.contentType.authorityId}/${m.contentType.typeId}:${m.contentType.versionMajor}.${m.contentType.versionMinor}`,
  text: typeof m.content === "string" ? m.content : undefined,
  fallback: m.fallback,
});

async function describe(c) {
  // isCommitLogForked is left out: a removed member logs a stale authenticator, so it is true of some who were added again.
  const { epoch, maybeForked, forkDetails } = await c.debugInfo();
  const members = await c.members();
  const ranked = (level) => members.filter((m) => m.permissionLevel === level).map((m) => m.inboxId).sort();
  return {
    id: c.id,
    active: c.isActive,
    pausedFor: c.pausedForVersion(),
    epoch,
    forked: maybeForked,
    forkDetails,
    members: Object.fromEntries(members.map((m) => [m.inboxId, m.installationIds.toSorted()])),
    admins: ranked(PermissionLevel.Admin),
    superAdmins: ranked(PermissionLevel.SuperAdmin),
    ...(c instanceof Dm
      ? { peer: c.peerInboxId }
      : { name: c.name, description: c.description, imageUrl: c.imageUrl, appData: c.appData }),
  };
}

const ops = {
  async create({ url, key, db, chainId }) {
    // The SDK's default is a public network, and its gRPC is out of reach of loopback.mjs.
    if (new URL(url).hostname !== "127.0.0.1") {
      throw new Error(`only loopback may be reached, not ${url}`);
    }
    client = await Client.create(signer(key, chainId), {
      env: "local",
      apiUrl: url,
      dbPath: db,
      disableDeviceSync: true,
      historySyncUrl: null,
      loggingLevel: process.env.XMTP_LOG ?? "Off",
    });
    return { inboxId: client.inboxId, installationId: client.installationId };
  },

  async inbox({ inboxId }) {
    const [state] = await client.preferences.fetchInboxStates([inboxId]);
    return {
      recovery: state.recoveryIdentifier.identifier,
      addresses: state.identifiers.map((i) => i.identifier).sort(),
      installations: state.installations.map((i) => i.id).sort(),
    };
  },
  inboxOf: ({ address }) => client.fetchInboxIdByIdentifier(identifier(address)),
  revoke: ({ installations }) => client.revokeInstallations(installations.map((id) => Buffer.from(id, "hex"))),
  link: ({ key }) => client.unsafe_addAccount(signer(key), true),
  unlink: ({ address }) => client.removeAccount(identifier(address)),
  changeRecovery: ({ address }) => client.changeRecoveryIdentifier(identifier(address)),

  dm: async ({ inboxId }) => (await client.conversations.createDm(inboxId)).id,
  async group({ inboxIds, name, adminOnly }) {
    const permissions = adminOnly ? GroupPermissionsOptions.AdminOnly : GroupPermissionsOptions.Default;
    return (await client.conversations.createGroup(inboxIds ?? [], { groupName: name, permissions })).id;
  },
  call: async ({ conversation, method, args }) => (await find(conversation))[method](...(args ?? [])),
  async sendContent({ conversation, authority, type, fallback, data }) {
    return (await find(conversation)).send({
      type: { authorityId: authority, typeId: type, versionMajor: 1, versionMinor: 0 },
      parameters: {},
      fallback,
      content: Buffer.from(data ?? "", "base64"),
    });
  },

  sync: () => client.conversations.syncAll(),
  conversations: async () => (await client.conversations.list()).map((c) => c.id),
  joined: ({ conversation }) => find(conversation).then(Boolean, () => false),
  describe: async ({ conversation }) => describe(await find(conversation)),
  async messages({ conversation }) {
    return (await (await find(conversation)).messages({ kind: GroupMessageKind.Application })).map(describeMessage);
  },

  async stream() {
    await stream?.end();
    stream = await client.conversations.streamAllMessages({
      retryDelay: 50,
      onValue: (m) => m.kind === GroupMessageKind.Application && say({ streamed: describeMessage(m) }),
      onError: (error) => console.error("stream:", error.message),
    });
  },
  endStream: async () => void (await stream?.end()),
};

createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const { id, op, args } = JSON.parse(line);
    try {
      say({ id, result: await ops[op](args) });
    } catch (error) {
      say({ id, error: String(error) });
    }
  })
  // The SDK's workers would keep the process alive.
  .on("close", () => process.exit());
