// SPDX-License-Identifier: MIT
pragma solidity 0.8.24;

/// Stands in for Base's quote of the L1 data fee, at a flat price per byte. The
/// devnet's chain does not charge it.
contract GasPriceOracle {
    uint256 private constant WEI_PER_BYTE = 0.01 gwei;
    uint256 private constant SIGNATURE_BYTES = 68;

    function getL1Fee(bytes calldata unsignedTx) external pure returns (uint256) {
        return (unsignedTx.length + SIGNATURE_BYTES) * WEI_PER_BYTE;
    }

    /// Allows for data that grows when compressed, so it is always above getL1Fee.
    function getL1FeeUpperBound(uint256 unsignedTxSize) external pure returns (uint256) {
        uint256 size = unsignedTxSize + SIGNATURE_BYTES;
        return (size + size / 255 + 16) * WEI_PER_BYTE;
    }
}
