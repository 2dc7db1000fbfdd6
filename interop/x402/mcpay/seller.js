// mcpay has an install of its own, because it needs older versions of the x402 packages' dependencies.
import { createMcpPaidHandler } from "mcpay/handler";

/** An Express handler with the paid tools "goods", and "broken", which fails. */
export function mcpaySeller({ facilitatorUrl }, { amount, payTo }) {
  const price = `$${amount / 1e6}`;
  const text = (text) => ({ content: [{ type: "text", text }] });
  const handle = createMcpPaidHandler(
    (server) => {
      server.paidTool("goods", "Works", price, {}, {}, () => text("goods:"));
      server.paidTool("broken", "Fails", price, {}, {}, () => ({ ...text("out of stock"), isError: true }));
    },
    { facilitator: { url: facilitatorUrl }, recipient: { "solana-devnet": payTo } },
    {},
    { disableSse: true },
  );
  return async (req, res) => {
    const body = req.method === "POST" ? req : undefined;
    const response = await handle(new Request("http://127.0.0.1/mcp", { method: req.method, headers: req.headers, body, duplex: "half" }));
    res.status(response.status).setHeaders(response.headers).end(await response.text());
  };
}
