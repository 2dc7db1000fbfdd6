import { wrapFetchWithPayment } from "@x402/fetch";
import { solanaClient } from "./pay-solana.js";

export async function peers(setup) {
  const paidFetch = wrapFetchWithPayment(fetch, await solanaClient(setup));
  return { "@x402/fetch": async (url) => (await paidFetch(url)).text() };
}
