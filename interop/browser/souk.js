// Runs the souk binary, in a folder of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const binary = join(process.env.OUT, "souk");
const running = new Set();

export const folder = mkdtempSync(join(tmpdir(), "souk-browser-"));

export const run = (...args) => promisify(execFile)(binary, args, { cwd: folder });

// start resolves once the command has printed a match for ready.
export async function start(ready, ...args) {
  const child = spawn(binary, args, { cwd: folder });
  const exit = once(child, "close");
  const command = {
    stdout: "",
    stderr: "",
    async stop() {
      running.delete(command);
      child.kill("SIGINT");
      return (await exit)[0];
    },
  };
  running.add(command);
  child.stderr.on("data", (text) => (command.stderr += text));
  command.match = await new Promise((resolve, reject) => {
    child.stdout.on("data", (text) => {
      const match = ready.exec((command.stdout += text));
      if (match) resolve(match[0]);
    });
    exit.then(() => reject(new Error(`souk ${args.join(" ")} ended early: ${command.stderr}`)), reject);
  });
  return command;
}

export async function cleanUp() {
  await Promise.all([...running].map((command) => command.stop()));
  rmSync(folder, { recursive: true });
}
