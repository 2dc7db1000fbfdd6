// The part of AZZLE's task registry that the peers use.
export const registryABI = [
  "function taskCount() view returns (uint256)",
  "function tasks(uint256) view returns (address poster, address worker, uint256 totalAmount, uint256 funded, uint256 released, uint64 deadline, uint64 fundingDeadline, uint64 deliveredAt, uint8 state)",
  "function post(uint256 totalAmount, uint64 deadline) returns (uint256 taskId)",
  "function claim(uint256 taskId)",
  "function fund(uint256 taskId, uint256 amount)",
  "function markDelivered(uint256 taskId)",
  "function complete(uint256 taskId)",
  "event TaskPosted(uint256 indexed taskId, address indexed poster, uint256 totalAmount, uint256 amountUsd6, uint64 deadline)",
];

export const POSTED = 1;
