// The EIP-712 value that the sign and verify rows share.
const types = {
  Settlement: [
    { name: "settlementDigest", type: "bytes32" },
    { name: "poster", type: "address" },
    { name: "worker", type: "address" },
    { name: "chainId", type: "uint256" },
  ],
};

export const typedData = ({ ChainID, Digest, Poster, Worker }) => ({
  domain: { name: "AZZLE Settlement v2", version: "2", chainId: ChainID },
  types,
  primaryType: "Settlement",
  message: { settlementDigest: Digest, poster: Poster, worker: Worker, chainId: BigInt(ChainID) },
});
