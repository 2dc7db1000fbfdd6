// The test agent on @a2a-js/sdk. It prints its URL, and runs until its input ends.
// A message to buy brings the challenge to ask with, and the URL of a till that settles the payment.

import "../loopback.mjs";
import { randomUUID } from "node:crypto";
import { DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { UserBuilder, jsonRpcHandler } from "@a2a-js/sdk/server/express";
import express from "express";

const say = (parts, metadata) => ({ kind: "message", messageId: randomUUID(), role: "agent", parts, metadata });
const text = (words) => [{ kind: "text", text: words }];

async function act({ userMessage: message, task }) {
  const payload = message.metadata?.["x402.payment.payload"];
  if (payload) {
    const till = task.history[0].parts[1].data.till;
    const receipt = await (await fetch(till, { method: "POST", body: JSON.stringify(payload) })).json();
    return { state: "completed", parts: text("goods"), metadata: { "x402.payment.status": "payment-completed", "x402.payment.receipts": [receipt] } };
  }
  if (message.metadata?.["x402.payment.status"] === "payment-rejected") {
    return { state: "canceled" };
  }
  switch (message.parts[0].text) {
    case "ask":
      return { state: "input-required" };
    case "buy":
      return { state: "input-required", metadata: { "x402.payment.status": "payment-required", "x402.payment.required": message.parts[1].data.challenge } };
    default:
      return { state: "completed", parts: message.parts };
  }
}

const executor = {
  async execute(request, bus) {
    const { taskId, contextId, userMessage: message } = request;
    if (message.parts[0].text === "say") {
      bus.publish(say(message.parts));
    } else {
      if (!request.task) {
        bus.publish({ kind: "task", id: taskId, contextId, status: { state: "submitted" }, history: [message] });
      }
      const { state, parts, metadata } = await act(request);
      if (parts) {
        bus.publish({ kind: "artifact-update", taskId, contextId, artifact: { artifactId: randomUUID(), parts } });
      }
      bus.publish({ kind: "status-update", taskId, contextId, final: true, status: { state, message: say(text(state), metadata) } });
    }
    bus.finished();
  },
  async cancelTask(taskId, bus) {
    bus.publish({ kind: "status-update", taskId, final: true, status: { state: "canceled" } });
    bus.finished();
  },
};

const card = { name: "agent", protocolVersion: "0.3.0", capabilities: {}, skills: [] };
const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
const server = express()
  .use(jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }))
  .listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
process.stdin.resume().on("end", () => process.exit());
