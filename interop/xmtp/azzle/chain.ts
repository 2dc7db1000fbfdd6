// The calls on AZZLE's V2 contracts that one deal needs.

import { Contract, type BaseContract, type ContractTransactionResponse, type Wallet } from "ethers";
import { until } from "./transport.js";

export type Manifest = Record<"chainId" | "market" | "taskRegistry" | "escrowVault" | "paymentGateway", string> & {
  external: { azl: string; usdc: string };
};

export const State = { Posted: 1n, Claimed: 2n, Active: 3n, Completed: 5n };

export type Row = { poster: string; worker: string; totalAmount: bigint; deliveredAt: bigint; state: bigint };

type Sent = Promise<ContractTransactionResponse>;

type Registry = BaseContract & {
  taskCount(): Promise<bigint>;
  tasks(id: bigint): Promise<Row>;
  post(amount: string, deadline: number): Sent;
  claim(id: bigint): Sent;
  fund(id: bigint, amount: string): Sent;
  markDelivered(id: bigint): Sent;
  complete(id: bigint): Sent;
};

type Token = BaseContract & { approve(spender: string, amount: string): Sent };

type Gateway = BaseContract & { fundWithUsdc(usdc: string, minAzl: number, deadline: number): Sent };

export function contracts(manifest: Manifest, wallet: Wallet) {
  const registry = [
    "function taskCount() view returns (uint256)",
    "function tasks(uint256) view returns (address poster, address worker, uint256 totalAmount, uint256 funded, uint256 released, uint64 deadline, uint64 fundingDeadline, uint64 deliveredAt, uint8 state)",
    "function post(uint256, uint64) returns (uint256)",
    "function claim(uint256)",
    "function fund(uint256, uint256)",
    "function markDelivered(uint256)",
    "function complete(uint256)",
  ];
  const at = (address: string, abi: string[]): BaseContract => new Contract(address, abi, wallet);
  const token = (address: string) => at(address, ["function approve(address, uint256) returns (bool)"]) as Token;
  return {
    registry: at(manifest.taskRegistry, registry) as Registry,
    gateway: at(manifest.paymentGateway, ["function fundWithUsdc(uint256, uint256, uint256) returns (uint256)"]) as Gateway,
    azl: token(manifest.external.azl),
    usdc: token(manifest.external.usdc),
  };
}

export async function mined(sent: Sent) {
  const tx = await sent;
  const receipt = await until(async () => (await tx.provider.getTransactionReceipt(tx.hash)) ?? undefined);
  if (receipt.status !== 1) {
    throw new Error(`${tx.hash} reverted`);
  }
}
