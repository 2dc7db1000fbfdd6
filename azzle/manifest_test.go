package azzle_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/text/encoding/unicode"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/internal/vectors"
)

const secret = "0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"

func TestManifestVectors(t *testing.T) {
	for _, market := range []azzle.Market{azzle.Standard, azzle.Micro} {
		name := "azzle/manifest-v2-" + string(market) + ".json"
		// The file's keys are the struct's field names, and encoding/json ignores their case.
		var file struct {
			azzle.Manifest
			ChainID  string `json:"chainId"`
			External struct{ USDC, AZL common.Address }
		}
		vectors.Load(t, name, &file)
		want := file.Manifest
		want.ChainID, want.USDC, want.AZL = must(strconv.ParseUint(file.ChainID, 10, 64))(t), file.External.USDC, file.External.AZL
		equal(t, "the parsed manifest", *must(azzle.ParseManifest(vectors.Read(t, name)))(t), want)
		equal(t, "the embedded manifest", *must(azzle.BaseManifest(market))(t), want)
	}
	fails(t, errOf(azzle.ParseManifest(vectors.Read(t, "azzle/manifest-v1.json"))), azzle.ErrManifest, "retired V1")
	fails(t, errOf(azzle.BaseManifest("../micro")), azzle.ErrManifest, `write "standard" or "micro"`)
}

func TestManifestFilesAsPeopleSaveThem(t *testing.T) {
	clean := vectors.Read(t, "azzle/manifest-v2-micro.json")
	want, path := *must(azzle.ParseManifest(clean))(t), filepath.Join(t.TempDir(), "manifest.json")
	for name, b := range map[string][]byte{
		"BOM":              append([]byte("\ufeff"), clean...),
		"CRLF":             bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")),
		"UTF-16":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(clean))(t),
		"bare chain id":    bytes.ReplaceAll(clean, []byte(`"8453"`), []byte(`8453`)),
		"lower-case token": bytes.ReplaceAll(clean, []byte(want.AZL.Hex()), bytes.ToLower([]byte(want.AZL.Hex()))),
	} {
		if err := os.WriteFile(path, b, 0o600); err != nil {
			t.Fatal(err)
		}
		equal(t, name+", loaded", *must(azzle.LoadManifest(path))(t), want)
		equal(t, name+", parsed", *must(azzle.ParseManifest(b))(t), want)
	}
	fails(t, errOf(azzle.LoadManifest(path+".gone")), os.ErrNotExist, "manifest.json.gone")
}

func TestBadManifests(t *testing.T) {
	with := func(key string, value any) string {
		var fields map[string]any
		vectors.Load(t, "azzle/manifest-v2-standard.json", &fields)
		fields[key] = value
		return string(must(json.Marshal(fields))(t))
	}
	base := must(azzle.BaseManifest(azzle.Standard))(t)
	for text, want := range map[string]string{
		"":                                     "not valid JSON",
		secret:                                 "not valid JSON",
		"null":                                 "not a JSON object",
		"[]":                                   "not a JSON object",
		strings.Repeat("[", 100_000):           "not valid JSON",
		strings.Repeat(" ", 1<<20+1):           "larger than the limit",
		with("version", "1.0.0"):               `version: found "1.0.0"`,
		with("status", "pending"):              "status: this deployment is pending",
		with("market", nil):                    `market: found ""; write "standard" or "micro"`,
		with("market", secret):                 "market: found 66 bytes",
		with("chainId", nil):                   "chainId: is missing",
		with("chainId", "0x2105"):              `chainId: found "0x2105"`,
		with("chainId", 1):                     "external.chainId: is 8453, but chainId is 1",
		with("deploymentBlock", -1):            `deploymentBlock: found "-1"`,
		with("external", "none"):               "external: must be an object",
		with("external", nil):                  "external.usdc: is missing",
		with("taskRegistry", 7):                "taskRegistry: wallet: address",
		with("taskRegistry", secret):           "taskRegistry: wallet: address",
		with("usdOracle", common.Address{}):    "usdOracle: is missing or zero",
		with("escrowVault", base.TaskRegistry): "escrowVault: has the same address as taskRegistry",
		with("escrowVault", strings.Replace(base.EscrowVault.Hex(), "A", "a", 1)): "checksum",
	} {
		_, err := azzle.ParseManifest([]byte(text))
		fails(t, err, azzle.ErrManifest, want)
		if strings.Contains(err.Error(), secret[2:12]) {
			t.Errorf("%q shows a key", err)
		}
	}
}

func FuzzParseManifest(f *testing.F) {
	f.Add(vectors.Read(f, "azzle/manifest-v2-micro.json"))
	f.Add([]byte(`{"version":"2.0.0","market":"micro","chainId":1,"external":{}}`))
	f.Fuzz(func(t *testing.T, b []byte) {
		m, err := azzle.ParseManifest(b)
		if err != nil && (!errors.Is(err, azzle.ErrManifest) || len(err.Error()) > 500) {
			t.Fatal(err)
		}
		if err == nil && (m.ChainID == 0 || m.TaskRegistry == m.EscrowVault) {
			t.Fatalf("accepted %+v", m)
		}
	})
}
