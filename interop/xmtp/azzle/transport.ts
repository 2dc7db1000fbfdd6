// AZZLE's transport over XMTP, oddities included.

import { setTimeout as sleep } from "node:timers/promises";
import { Client, ConsentState, IdentifierKind, type DecodedMessage, type Dm } from "@xmtp/node-sdk";
import { getBytes, hexlify, ZeroHash, type Wallet } from "ethers";
import { linkType, type Envelope, type Payloads } from "./schemas.js";
import { checkEnvelope, checkLink, hashEnvelope, signLink } from "./wire.js";

export type Connection = { xmtp: string; db: string; peer: string };

// A Negotiation is this side's counter and hash chain, which live only in memory.
export class Negotiation {
  taskId?: string;
  sequence = 0;
  previousHash = ZeroHash;

  constructor(readonly id: string) {}
}

const identifier = (address: string) => ({ identifier: address.toLowerCase(), identifierKind: IdentifierKind.Ethereum });

export async function until<T>(probe: () => T | undefined | false | Promise<T | undefined | false>): Promise<T> {
  for (;;) {
    const found = await probe();
    if (found) {
      return found;
    }
    await sleep(50);
  }
}

export class Transport {
  // Upstream only logs these. Here they fail the run, since the other side is meant to send nothing invalid.
  readonly invalid: string[] = [];
  readonly #links = new Map<string, string>();
  readonly #envelopes: Envelope[] = [];

  private constructor(
    private readonly dm: Dm<unknown>,
    private readonly market: string,
    private readonly sender: Envelope["sender"],
  ) {}

  static async open(wallet: Wallet, market: string, { xmtp, db, peer }: Connection) {
    const options = { env: "local", apiUrl: xmtp, dbPath: db, disableDeviceSync: true, historySyncUrl: null } as const;
    const client = await Client.create(
      { type: "EOA", getIdentifier: () => identifier(wallet.address), signMessage: (text) => getBytes(wallet.signMessageSync(text)) },
      options,
    );
    const { conversations } = client;
    const dm = (await conversations.fetchDmByIdentifier(identifier(peer))) ?? (await conversations.createDmWithIdentifier(identifier(peer)));
    dm.updateConsentState(ConsentState.Allowed);

    // The link goes once, before the subscription, and history is never read.
    const link = signLink(wallet, hexlify(client.installationIdBytes), new Date().toISOString());
    await dm.sendText(JSON.stringify(link));
    const transport = new Transport(dm, market, { evmAddress: link.evmAddress, xmtpPublicKey: link.xmtpPublicKey });

    // The callback and the iterator both get every message, so each is handled twice.
    const stream = await conversations.streamAllMessages({ consentStates: [ConsentState.Allowed], onValue: (m) => transport.#receive(m) });
    void (async () => {
      for await (const message of stream) {
        transport.#receive(message);
      }
    })();
    return transport;
  }

  #receive({ content }: DecodedMessage<unknown>) {
    let value: { type?: unknown } | null;
    try {
      value = JSON.parse(String(content)) as typeof value;
    } catch {
      return;
    }
    try {
      if (value?.type === linkType) {
        const link = checkLink(value);
        this.#links.set(link.evmAddress.toLowerCase(), link.xmtpPublicKey);
        return;
      }
      const envelope = checkEnvelope(value);
      const { evmAddress, xmtpPublicKey } = envelope.sender;
      if (envelope.market !== this.market) {
        throw new Error(`the market is ${envelope.market}`);
      }
      const linked = this.#links.get(evmAddress.toLowerCase()) === xmtpPublicKey;
      // Its own messages come back too, and are always dropped.
      console.error(linked ? "received" : "dropped for want of a link:", envelope.type, envelope.sequence, "from", evmAddress);
      if (linked) {
        this.#envelopes.push(envelope);
      }
    } catch (error) {
      this.invalid.push(`${String(error)} in ${String(content)}`);
    }
  }

  // next waits for an envelope that handle does not throw on. As upstream, a refusal is logged and never answered.
  async next<T extends keyof Payloads>(types: T[], handle: (envelope: Envelope<T>) => void | Promise<void> = () => {}) {
    for (let i = 0; ; i++) {
      const envelope = (await until(() => this.#envelopes[i])) as Envelope<T>;
      if (types.includes(envelope.type)) {
        try {
          await handle(envelope);
          return envelope;
        } catch (error) {
          console.error("refused", envelope.type, envelope.sequence, String(error).split("\n")[0]);
        }
      }
    }
  }

  // The counter moves before the send and the hash after it, so overlapping sends share a previousHash.
  async send<T extends keyof Payloads>(negotiation: Negotiation, type: T, payload: Payloads[T]) {
    const envelope = checkEnvelope({
      schemaVersion: "azzle-xmtp-v2",
      type,
      negotiationId: negotiation.id,
      ...(negotiation.taskId && { taskId: negotiation.taskId }),
      market: this.market,
      sequence: ++negotiation.sequence,
      previousHash: negotiation.previousHash,
      timestamp: new Date().toISOString(),
      sender: this.sender,
      payload: { type: `azzle/${type}`, ...payload },
    });
    await this.say(JSON.stringify(envelope));
    negotiation.previousHash = hashEnvelope(envelope);
  }

  async say(text: string) {
    await this.dm.sendText(text);
  }
}
