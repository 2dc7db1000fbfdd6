import { x402Client } from "@x402/core/client";
import { decodePaymentRequiredHeader, encodePaymentSignatureHeader } from "@x402/core/http";
import { ExactEvmScheme } from "@x402/evm/exact/client";
import { privateKeyToAccount } from "viem/accounts";

export function peers({ secret, network }) {
  const client = new x402Client().register(network, new ExactEvmScheme(privateKeyToAccount(secret)));
  return {
    "@x402/evm": async ({ Header }) =>
      encodePaymentSignatureHeader(await client.createPaymentPayload(decodePaymentRequiredHeader(Header))),
  };
}
