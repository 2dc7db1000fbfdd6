package money_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/souk/souk/settlement/money"
)

var azl = money.Asset{Network: money.Base, Address: "0x931517E9502F9d52CDF6F5AC7fca7925e2A1BBA3", Symbol: "AZL", Decimals: 18}

func Example() {
	usdc, _ := money.USDC(money.Solana)
	price := usdc.MustParse("0.05")
	fmt.Println(price.Units(), price.Add(price))
	fmt.Println(money.MustUSD("$0.4") + 3*money.Cent)
	// Output:
	// 50000 0.1 USDC
	// $0.43
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"0":                       "0",
		"1":                       "1000000000000000000",
		"\t1.5 azl\r\n":           "1500000000000000000",
		".25":                     "250000000000000000",
		"010":                     "10000000000000000000",
		"142_500_000":             "142500000000000000000000000",
		"0.000000000000000001":    "1",
		"0.100000000000000000000": "100000000000000000",
	} {
		if got, err := azl.Parse(text); err != nil || got.Units().String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s units", text, got.Units(), err, want)
		}
	}
}

func TestParseNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "decimal number",
		"1,000":                  "comma is ambiguous",
		"-1":                     "negative",
		"1e3":                    "decimal number",
		"0x10":                   "decimal number",
		"1 USDC":                 "number of AZL",
		"1.2.3":                  "decimal number",
		"0.0000000000000000001":  "at most 18 decimals",
		strings.Repeat("9", 70):  "too large",
		strings.Repeat("9", 999): "longer than",
	} {
		if _, err := azl.Parse(text); !errors.Is(err, money.ErrBadAmount) || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.20q) = %v, want an error with %q", text, err, want)
		}
	}
}

func TestAKeyPastedAsAnAmountIsNotEchoed(t *testing.T) {
	key := strings.Repeat("ab12", 16)
	if _, err := money.ParseUSD(key); err == nil || strings.Contains(err.Error(), "ab12") {
		t.Errorf("ParseUSD(key) = %v", err)
	}
}

func TestUSDText(t *testing.T) {
	for value, want := range map[money.USD]string{0: "$0.00", 1: "$0.000001", 47_500_000: "$47.50", -7000: "-$0.007"} {
		if got := value.String(); got != want {
			t.Errorf("%d prints as %s, want %s", int64(value), got, want)
		}
	}
	if _, err := money.ParseUSD("9223372036855"); err == nil {
		t.Error("a value past 64 bits parsed")
	}
	if got := money.USDFromUnits(new(big.Int).Lsh(big.NewInt(1), 64)); got != math.MaxInt64 {
		t.Errorf("2^64 units became %d", int64(got))
	}
}

func TestUSDFromJSON(t *testing.T) {
	for text, want := range map[string]money.USD{
		`0.05`: 50_000, `"16.29"`: 16_290_000, `1e-6`: 1, `1.2E+2`: 120_000_000, `null`: 0,
		`0.30000000000000004`: 300_000, `1.0049999999999999`: 1_005_000, `-0.65`: -650_000,
	} {
		var got money.USD
		if err := json.Unmarshal([]byte(text), &got); err != nil || got != want {
			t.Errorf("%s = %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{`true`, `"1/3"`, `1e999`, `1e99999999`, `""`} {
		if err := json.Unmarshal([]byte(text), new(money.USD)); err == nil {
			t.Errorf("%s was read as dollars", text)
		}
	}
	if b, _ := json.Marshal(money.MustUSD("0.125")); string(b) != "0.125" {
		t.Errorf("wrote %s", b)
	}
}

func TestAmountsAreImmutable(t *testing.T) {
	n := big.NewInt(5)
	amount := azl.Units(n)
	n.SetInt64(6)
	amount.Units().SetInt64(7)
	amount.Add(amount)
	if amount.Units().Int64() != 5 {
		t.Errorf("the amount became %v", amount.Units())
	}
}

func TestAssetsDoNotMix(t *testing.T) {
	lower := azl
	lower.Address = strings.ToLower(azl.Address)
	if sum := azl.MustParse("1").Add(lower.MustParse("2")).Add(money.Amount{}); sum.String() != "3 AZL" {
		t.Errorf("sum = %v", sum)
	}
	defer func() {
		if recover() == nil {
			t.Error("AZL was added to ether")
		}
	}()
	azl.MustParse("1").Add(money.Ether(money.Base).MustParse("1"))
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"1.5", "1_0.0_1 AZL", ".1", "1,0", "-0", "1e5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_ = new(money.USD).UnmarshalJSON([]byte(text))
		amount, err := azl.Parse(text)
		if err != nil {
			return
		}
		var stored money.Amount
		b, _ := json.Marshal(amount)
		if err := json.Unmarshal(b, &stored); err != nil || !stored.Equal(amount) || !azl.MustParse(amount.String()).Equal(amount) {
			t.Errorf("%q does not survive printing or JSON: %v, %v", text, stored, err)
		}
	})
}
