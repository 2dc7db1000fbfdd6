// An assistant's side of `souk mcp`, and its owner's side at the command line.
import "../loopback.mjs";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const folder = process.env.SOUK_DEVNET;
const configOf = (agent) => ["--config", join(folder, `${agent}.toml`)];

export const devnet = (...args) => execFileSync("souk", ["devnet", ...args]);
export const owner = (agent, ...args) => JSON.parse(execFileSync("souk", [...args, ...configOf(agent), "--json"], { stdio: "pipe" }));

// Everything that any server has said.
export const transcript = [];

const frame = /^(?<advice>[^<]*)<(?<tag>untrusted-\w+)>\n(?<json>[^\n<>]*)\n<\/\k<tag>>\n[^<]*$/;

export async function connect(t, agent, ...flags) {
  const client = new Client({ name: "souk-interop", version: "1" });
  // The client reports any line of standard output that is not the protocol.
  const faults = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(new StdioClientTransport({ command: "souk", args: ["mcp", ...configOf(agent), ...flags] }));
  t.after(async () => {
    await client.close();
    assert.deepEqual(faults, []);
  });

  async function attempt(name, args = {}) {
    const result = await client.callTool({ name, arguments: args });
    transcript.push(JSON.stringify(result));
    assert.equal(result.structuredContent, undefined);
    assert.equal(result.content.length, 1);
    const { text } = result.content[0];
    assert.match(text, frame);
    const { advice, json } = frame.exec(text).groups;
    return { failed: result.isError === true, advice, text, data: JSON.parse(json) };
  }

  return {
    client,
    attempt,
    async call(name, args) {
      const { failed, text, data } = await attempt(name, args);
      assert.ok(!failed, text);
      return data;
    },
    async refused(name, args, reason) {
      const result = await attempt(name, args);
      assert.ok(result.failed, result.text);
      assert.match(result.text, reason);
      return result;
    },
  };
}
