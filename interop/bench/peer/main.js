// Runs the peers of one row for ../node.go, over lines of JSON. The first line
// is the row's setup, and is answered with the peers' names. Each later one
// names a peer, its inputs and perhaps how many to work on at once, and is
// answered with the outputs and times.
//
// A row's module exports peers(setup), which returns one function for each
// peer. It may also export decode(input) and encode(output), which convert
// from and to JSON outside the timed part.
import { createInterface } from "node:readline";
import "../../loopback.mjs";

const same = (value) => value;
const { peers, decode = same, encode = same } = await import(`./${process.argv[2]}.js`);

async function play(call, inputs, atOnce = 1) {
  const outputs = new Array(inputs.length);
  const queue = inputs.entries();
  async function work() {
    for (const [i, input] of queue) {
      const output = call(input);
      outputs[i] = output instanceof Promise ? await output : output;
    }
  }
  const startCPU = process.cpuUsage();
  const start = process.hrtime.bigint();
  await Promise.all(Array.from({ length: atOnce }, work));
  const wall = Number(process.hrtime.bigint() - start);
  const { user, system } = process.cpuUsage(startCPU);
  return { outputs: outputs.map(encode), wall, cpu: (user + system) * 1000 };
}

let calls;
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (calls) {
    console.log(JSON.stringify(await play(calls[request.peer], request.inputs.map(decode), request.atOnce)));
  } else {
    calls = await peers(request);
    console.log(JSON.stringify(Object.keys(calls)));
  }
}
