package wallet_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/gagliardetto/solana-go"
	"golang.org/x/text/encoding/unicode"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

// Published test keys: the first account of Hardhat and anvil with its seed
// phrase, and the first case of RFC 8032.
const (
	evmHex     = "ac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"
	evmAddress = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"
	phrase     = "test test test test test test test test test test test junk"
	solanaHex  = "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60" +
		"d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
)

var (
	solanaPair    = ed25519.PrivateKey(must(hex.DecodeString(solanaHex)))
	solanaArray   = array(solanaPair)
	solanaBase58  = solana.PrivateKey(solanaPair).String()
	solanaAddress = solana.PublicKeyFromBytes(solanaPair[32:]).String()
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func array(b []byte) string { return strings.ReplaceAll(fmt.Sprintf("%d", b), " ", ",") }

// A reader turns key text, or the path of a key file, into the key's address.
type reader func(string) (address string, err error)

func evmReader[T string | []byte](read func(T) (*wallet.EVMKey, error)) reader {
	return func(s string) (string, error) {
		key, err := read(T(s))
		if err != nil {
			return "", err
		}
		return key.Address().Hex(), nil
	}
}

func solanaReader[T string | []byte](read func(T) (*solanakey.Key, error)) reader {
	return func(s string) (string, error) {
		key, err := read(T(s))
		if err != nil {
			return "", err
		}
		return key.PublicKey().String(), nil
	}
}

var (
	parseEVM, loadEVM       = evmReader(wallet.ParseEVMKey), evmReader(wallet.LoadEVMKey)
	parseSolana, loadSolana = solanaReader(solanakey.Parse), solanaReader(solanakey.Load)
)

func writeFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "key")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// assertHidden fails if any eight characters in a row of secret are in output.
func assertHidden(t *testing.T, output, secret string) {
	t.Helper()
	for i := range len(secret) - 7 {
		if strings.Contains(output, secret[i:i+8]) {
			t.Fatalf("%q shows %q of the secret", output, secret[i:i+8])
		}
	}
}

func TestKeysAsPeopleSaveThem(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, tc := range []struct {
		text        string
		parse, load reader
		want        string
	}{
		{evmHex, parseEVM, loadEVM, evmAddress},
		{"0x" + evmHex, parseEVM, loadEVM, evmAddress},
		{strings.ToUpper("0x" + evmHex), parseEVM, loadEVM, evmAddress},
		{solanaBase58, parseSolana, loadSolana, solanaAddress},
		{solanaArray, parseSolana, loadSolana, solanaAddress},
		{strings.ReplaceAll(solanaArray, ",", ",\r\n    "), parseSolana, loadSolana, solanaAddress},
	} {
		s := tc.text
		for _, saved := range []string{
			s, s + "\n", s + "\r\n", "\ufeff" + s, "\n \t" + s + "\u00a0\n\n", `"` + s + "\"\n", "'" + s + "'",
			must(utf16.String(s + "\r\n")),
		} {
			if got, err := tc.parse(saved); got != tc.want {
				t.Errorf("parse %q = %s, %v; want %s", saved, got, err, tc.want)
			}
			if got, err := tc.load(writeFile(t, saved)); got != tc.want {
				t.Errorf("load %q = %s, %v; want %s", saved, got, err, tc.want)
			}
		}
	}
}

func TestWrongKeysAreNamedButNotShown(t *testing.T) {
	damaged := bytes.Clone(solanaPair)
	damaged[3] ^= 1
	for _, tc := range []struct {
		parse      reader
		text, want string
	}{
		{parseEVM, " \n", "found nothing"},
		{parseEVM, evmHex[1:], "63 hex digits"},
		{parseEVM, evmHex + "00", "66 hex digits"},
		{parseEVM, "0x" + evmHex[1:] + "g", "characters that do not belong"},
		{parseEVM, strings.Repeat("0", 64), "zero or too large"},
		{parseEVM, strings.Repeat("f", 64), "zero or too large"},
		{parseEVM, evmAddress, "like an EVM address"},
		{parseEVM, solanaArray, "like a Solana key"},
		{parseEVM, solanaBase58, "like a Solana key"},
		{parseEVM, phrase, "seed phrase"},
		{parseEVM, "PRIVATE_KEY=0x" + evmHex, "NAME=value"},
		{parseEVM, evmHex + "\n" + evmHex, "several lines"},
		{parseEVM, evmHex[:32] + " " + evmHex[32:], "several words"},
		{parseSolana, "// my key\n" + solanaArray, "several lines"},
		{parseEVM, `{"crypto":{"ciphertext":"` + evmHex + `"}}`, "keystore"},
		{parseEVM, "./keys/evm.key", "path of a file"},
		{parseEVM, strings.Repeat(evmHex, 1000), "far more than any key"},
		{parseSolana, evmHex, "like an EVM key"},
		{parseSolana, "0x" + evmHex, "like an EVM key"},
		{parseSolana, solanaAddress, "Solana address or a bare seed"},
		{parseSolana, solana.PrivateKey(solanaPair.Seed()).String(), "Solana address or a bare seed"},
		{parseSolana, array(solanaPair.Seed()), "array of 32 numbers"},
		{parseSolana, array(damaged), "public half"},
		{parseSolana, solana.PrivateKey(damaged).String(), "public half"},
		{parseSolana, solanaArray[:100], "cut short"},
		{parseSolana, "[256" + solanaArray[4:], "0 to 255"},
		{parseSolana, solanaBase58[:80], "bytes of base58"},
		{parseSolana, solanaBase58[:40] + "0" + solanaBase58[41:], "characters that do not belong"},
		{parseSolana, "1. " + strings.ReplaceAll(phrase, " ", "\n2. "), "seed phrase"},
	} {
		_, err := tc.parse(tc.text)
		if err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("parse %.100q: got %v, want an error with %q", tc.text, err, tc.want)
			continue
		}
		assertHidden(t, err.Error(), tc.text)
	}
}

func TestSecretPastedAsPath(t *testing.T) {
	for _, secret := range []string{
		evmHex, "0x" + evmHex + "\n", evmHex[:40], "KEY=" + evmHex, phrase, solanaBase58, solanaArray,
		strings.ReplaceAll(solanaArray, ",", ",    "), base64.StdEncoding.EncodeToString(solanaPair),
	} {
		// A config file's paths are joined to its folder.
		for _, path := range []string{secret, filepath.Join(t.TempDir(), secret)} {
			for _, load := range []reader{loadEVM, loadSolana} {
				_, err := load(path)
				if err == nil || !strings.Contains(err.Error(), "put the key in a file") {
					t.Fatalf("load %q: %v", path, err)
				}
				assertHidden(t, err.Error(), secret)
			}
		}
	}
}

func TestUnreadableFileIsNamed(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "keys", "id.json")
	if _, err := loadSolana(missing); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing file: %v", err)
	}
	for _, path := range []string{missing, t.TempDir(), writeFile(t, phrase), writeFile(t, strings.Repeat(" ", 1<<20))} {
		if _, err := loadSolana(path); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", path)) {
			t.Errorf("load %s: %v", path, err)
		}
	}
}

func TestSave(t *testing.T) {
	evmKey, solanaKey := wallet.GenerateEVMKey(), solanakey.Generate()
	if evmKey.Address() == wallet.GenerateEVMKey().Address() || solanaKey.PublicKey() == solanakey.Generate().PublicKey() {
		t.Fatal("the same key was generated twice")
	}
	solanaCLI := func(path string) (string, error) {
		return must(solana.PrivateKeyFromSolanaKeygenFile(path)).PublicKey().String(), nil
	}
	for _, tc := range []struct {
		save, saveAnother func(string) error
		load              reader
		want              string
	}{
		{evmKey.Save, solanaKey.Save, loadEVM, evmKey.Address().Hex()},
		{solanaKey.Save, evmKey.Save, loadSolana, solanaKey.PublicKey().String()},
		{solanaKey.Save, evmKey.Save, solanaCLI, solanaKey.PublicKey().String()},
	} {
		path := filepath.Join(t.TempDir(), "key")
		if err := tc.save(path); err != nil {
			t.Fatal(err)
		}
		if err := tc.saveAnother(path); !errors.Is(err, fs.ErrExist) {
			t.Errorf("saving over a key: %v", err)
		}
		if got, err := tc.load(path); got != tc.want {
			t.Errorf("read back %s, %v; want %s", got, err, tc.want)
		}
		if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("mode = %v", mode)
		}
	}
}

func TestNewKeys(t *testing.T) {
	private, pair := must(crypto.HexToECDSA(evmHex)), bytes.Clone(solanaPair)
	evmKey, solanaKey := must(wallet.NewEVMKey(private)), must(solanakey.New(pair))
	*private = ecdsa.PrivateKey{}
	clear(pair)
	if _, err := evmKey.SignMessage(t.Context(), nil); err != nil || evmKey.Address().Hex() != evmAddress {
		t.Errorf("after wiping the caller's copy: %v, %v", evmKey, err)
	}
	// RFC 8032 gives the signature of the empty message.
	if sig := must(solanaKey.SignMessage(t.Context(), nil)); hex.EncodeToString(sig[:]) !=
		"e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e065224901555fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b" {
		t.Errorf("signature = %x", sig[:])
	}

	for i, key := range []*ecdsa.PrivateKey{
		nil, {}, {PublicKey: ecdsa.PublicKey{Curve: crypto.S256()}}, must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)),
	} {
		if _, err := wallet.NewEVMKey(key); err == nil {
			t.Errorf("bad EVM key %d was taken", i)
		}
	}
	for i, key := range [][]byte{nil, solanaPair.Seed(), pair} {
		if _, err := solanakey.New(key); err == nil {
			t.Errorf("bad Solana key %d was taken", i)
		}
	}
}

func TestKeysPrintRedacted(t *testing.T) {
	evmKey, solanaKey := must(wallet.ParseEVMKey([]byte(evmHex))), must(solanakey.New(solanaPair))
	scalar := must(hex.DecodeString(evmHex))
	// The forms in which reflection could come upon a secret.
	secrets := []any{scalar, solanaPair.Seed(), crypto.ToECDSAUnsafe(scalar).D.Bits()} //nolint:staticcheck // D is what would leak.
	type config struct {
		evm         *wallet.EVMKey
		evmValue    wallet.EVMKey
		signer      solanakey.Signer
		solanaValue solanakey.Key
	}
	nested := config{evmKey, *evmKey, solanaKey, *solanaKey}

	for _, verb := range strings.Fields("%v %+v %#v %s %q %x %X %d %o %b %c %U %e %t %w") {
		for _, value := range []any{evmKey, *evmKey, solanaKey, *solanaKey, nested, &nested} {
			output := fmt.Errorf(verb, value).Error()
			for _, secret := range secrets {
				printed := fmt.Errorf(verb, secret).Error()
				if middle := printed[len(printed)/2:]; strings.Contains(output, middle[:len(middle)/2]) {
					t.Errorf("%s of %T shows a secret: %s", verb, value, output)
				}
			}
		}
	}

	for key, want := range map[any]string{
		evmKey:    "EVM key " + evmAddress + " (redacted)",
		solanaKey: "Solana key " + solanaAddress + " (redacted)",
	} {
		var text, structured bytes.Buffer
		slog.New(slog.NewTextHandler(&text, nil)).Info("", "key", key)
		slog.New(slog.NewJSONHandler(&structured, nil)).Info("", "key", key)
		for _, output := range []string{
			fmt.Sprintf("%#v", key), fmt.Sprintf("%x", key), string(must(json.Marshal(key))), text.String(), structured.String(),
		} {
			if !strings.Contains(output, want) {
				t.Errorf("got %s, want %s", output, want)
			}
		}
	}
}

func TestParseEVMAddress(t *testing.T) {
	digits := evmAddress[2:]
	for _, text := range []string{evmAddress, "0x" + strings.ToLower(digits), "0x" + strings.ToUpper(digits)} {
		if got, err := wallet.ParseEVMAddress(text); got.Hex() != evmAddress {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"":                 "found nothing",
		"0xF" + digits[1:]: "checksum",
		digits:             "does not start with 0x",
		evmAddress[:40]:    "38 hex digits",
		solanaAddress:      "Solana address",
		"0x" + evmHex:      "like an EVM key",
	} {
		_, err := wallet.ParseEVMAddress(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("%q: got %v, want %q", text, err, want)
		}
		assertHidden(t, err.Error(), evmHex)
	}
}

func FuzzParseKey(f *testing.F) {
	for _, seed := range []string{evmHex, "\ufeff0x" + evmHex, solanaArray, solanaBase58, solanaAddress, phrase, "[]", "\xff\xfe["} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, evmErr := parseEVM(text)
		_, solanaErr := parseSolana(text)
		if evmErr == nil && solanaErr == nil {
			t.Fatal("the text is a key of both chains")
		}
		if err := errors.Join(evmErr, solanaErr); len(text) >= 24 && !strings.Contains(text, " ") && strings.Contains(err.Error(), text[:24]) {
			t.Fatalf("the error repeats the text: %v", err)
		}
	})
}
