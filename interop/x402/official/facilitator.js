// The official facilitator, on the Solana VM and on the devnet's EVM chain.
import { generateKeyPairSigner } from "@solana/kit";
import { x402Facilitator } from "@x402/core/facilitator";
import { toFacilitatorEvmSigner } from "@x402/evm";
import { ExactEvmScheme } from "@x402/evm/exact/facilitator";
import { toFacilitatorSvmSigner } from "@x402/svm";
import { ExactSvmScheme } from "@x402/svm/exact/facilitator";
import { ExactSvmSchemeV1 } from "@x402/svm/exact/v1/facilitator";
import express from "express";
import { createWalletClient, http, publicActions } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { foundry } from "viem/chains";

// The limits of RelayZero's facilitator, which are far below the defaults.
const hostedLimits = { maxComputeUnits: 40_000, maxPriorityFeeMicroLamports: 5 };

export async function facilitatorRoutes(vm, { solana, evm }) {
  const feePayer = await generateKeyPairSigner();
  vm.airdrop(feePayer.address);
  const svmSigner = toFacilitatorSvmSigner(feePayer, { defaultRpcUrl: solana.rpcUrl });

  const account = privateKeyToAccount(evm.facilitatorKey);
  const wallet = createWalletClient({ account, chain: foundry, transport: http(evm.rpcUrl), pollingInterval: 20 });
  const evmSigner = toFacilitatorEvmSigner({ ...wallet.extend(publicActions), address: account.address });

  const facilitator = new x402Facilitator()
    .register(solana.network, new ExactSvmScheme(svmSigner, undefined, hostedLimits))
    .registerV1("solana-devnet", new ExactSvmSchemeV1(svmSigner))
    .register(evm.network, new ExactEvmScheme(evmSigner));

  const routes = express.Router().get("/supported", (_, res) => res.json(facilitator.getSupported()));
  for (const step of ["verify", "settle"]) {
    routes.post(`/${step}`, async ({ body }, res) => res.json(await facilitator[step](body.paymentPayload, body.paymentRequirements)));
  }
  return routes;
}
