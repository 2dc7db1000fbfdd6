import { createPublicClient, createWalletClient, http, parseAbi } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { foundry } from "viem/chains";
import { POSTED, registryABI } from "./registry.js";

export function peers({ url, registry, key }) {
  const account = privateKeyToAccount(key);
  const contract = { address: registry, abi: parseAbi(registryABI) };
  const node = { chain: foundry, transport: http(url) };
  const [reader, wallet] = [createPublicClient(node), createWalletClient({ ...node, account })];
  return {
    async viem(fromBlock) {
      const [posted] = await reader.getContractEvents({ ...contract, eventName: "TaskPosted", fromBlock: BigInt(fromBlock) });
      const args = [posted.args.taskId];
      const task = await reader.readContract({ ...contract, functionName: "tasks", args });
      if (task.at(-1) !== POSTED) return "";
      const { request } = await reader.simulateContract({ ...contract, functionName: "claim", args, account });
      return wallet.writeContract(request);
    },
  };
}
