// Serves other people's x402 code to the Go tests, on one loopback port. Its argument describes
// the EVM chain. It prints its URL, and stops when its input ends.
import "../../loopback.mjs";

import { once } from "node:events";
import express from "express";
import { mcpaySeller } from "../mcpay/seller.js";
import { buy } from "./buyer.js";
import { facilitatorRoutes } from "./facilitator.js";
import { officialSeller, version1Seller } from "./seller.js";
import { Solana } from "./solana.js";

const app = express();
const server = app.listen(0, "127.0.0.1");
await once(server, "listening");
const url = `http://127.0.0.1:${server.address().port}`;

const vm = new Solana();
const config = {
  facilitatorUrl: `${url}/facilitator`,
  solana: { network: "solana:EtWTRABZaYq6iMfeYKouRu166VU2xqa1", rpcUrl: `${url}/solana` },
  evm: JSON.parse(process.argv[2]),
};

let shops = 0;
function openShop(handler) {
  const path = `/shop/${++shops}`;
  app.use(path, handler);
  return `${url}${path}/goods`;
}

const verbs = {
  open: (holding) => vm.open(holding),
  balance: (holding) => vm.balance(holding),
  expireBlockhash: () => vm.expireBlockhash(),
  failStatuses: (count) => (vm.failingStatuses = count),
  sell: (offer) => openShop(officialSeller(config, offer, () => {})),
  sellTooSlowlyOnce(offer) {
    let runs = 0;
    return openShop(officialSeller(config, offer, () => runs++ === 0 && vm.expireBlockhash()));
  },
  sellVersion1: async (offer) => openShop(await version1Seller(config, offer)),
  sellTools: (offer) => openShop(mcpaySeller(config, offer)),
  buy: (order) => buy(config, order),
};

const json = express.json({ strict: false });
app.post("/solana", json, (req, res) => res.json(vm.answer(req.body)));
app.use("/facilitator", json, await facilitatorRoutes(vm, config));
app.post("/control/:verb", json, async (req, res) => res.json((await verbs[req.params.verb](req.body)) ?? null));

console.log(url);
process.stdin.resume().on("end", () => process.exit());
