// Paid routes, whose handler answers "goods:" and the request's body.
import { HTTPFacilitatorClient, x402ResourceServer } from "@x402/core/server";
import { ExactEvmScheme } from "@x402/evm/exact/server";
import { paymentMiddleware } from "@x402/express";
import { declarePaymentIdentifierExtension, PAYMENT_IDENTIFIER } from "@x402/extensions/payment-identifier";
import { ExactSvmScheme } from "@x402/svm/exact/server";
import express from "express";

const goods = (req, res) => res.send(`goods:${req.body ?? ""}`);

/** The official middleware, which serves version 2 only. */
export function officialSeller({ facilitatorUrl, solana, evm }, { network, asset, amount, payTo, extra }, beforeReply) {
  const server = new x402ResourceServer(new HTTPFacilitatorClient({ url: facilitatorUrl }))
    .register(solana.network, new ExactSvmScheme({ rpcUrl: solana.rpcUrl }))
    .register(evm.network, new ExactEvmScheme());
  const route = {
    accepts: { scheme: "exact", network, payTo, price: { asset, amount, extra }, extra },
    extensions: { [PAYMENT_IDENTIFIER]: declarePaymentIdentifierExtension(true) },
  };
  return express.Router().use(express.text({ type: () => true }), paymentMiddleware({ "*": route }, server), (req, res) => {
    beforeReply();
    goods(req, res);
  });
}

/** A version 1 seller of our own making, which leaves every check to the official facilitator. */
export async function version1Seller({ facilitatorUrl }, { asset, amount, payTo }) {
  const facilitator = new HTTPFacilitatorClient({ url: facilitatorUrl });
  const { scheme, network, extra } = (await facilitator.getSupported()).kinds.find((kind) => kind.x402Version === 1);
  const offer = { scheme, network, extra, asset, payTo, maxAmountRequired: amount, maxTimeoutSeconds: 60, resource: "goods", description: "" };
  return async (req, res) => {
    const header = req.get("X-PAYMENT");
    const settlement = header && (await facilitator.settle(JSON.parse(atob(header)), offer));
    if (!settlement?.success) {
      return res.status(402).json({ x402Version: 1, error: settlement?.errorReason, accepts: [offer] });
    }
    goods(req, res.set("X-PAYMENT-RESPONSE", btoa(JSON.stringify(settlement))));
  };
}
