import { createKeyPairSignerFromBytes } from "@solana/kit";
import { x402Client } from "@x402/core/client";
import { decodePaymentRequiredHeader, encodePaymentSignatureHeader } from "@x402/core/http";
import { ExactSvmScheme } from "@x402/svm/exact/client";

export async function solanaClient({ keypair, rpcUrl, network }) {
  const signer = await createKeyPairSignerFromBytes(Buffer.from(keypair.slice(2), "hex"));
  // registerExactSvmScheme takes no RPC URL, and would ask a public node.
  return new x402Client().register(network, new ExactSvmScheme(signer, { rpcUrl }));
}

export async function peers(setup) {
  const client = await solanaClient(setup);
  return {
    "@x402/svm": async ({ Header }) =>
      encodePaymentSignatureHeader(await client.createPaymentPayload(decodePaymentRequiredHeader(Header))),
  };
}
