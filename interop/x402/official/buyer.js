// The official client.
import { createKeyPairSignerFromBytes } from "@solana/kit";
import { x402Client } from "@x402/core/client";
import { decodePaymentResponseHeader } from "@x402/core/http";
import { ExactEvmScheme } from "@x402/evm/exact/client";
import { wrapFetchWithPayment } from "@x402/fetch";
import { ExactSvmScheme } from "@x402/svm/exact/client";
import { privateKeyToAccount } from "viem/accounts";

export async function buy({ solana }, { url, secret, network, asset }) {
  const scheme = network === solana.network
    ? new ExactSvmScheme(await createKeyPairSignerFromBytes(Buffer.from(secret.slice(2), "hex")), { rpcUrl: solana.rpcUrl })
    : new ExactEvmScheme(privateKeyToAccount(secret));
  // It knows no USDC on the devnet's chain.
  const client = new x402Client().register(network, scheme).setSpendControls({ allowedAssets: [{ network, asset }] });
  const response = await wrapFetchWithPayment(fetch, client)(url);
  const settlement = response.headers.get("PAYMENT-RESPONSE");
  return { status: response.status, body: await response.text(), settlement: settlement && decodePaymentResponseHeader(settlement) };
}
