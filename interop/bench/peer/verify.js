import * as ethers from "ethers";
import * as viem from "viem";

import { typedData } from "./acceptance.js";

export const decode = (input) => ({ ...typedData(input), address: input.Worker, signature: input.Signature });

export const peers = () => ({
  viem: viem.verifyTypedData,
  ethers: ({ domain, types, message, signature, address }) =>
    ethers.verifyTypedData(domain, types, message, signature).toLowerCase() === address,
});
