import { Contract, JsonRpcProvider } from "ethers";
import { POSTED, registryABI } from "./registry.js";

export function peers({ chainId }) {
  return {
    async ethers({ url, registry }) {
      // By default ethers waits 10 ms before each call, for others to batch it with.
      const provider = new JsonRpcProvider(url, chainId, { staticNetwork: true, batchMaxCount: 1 });
      const contract = new Contract(registry, registryABI, provider);
      const open = [];
      for (let id = Number(await contract.taskCount()); id > 0; id--) {
        if (Number((await contract.tasks(id)).state) === POSTED) open.push(id);
      }
      provider.destroy();
      return open;
    },
  };
}
