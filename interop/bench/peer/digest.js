import * as ethers from "ethers";
import * as viem from "viem";

const tag = ethers.id("azzle-task-settlement-v3-azl");
const types = ["bytes32", "uint256", "address", "address", "address", "uint256", "bytes32"];

export const decode = ([chainId, registry, poster, worker, amount, criteria]) => [
  tag,
  BigInt(chainId),
  registry,
  poster,
  worker,
  BigInt(amount),
  criteria,
];

export function peers() {
  const parameters = viem.parseAbiParameters(types.join());
  const paramTypes = types.map((type) => ethers.ParamType.from(type));
  const coder = ethers.AbiCoder.defaultAbiCoder();
  return {
    viem: (values) => viem.keccak256(viem.encodeAbiParameters(parameters, values)),
    ethers: (values) => ethers.keccak256(coder.encode(paramTypes, values)),
  };
}
