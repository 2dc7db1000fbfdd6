import { Wallet } from "ethers";
import { privateKeyToAccount } from "viem/accounts";

export { typedData as decode } from "./acceptance.js";

export function peers({ key }) {
  const account = privateKeyToAccount(key);
  const wallet = new Wallet(key);
  return {
    viem: (data) => account.signTypedData(data),
    ethers: ({ domain, types, message }) => wallet.signTypedData(domain, types, message),
  };
}
