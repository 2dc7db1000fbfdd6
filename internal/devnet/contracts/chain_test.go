package contracts_test

import (
	"bytes"
	"math/big"
	"strconv"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/math"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/signer/core/apitypes"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
)

func callMsg(to common.Address, data []byte) ethereum.CallMsg {
	return ethereum.CallMsg{From: contracts.Named("stranger").Address, To: &to, Data: data}
}

// signUSDC signs an EIP-3009 message as go-ethereum hashes it. Fields are a name, a type and a value.
func (p *player) signUSDC(signer, primaryType string, fields ...[3]string) []byte {
	data := apitypes.TypedData{
		Types: apitypes.Types{"EIP712Domain": {
			{Name: "name", Type: "string"}, {Name: "version", Type: "string"},
			{Name: "chainId", Type: "uint256"}, {Name: "verifyingContract", Type: "address"},
		}},
		Domain: apitypes.TypedDataDomain{
			Name: "USD Coin", Version: "2", ChainId: math.NewHexOrDecimal256(evmchain.ChainID), VerifyingContract: p.USDC.Hex(),
		},
		PrimaryType: primaryType,
		Message:     apitypes.TypedDataMessage{},
	}
	for _, f := range fields {
		data.Types[primaryType] = append(data.Types[primaryType], apitypes.Type{Name: f[0], Type: f[1]})
		data.Message[f[0]] = f[2]
	}
	digest, _, err := apitypes.TypedDataAndHash(data)
	if err != nil {
		p.t.Fatal(err)
	}
	signature := must(crypto.Sign(digest, contracts.Named(signer).Key))
	signature[crypto.RecoveryIDOffset] += 27
	return signature
}

func TestUSDCAuthorizations(t *testing.T) {
	t.Parallel()
	net := openForBusiness(t)
	poster, payee := contracts.Named("poster").Address.Hex(), contracts.Named("worker2").Address.Hex()
	nonce := common.Hash{7}.Hex()
	authorize := func(p *player, signer, primaryType string, after, before int64) (terms string, signature []byte) {
		from, until := strconv.FormatInt(after, 10), strconv.FormatInt(before, 10)
		return "@poster @worker2 5000000 " + from + " " + until + " " + nonce, p.signUSDC(signer, primaryType,
			[3]string{"from", "address", poster}, [3]string{"to", "address", payee}, [3]string{"value", "uint256", "5000000"},
			[3]string{"validAfter", "uint256", from}, [3]string{"validBefore", "uint256", until}, [3]string{"nonce", "bytes32", nonce})
	}
	const transfer, transferVRS = "usdc.transferWithAuthorization %s %#x", "usdc.transferWithAuthorization %s %d %#x %#x"

	t.Run("pays once", func(t *testing.T) {
		p := net.play(t, "standard")
		terms, sig := authorize(p, "poster", "TransferWithAuthorization", 0, p.after(time.Hour))
		p.run(transferVRS, terms, sig[64], sig[:32], sig[32:64])
		p.reverts("FiatTokenV2: authorization is used or canceled", transfer, terms, sig)
		p.reads("usdc.balanceOf @worker2", "5e6")
		p.reads("usdc.authorizationState @poster "+nonce, "true")
	})

	t.Run("both ends of the window are excluded", func(t *testing.T) {
		p := net.play(t, "standard")
		terms, sig := authorize(p, "poster", "TransferWithAuthorization", p.after(time.Second), p.after(2*time.Second))
		p.reverts("FiatTokenV2: authorization is not yet valid", transfer, terms, sig)
		p.reverts("FiatTokenV2: authorization is expired", transfer, terms, sig)
	})

	t.Run("needs the payer's signature", func(t *testing.T) {
		p := net.play(t, "standard")
		terms, sig := authorize(p, "worker", "TransferWithAuthorization", 0, p.after(time.Hour))
		p.reverts("FiatTokenV2: invalid signature", transfer, terms, sig)
	})

	t.Run("only the payee receives", func(t *testing.T) {
		p := net.play(t, "standard")
		terms, sig := authorize(p, "poster", "ReceiveWithAuthorization", 0, p.after(time.Hour))
		p.reverts("FiatTokenV2: invalid signature", transfer, terms, sig)
		p.reverts("FiatTokenV2: caller must be the payee", "usdc.receiveWithAuthorization %s %#x", terms, sig)
		p.run("worker2 usdc.receiveWithAuthorization %s %#x", terms, sig)
		p.reads("usdc.balanceOf @worker2", "5e6")
	})

	t.Run("can be cancelled", func(t *testing.T) {
		p := net.play(t, "standard")
		terms, sig := authorize(p, "poster", "TransferWithAuthorization", 0, p.after(time.Hour))
		cancel := p.signUSDC("poster", "CancelAuthorization", [3]string{"authorizer", "address", poster}, [3]string{"nonce", "bytes32", nonce})
		p.run("usdc.cancelAuthorization @poster %s %d %#x %#x", nonce, cancel[64], cancel[:32], cancel[32:64])
		p.reverts("FiatTokenV2: authorization is used or canceled", transfer, terms, sig)
	})
}

func TestMulticall3(t *testing.T) {
	t.Parallel()
	p := openForBusiness(t).play(t, "standard")
	multicall := common.HexToAddress("0xca11bde05977b3631167028862be2a173976ca11")
	type call3 struct {
		Target       common.Address
		AllowFailure bool
		CallData     []byte
	}
	self := func(function string, args ...any) call3 {
		return call3{multicall, false, must(contracts.Pack("Multicall3", function, args...))}
	}
	aggregate := func(calls ...call3) ([]byte, string) {
		return p.call(callMsg(multicall, must(contracts.Pack("Multicall3", "aggregate3", calls))))
	}
	head := must(p.client.HeaderByNumber(t.Context(), nil))
	failing := call3{p.names["usdOracle"], true, must(contracts.Pack("AzlUsdOracle", "quoteAzlForUsd", new(big.Int)))}

	data, revert := aggregate(
		self("getBlockNumber"), self("getCurrentBlockTimestamp"), self("getChainId"), self("getLastBlockHash"),
		self("getBlockHash", new(big.Int).Sub(head.Number, common.Big1)), self("getEthBalance", p.names["burn"]), failing)
	if revert != "" {
		t.Fatal(revert)
	}
	var results []struct {
		Success    bool
		ReturnData []byte
	}
	if err := must(contracts.ABI("Multicall3")).UnpackIntoInterface(&results, "aggregate3", data); err != nil {
		t.Fatal(err)
	}
	want := []*big.Int{
		head.Number, new(big.Int).SetUint64(head.Time), big.NewInt(evmchain.ChainID),
		head.ParentHash.Big(), head.ParentHash.Big(), integer("1e22"),
	}
	for i, w := range want {
		if got := new(big.Int).SetBytes(results[i].ReturnData); !results[i].Success || got.Cmp(w) != 0 {
			t.Errorf("call %d = %d, want %d", i, got, w)
		}
	}
	if last := results[len(want)]; last.Success || !bytes.Contains(last.ReturnData, []byte("AzlOracle: zero")) {
		t.Errorf("the failing call gave %+v, want its revert data", last)
	}

	failing.AllowFailure = false
	if _, revert := aggregate(failing); revert != "Multicall3: call failed" {
		t.Errorf("a required call that fails: revert %q", revert)
	}
}

func TestMulticall3OlderForms(t *testing.T) {
	t.Parallel()
	p := openForBusiness(t).play(t, "standard")
	type call struct {
		Target       common.Address
		AllowFailure bool
		Value        *big.Int
		CallData     []byte
	}
	symbol := call{p.USDC, false, new(big.Int), must(contracts.Pack("Usdc", "symbol"))}
	good, bad := []call{symbol}, []call{{p.USDC, true, new(big.Int), nil}, symbol}
	const failed = "Multicall3: call failed"
	for _, c := range []struct {
		function string
		args     []any
		revert   string
	}{
		{"aggregate", []any{good}, ""},
		{"aggregate", []any{bad}, failed},
		{"blockAndAggregate", []any{good}, ""},
		{"blockAndAggregate", []any{bad}, failed},
		{"tryAggregate", []any{false, bad}, ""},
		{"tryAggregate", []any{true, bad}, failed},
		{"tryBlockAndAggregate", []any{false, bad}, ""},
		{"aggregate3Value", []any{bad}, ""},
		{"aggregate3Value", []any{[]call{{p.USDC, true, common.Big1, nil}}}, "Multicall3: value mismatch"},
	} {
		data, revert := p.call(callMsg(p.Multicall3, must(contracts.Pack("Multicall3", c.function, c.args...))))
		if revert != c.revert || (revert == "" && !bytes.Contains(data, []byte("USDC"))) {
			t.Errorf("%s%v = %x, revert %q; want revert %q", c.function, c.args, data, revert, c.revert)
		}
	}
}

func TestL1FeeIsWithinItsUpperBound(t *testing.T) {
	t.Parallel()
	p := start(t, nil).play(t, "standard")
	if want := common.HexToAddress("0x420000000000000000000000000000000000000F"); p.GasPriceOracle != want {
		t.Fatalf("the oracle is at %s, want %s", p.GasPriceOracle, want)
	}
	previous := new(big.Int)
	for _, size := range []int{1, 200, 9000} {
		fee := p.number("gasPriceOracle.getL1Fee %#x", make([]byte, size))
		bound := p.number("gasPriceOracle.getL1FeeUpperBound %d", size)
		if fee.Cmp(previous) <= 0 || fee.Cmp(bound) > 0 {
			t.Errorf("%d bytes cost %d; want above %d and at most %d", size, fee, previous, bound)
		}
		previous = fee
	}
}
