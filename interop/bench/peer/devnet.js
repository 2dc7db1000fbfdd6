import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { createWalletClient, erc20Abi, http, parseAbi, parseEventLogs, publicActions, TransactionReceiptNotFoundError } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { foundry } from "viem/chains";
import { registryABI } from "./registry.js";

const gatewayABI = parseAbi(["function fundWithUsdc(uint256 exactUsdcIn, uint256 minAzlOut, uint256 deadline) returns (uint256)"]);

async function listening(anvil) {
  for await (const line of createInterface({ input: anvil.stdout })) {
    if (line.startsWith("Listening on ")) return line.replace("Listening on ", "http://");
  }
  throw new Error("anvil ended before it listened");
}

// waitForTransactionReceipt can see the block before its receipt, and then waits for another that never comes.
async function receiptOf(client, hash) {
  for (;;) {
    try {
      return await client.getTransactionReceipt({ hash });
    } catch (error) {
      if (!(error instanceof TransactionReceiptNotFoundError)) throw error;
    }
  }
}

export const decode = BigInt;
export const encode = String;

export function peers({ binary, genesis, folder, manifest, deposit, keys }) {
  const registry = { address: manifest.taskRegistry, abi: parseAbi(registryABI) };
  const gateway = { address: manifest.paymentGateway, abi: gatewayABI };
  const [usdc, azl] = [manifest.external.usdc, manifest.external.azl].map((address) => ({ address, abi: erc20Abi }));

  async function trade(url, [poster, worker], confirm, reward) {
    const client = createWalletClient({ chain: foundry, transport: http(url), pollingInterval: 1, cacheTime: 0 }).extend(publicActions);
    async function send(account, contract, functionName, ...args) {
      const { request } = await client.simulateContract({ ...contract, functionName, args, account });
      const receipt = await confirm(client, request);
      if (receipt.status !== "success") throw new Error(`${functionName} reverted on anvil, with ${receipt.gasUsed} gas used`);
      return receipt;
    }
    const balance = () => client.readContract({ ...azl, functionName: "balanceOf", args: [worker.address ?? worker] });
    const { timestamp } = await client.getBlock();

    for (const account of [poster, worker]) {
      await send(account, usdc, "approve", gateway.address, BigInt(deposit));
      await send(account, gateway, "fundWithUsdc", BigInt(deposit), 1n, timestamp + 300n);
    }
    const { logs } = await send(poster, registry, "post", reward, timestamp + 172_800n);
    const [{ args: { taskId } }] = parseEventLogs({ abi: registry.abi, eventName: "TaskPosted", logs });
    const before = await balance();
    await send(worker, registry, "claim", taskId);
    await send(poster, azl, "approve", manifest.escrowVault, reward);
    await send(poster, registry, "fund", taskId, reward);
    await send(worker, registry, "markDelivered", taskId);
    await send(poster, registry, "complete", taskId);
    return (await balance()) - before;
  }

  const onAnvil = (accounts, confirm) => async (reward) => {
    const anvil = spawn(binary, ["--host", "127.0.0.1", "--port", "0", "--init", genesis, "--cache-path", folder], { stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(anvil, "exit");
    try {
      const url = await listening(anvil);
      anvil.stdout.resume();
      return await trade(url, accounts, confirm, reward);
    } finally {
      anvil.kill("SIGKILL");
      await ended;
    }
  };
  const accounts = keys.map((key) => privateKeyToAccount(key));
  return {
    // viem signs, and anvil answers with the receipt.
    "viem-local": onAnvil(accounts, (client, request) => client.writeContractSync(request)),
    // anvil signs for its own accounts. With no margin on its estimate, a claim now and then runs out of gas.
    "viem-anvil": onAnvil(
      accounts.map(({ address }) => address),
      async (client, request) => {
        const hash = await client.writeContract({ ...request, gas: ((await client.estimateContractGas(request)) * 5n) / 4n });
        return receiptOf(client, hash);
      },
    ),
  };
}
