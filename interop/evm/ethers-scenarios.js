// Replays, with ethers on a bare devnet, what AZZLE's own contracts were recorded doing.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Contract, HDNodeWallet, Interface, JsonRpcProvider, getAddress, isError, parseUnits } from "ethers";
import { abi, accountNames, devnet, mnemonic, tokenABI, vectors } from "./devnet.js";

const protocol = {
  taskRegistry: "TaskRegistryV2",
  taskScopeRegistry: "TaskScopeRegistryV2",
  depositVault: "AgentDepositVaultV2",
  escrowVault: "EscrowVaultV2",
  paymentGateway: "AzlPaymentGateway",
  pricingPolicy: "AzlPricingPolicy",
  usdOracle: "AzlUsdOracle",
  arbitrationModule: "ArbitrationModuleV2",
  verifierBondVault: "VerifierBondVaultV2",
  reputationRegistry: "ReputationRegistryV2",
  stakingVault: "UnionStakingVaultV2",
  treasuryRouter: "TreasuryRouterV2",
};
const interfaces = {
  ...Object.fromEntries(Object.entries(protocol).map(([key, name]) => [key, new Interface([...abi[name], ...(abi[`${name}MicroOnly`] ?? [])])])),
  usdc: new Interface(tokenABI),
  azl: new Interface(tokenABI),
  oracleControl: new Interface(["function setPrices(uint256 azlPerEth, uint256 usdPerEth)", "function setValid(bool)"]),
};

// Without its cache and its wait to fill a batch, since every step changes the chain.
const provider = new JsonRpcProvider(devnet.urls.evm, undefined, { staticNetwork: true, cacheTimeout: -1, batchMaxCount: 1 });
after(() => provider.destroy());
const root = HDNodeWallet.fromPhrase(mnemonic, "", "m/44'/60'/0'/0");
const wallets = Object.fromEntries(accountNames.map((name, i) => [name, root.deriveChild(i).connect(provider)]));
const fees = { gasLimit: 10_000_000, maxFeePerGas: parseUnits("100", "gwei"), maxPriorityFeePerGas: parseUnits("1", "gwei") };

function revertOf(error) {
  if (!isError(error, "CALL_EXCEPTION")) throw error;
  return { revert: error.revert?.name === "Error" ? error.reason : (error.data ?? "0x").slice(0, 10) };
}

// Player converts between a market's contracts and the scenarios' JSON, where "@name" is an address.
class Player {
  constructor(manifest) {
    const { usdc, azl } = manifest.external;
    const keys = { ...manifest, governance: undefined }; // a second name for the owner
    const contracts = Object.entries({ ...keys, usdc, azl }).filter(([, value]) => /^0x[\da-f]{40}$/i.test(value));
    const accounts = Object.entries(wallets).map(([name, wallet]) => [name, wallet.address]);
    const named = [...contracts, ...accounts].map(([name, address]) => [`@${name}`, getAddress(address)]);
    this.addresses = new Map(named);
    this.names = new Map(named.map(([name, address]) => [address, name]));
  }

  format(value) {
    if (Array.isArray(value)) return Array.from(value, (item) => this.format(item));
    return typeof value === "bigint" ? String(value) : (this.names.get(value) ?? value);
  }

  async play({ call, from = "stranger", args = [], value, at }) {
    const [key, name] = call.split(".");
    const fragment = interfaces[key].fragments.find((f) => f.type === "function" && f.name === name && f.inputs.length === args.length);
    assert.ok(fragment, `no ABI has ${call} with ${args.length} arguments`);
    const method = new Contract(this.addresses.get(`@${key}`), interfaces[key], wallets[from]).getFunction(fragment);
    const inputs = args.map((arg) => this.addresses.get(arg) ?? arg);
    const read = () => method.staticCallResult(...inputs, { value }).then((result) => ({ returns: this.format(result) }), revertOf);

    if (at) await provider.send("evm_setNextBlockTimestamp", [at]);
    if (fragment.constant) {
      if (at) await provider.send("evm_mine", []);
      return read();
    }
    const receipt = await provider.getTransactionReceipt((await method.send(...inputs, { ...fees, value })).hash);
    // A revert changed nothing, so the same call on its block fails in the same way.
    return receipt.status === 1 ? { events: receipt.logs.flatMap((log) => this.eventsOf(log)) } : read();
  }

  eventsOf(log) {
    const key = this.names.get(log.address)?.slice(1);
    if (!(key in protocol)) return [];
    const event = interfaces[key].parseLog(log);
    return [[`${key}.${event.name}`, ...this.format(event.args)]];
  }
}

const { scenarios } = vectors("scenarios-v2.json");
assert.ok(scenarios.length > 0, "the file has no scenarios");

for (const { name, market, steps } of scenarios) {
  test(name, async (t) => {
    const snapshot = await provider.send("evm_snapshot", []);
    t.after(() => provider.send("evm_revert", [snapshot]));
    const player = new Player(devnet.markets[market]);
    for (const [i, step] of steps.entries()) {
      const { events, returns, revert } = await player.play(step);
      assert.deepEqual(
        { step: i, call: step.call, events, returns, revert: revert && step.revert === "*" ? "*" : revert },
        { step: i, call: step.call, events: step.events, returns: step.returns, revert: step.revert },
      );
    }
  });
}
