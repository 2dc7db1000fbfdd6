// The official SDK's side of the xmtp rows. main.go describes the exchange.
import "../../loopback.mjs";

import { createInterface } from "node:readline";
import { Client, IdentifierKind } from "@xmtp/node-sdk";
import { privateKeyToAccount } from "viem/accounts";

function open(url, { key, db }) {
  // The SDK's default is a public network, and its gRPC is out of reach of loopback.mjs.
  if (new URL(url).hostname !== "127.0.0.1") {
    throw new Error(`only loopback may be reached, not ${url}`);
  }
  const account = privateKeyToAccount(key);
  const signer = {
    type: "EOA",
    getIdentifier: () => ({ identifier: account.address.toLowerCase(), identifierKind: IdentifierKind.Ethereum }),
    signMessage: async (message) => Buffer.from((await account.signMessage({ message })).slice(2), "hex"),
  };
  return Client.create(signer, {
    env: "local",
    apiUrl: url,
    dbPath: db,
    disableDeviceSync: true,
    historySyncUrl: null,
    loggingLevel: "Off",
  });
}

async function connect(sender, receiver) {
  const dm = sender === receiver ? undefined : await sender.conversations.createDm(receiver.inboxId);
  const stream = await receiver.conversations.streamAllMessages();
  return async (texts) => {
    for (const text of texts) {
      await dm.sendText(text);
    }
    const streamed = [];
    while (streamed.length < texts.length) {
      const { content } = (await stream.next()).value;
      if (typeof content === "string") {
        streamed.push(content);
      }
    }
    return streamed;
  };
}

const clients = [];
let exchange;
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (clients.length === 0) {
    for (const account of request.accounts) {
      clients.push(await open(request.url, account));
    }
    console.log(JSON.stringify(clients.map((client) => client.inboxId)));
  } else {
    exchange ??= await connect(clients[0], clients.at(-1));
    const start = process.hrtime.bigint();
    const outputs = await exchange(request);
    console.log(JSON.stringify({ outputs, wall: Number(process.hrtime.bigint() - start) }));
  }
}
// The SDK's workers would keep the process alive.
process.exit();
