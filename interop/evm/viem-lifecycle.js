// Takes a task from post to payment with viem, on the ordinary devnet, as viem's own guides would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWalletClient, getContract, http, maxUint256, parseAbi, parseEther, parseEventLogs, publicActions, webSocket } from "viem";
import { mnemonicToAccount } from "viem/accounts";
import { base, foundry } from "viem/chains";
import { abi, accountNames, devnet, mnemonic, tokenABI } from "./devnet.js";

// Base's formatters and Multicall3, under the devnet's id and URL.
const chain = {
  ...base,
  id: foundry.id,
  rpcUrls: { default: { http: [devnet.urls.evm] } },
  contracts: { multicall3: { address: base.contracts.multicall3.address } },
};
const registryABI = parseAbi(abi.TaskRegistryV2);
const completed = 5;

function party(name, manifest, transport) {
  const account = mnemonicToAccount(mnemonic, { addressIndex: accountNames.indexOf(name) });
  const client = createWalletClient({ account, chain, transport, pollingInterval: 50, cacheTime: 0 }).extend(publicActions);
  const contract = (address, abi) => getContract({ address, abi, client });
  return {
    client,
    address: account.address,
    azl: contract(manifest.external.azl, parseAbi(tokenABI)),
    gateway: contract(manifest.paymentGateway, parseAbi(abi.AzlPaymentGateway)),
    registry: contract(manifest.taskRegistry, registryABI),
    async send(contract, name, args, options) {
      const { request } = await contract.simulate[name](args, { account, ...options });
      const receipt = await client.waitForTransactionReceipt({ hash: await client.writeContract(request) });
      assert.equal(receipt.status, "success", name);
      return receipt;
    },
  };
}

for (const [market, transport] of [
  ["standard", http(devnet.urls.evm)],
  ["micro", webSocket(devnet.urls.evm.replace("http", "ws"), { reconnect: false })],
]) {
  test(`a task in the ${market} market`, async (t) => {
    const manifest = devnet.markets[market];
    const [poster, worker] = ["poster2", "worker2"].map((name) => party(name, manifest, transport));
    t.after(async () => (await poster.client.transport.getRpcClient?.())?.close());
    const now = async () => (await poster.client.getBlock({ includeTransactions: true })).timestamp;
    const reward = parseEther("60000000");

    for (const p of [poster, worker]) {
      await p.send(p.gateway, "fundWithEth", [1n, (await now()) + 300n], { value: parseEther("0.03") });
    }
    await poster.send(poster.azl, "mint", [poster.address, reward]);
    await poster.send(poster.azl, "approve", [manifest.escrowVault, maxUint256]);
    const posted = await poster.send(poster.registry, "post", [reward, (await now()) + 172_800n]);
    const [{ args: { taskId } }] = parseEventLogs({ abi: registryABI, eventName: "TaskPosted", logs: posted.logs });

    await assert.rejects(poster.send(poster.registry, "complete", [taskId]), (error) => Boolean(error.cause.reason));
    await worker.send(worker.registry, "claim", [taskId]);
    await poster.send(poster.registry, "fund", [taskId, reward]);
    await worker.send(worker.registry, "markDelivered", [taskId]);
    const before = await worker.azl.read.balanceOf([worker.address]);
    await poster.send(poster.registry, "complete", [taskId]);

    const [state, balance] = await worker.client.multicall({
      allowFailure: false,
      contracts: [
        { address: manifest.taskRegistry, abi: registryABI, functionName: "taskState", args: [taskId] },
        { address: worker.azl.address, abi: worker.azl.abi, functionName: "balanceOf", args: [worker.address] },
      ],
    });
    assert.equal(state, completed);
    assert.equal(balance - before, reward);
    const claims = await worker.registry.getEvents.TaskClaimed({ taskId }, { fromBlock: posted.blockNumber });
    assert.deepEqual(claims.map((event) => event.args.worker), [worker.address]);
  });
}
