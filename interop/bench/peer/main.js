// Runs the peers of one row for ../node.go, over lines of JSON. The first line
// is the row's setup, and is answered with the peers' names. Each later one
// names a peer and its inputs, and is answered with the outputs and times.
//
// A row's module exports peers(setup), which returns one function for each
// peer. It may also export decode(input) and encode(output), which convert
// from and to JSON outside the timed part.
import { createInterface } from "node:readline";

// The peers' default endpoints are public ones.
const { fetch } = globalThis;
globalThis.fetch = (resource, options) => {
  const { hostname } = new URL(resource.url ?? resource);
  if (hostname !== "127.0.0.1") {
    throw new Error(`a peer may reach only loopback, not ${hostname}`);
  }
  return fetch(resource, { ...options, redirect: "error" });
};

const same = (value) => value;
const { peers, decode = same, encode = same } = await import(`./${process.argv[2]}.js`);

async function play(call, inputs) {
  const outputs = [];
  const startCPU = process.cpuUsage();
  const start = process.hrtime.bigint();
  for (const input of inputs) {
    const output = call(input);
    outputs.push(output instanceof Promise ? await output : output);
  }
  const wall = Number(process.hrtime.bigint() - start);
  const { user, system } = process.cpuUsage(startCPU);
  return { outputs: outputs.map(encode), wall, cpu: (user + system) * 1000 };
}

let calls;
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (calls) {
    console.log(JSON.stringify(await play(calls[request.peer], request.inputs.map(decode))));
  } else {
    calls = await peers(request);
    console.log(JSON.stringify(Object.keys(calls)));
  }
}
