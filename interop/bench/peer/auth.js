import { createPrivateKey, randomUUID, sign } from "node:crypto";
import bs58 from "bs58";

export function peers({ keypair }) {
  const pair = Buffer.from(keypair.slice(2), "hex");
  const [d, x] = [pair.toString("base64url", 0, 32), pair.toString("base64url", 32)];
  const key = createPrivateKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", d, x } });
  const wallet = bs58.encode(pair.subarray(32));
  return {
    "node:crypto": () => {
      const timestamp = Date.now().toString();
      const nonce = randomUUID();
      const signature = sign(null, Buffer.from(`relayzero:${timestamp}:${nonce}`), key);
      return {
        "X-Rz-Wallet": wallet,
        "X-Rz-Signature": bs58.encode(signature),
        "X-Rz-Timestamp": timestamp,
        "X-Rz-Nonce": nonce,
      };
    },
  };
}

// As Go's http.Header.
export const encode = (headers) => Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value]]));
