// A real Solana VM, with the token programs, behind the RPC methods that payments use.
// The VM has no blocks or history, so those are kept here.
import {
  getAddressEncoder, getBase58Decoder, getProgramDerivedAddress, getSignatureFromTransaction, getTransactionDecoder,
} from "@solana/kit";
import { FailedTransactionMetadata, LiteSVM } from "litesvm";

const associatedTokenProgram = "ATokenGPvbdGVxr1b2hvZbsiqW5xWH25efTNsLJA8knL";
const devnetGenesis = "EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG";
const blockhashLifetime = 150;
const sol = 1_000_000_000n;

const bytesOf = (address) => getAddressEncoder().encode(address);
const decode = (base64) => getTransactionDecoder().decode(Buffer.from(base64, "base64"));
const errorOf = (result) => (result instanceof FailedTransactionMetadata ? String(result.err()) : null);

async function tokenAccount({ owner, program, mint }) {
  const seeds = [owner, program, mint].map(bytesOf);
  const [address] = await getProgramDerivedAddress({ programAddress: associatedTokenProgram, seeds });
  return address;
}

export class Solana {
  #vm = new LiteSVM();
  #height = 1000;
  #landed = new Map();
  /** How many of the next status queries fail, which leaves a settlement pending. */
  failingStatuses = 0;

  airdrop(address) {
    this.#vm.airdrop(address, sol);
  }

  /** Writes a mint of six decimals, and an account of the owner's that holds units of it. */
  async open({ owner, program, mint, units }) {
    const mintData = Buffer.alloc(82);
    mintData.set([6, 1], 44);
    this.#write(mint, program, mintData);

    const data = Buffer.alloc(165);
    data.set(bytesOf(mint), 0);
    data.set(bytesOf(owner), 32);
    data.writeBigUInt64LE(BigInt(units), 64);
    data[108] = 1;
    this.#write(await tokenAccount({ owner, program, mint }), program, data);
  }

  async balance(holding) {
    const { data } = this.#vm.getAccount(await tokenAccount(holding));
    return Number(Buffer.from(data).readBigUInt64LE(64));
  }

  expireBlockhash() {
    this.#vm.expireBlockhash();
    this.#height += 2 * blockhashLifetime;
  }

  answer({ id, method, params = [] }) {
    try {
      return { jsonrpc: "2.0", id, result: this.#methods[method](...params) };
    } catch (error) {
      return { jsonrpc: "2.0", id, error: { code: -32603, message: `${method}: ${error.message}` } };
    }
  }

  #methods = {
    getGenesisHash: () => devnetGenesis,
    getFirstAvailableBlock: () => 0,
    getEpochInfo: () => ({ absoluteSlot: this.#height, blockHeight: this.#height }),
    getLatestBlockhash: () =>
      this.#now({ blockhash: this.#vm.latestBlockhash(), lastValidBlockHeight: this.#height + blockhashLifetime }),
    getAccountInfo: (address) => this.#now(this.#read(address)),
    getMultipleAccounts: (addresses) => this.#now(addresses.map((address) => this.#read(address))),
    // The fee payer has not signed yet.
    simulateTransaction: (base64) =>
      this.#now({ err: errorOf(this.#vm.withSigverify(false).simulateTransaction(decode(base64))), logs: [] }),
    sendTransaction: (base64) => this.#send(decode(base64)),
    getSignatureStatuses: (ids) => {
      if (this.failingStatuses > 0) {
        this.failingStatuses--;
        throw new Error("the node is unhealthy");
      }
      return this.#now(ids.map((id) => this.#landed.get(id)?.status ?? null));
    },
    getSignaturesForAddress: (address, { before }) => {
      const history = [...this.#landed.values()].reverse().filter(({ message }) => message.includes(bytesOf(address)));
      return history.slice(history.findIndex(({ status }) => status.signature === before) + 1).map(({ status }) => status);
    },
    getTransaction: (id) => ({ transaction: { signatures: this.#landed.get(id).signatures } }),
  };

  // Like a real node, it acknowledges a transaction that has landed without running it again.
  #send(transaction) {
    const signature = getSignatureFromTransaction(transaction);
    if (!this.#landed.has(signature)) {
      const err = errorOf(this.#vm.withSigverify(true).sendTransaction(transaction));
      this.#landed.set(signature, {
        status: { signature, err, slot: this.#height, confirmationStatus: "confirmed" },
        signatures: Object.values(transaction.signatures).map((bytes) => getBase58Decoder().decode(bytes)),
        message: Buffer.from(transaction.messageBytes),
      });
    }
    return signature;
  }

  #now(value) {
    return { context: { slot: this.#height }, value };
  }

  #read(address) {
    const { exists, data, programAddress, lamports, executable } = this.#vm.getAccount(address);
    if (!exists) {
      return null;
    }
    const content = [Buffer.from(data).toString("base64"), "base64"];
    return { owner: programAddress, data: content, lamports: Number(lamports), executable, space: data.length };
  }

  #write(address, programAddress, data) {
    this.#vm.setAccount({ address, programAddress, data, lamports: sol, executable: false });
  }
}
