package keystore_test

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	geth "github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/crypto"
	"golang.org/x/text/encoding/unicode"

	"github.com/souk/souk/settlement/wallet/keystore"
)

// The first of the well-known test accounts. ethers wrote testdata/ethers.json from it.
const (
	hexKey         = "ac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"
	address        = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"
	ethersPassword = "cafe\u0301 au lait"
	password       = "hunter2 é"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func fromGeth(password string) string {
	key := must(crypto.HexToECDSA(hexKey))
	return string(must(geth.EncryptKey(&geth.Key{Address: crypto.PubkeyToAddress(key.PublicKey), PrivateKey: key}, password, 16, 1)))
}

// withPBKDF2 follows the specification. Like Foundry's files, it names no address.
func withPBKDF2() string {
	salt, iv := []byte("salt"), make([]byte, aes.BlockSize)
	derived := must(pbkdf2.Key(sha256.New, password, salt, 10, 32))
	text := crypto.FromECDSA(must(crypto.HexToECDSA(hexKey)))
	cipher.NewCTR(must(aes.NewCipher(derived[:16])), iv).XORKeyStream(text, text)
	return fmt.Sprintf(`{"version":3,"crypto":{"cipher":"aes-128-ctr","cipherparams":{"iv":"%x"},"ciphertext":"%x","kdf":"pbkdf2",`+
		`"kdfparams":{"c":10,"dklen":32,"prf":"hmac-sha256","salt":"%x"},"mac":"%x"}}`, iv, text, salt, crypto.Keccak256(derived[16:], text))
}

func utf16(text string) string {
	return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
}

func TestOpensWhatToolsWrite(t *testing.T) {
	for name, tc := range map[string]struct{ keystore, passwordFile string }{
		"geth":                {fromGeth(password), password},
		"ethers":              {string(must(os.ReadFile("testdata/ethers.json"))), ethersPassword},
		"pbkdf2":              {withPBKDF2(), password + "\n"},
		"BOM and CRLF":        {"\ufeff" + fromGeth(password) + "\r\n", "\ufeff" + password + "\r\n"},
		"PowerShell":          {utf16(fromGeth(password)), utf16(password + "\r\n")},
		"cmd's echo":          {fromGeth(password), password + " \r\n"},
		"spaces that count":   {fromGeth(" a "), " a \n"},
		"no password":         {fromGeth(""), "\n"},
		"0x before hex texts": {strings.NewReplacer(`"iv":"`, `"iv":"0x`, `"salt":"`, `"salt":"0x`).Replace(fromGeth(password)), password},
	} {
		secret := must(keystore.ReadPassword(write(t, tc.passwordFile)))
		if key, err := keystore.Load(write(t, tc.keystore), secret); err != nil || key.Address().Hex() != address {
			t.Errorf("%s: Load gave %v, %v", name, key, err)
		}
		if key, err := keystore.Decrypt([]byte(tc.keystore), secret); err != nil || key.Address().Hex() != address {
			t.Errorf("%s: Decrypt gave %v, %v", name, key, err)
		}
	}
}

func TestWrongPassword(t *testing.T) {
	for _, text := range []string{fromGeth(password), withPBKDF2()} {
		if _, err := keystore.Decrypt([]byte(text), "hunter3"); !errors.Is(err, keystore.ErrWrongPassword) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("got %v", err)
		}
	}
}

func TestRefusesDamageAndCostlyParameters(t *testing.T) {
	scrypt, iterated := fromGeth(password), withPBKDF2()
	_, iv, _ := strings.Cut(scrypt, `"iv":"`)
	for _, tc := range []struct{ text, old, changed, want string }{
		{scrypt, `"n":16`, `"n":1073741824`, "kdfparams.n"},
		{scrypt, `"n":16`, `"n":2097152`, "1 GiB"},
		{scrypt, `"n":16,"p":1`, `"n":262144,"p":9`, "standard work"},
		{scrypt, `"n":16`, `"n":15`, "power of two"},
		{scrypt, `"n":16`, `"n":"16"`, "kdfparams.n"},
		{scrypt, `"p":1`, `"p":0`, "kdfparams.p"},
		{scrypt, `"r":8`, `"r":-8`, "kdfparams.r"},
		{scrypt, `"dklen":32`, `"dklen":16`, "kdfparams.dklen"},
		{scrypt, `"kdfparams"`, `"other"`, "kdfparams.salt"},
		{scrypt, `"scrypt"`, `"argon2"`, "crypto.kdf"},
		{scrypt, `aes-128-ctr`, `aes-128-cbc`, "crypto.cipher"},
		{scrypt, `"version":3`, `"version":4`, "version"},
		{scrypt, iv[:32], "00", "cipherparams.iv"},
		{scrypt, iv[:32], strings.Repeat("0", 32), "the file's address"},
		{iterated, `"c":10`, `"c":1e12`, "kdfparams.c"},
		{iterated, `"hmac-sha256"`, `7`, "kdfparams.prf"},
		{scrypt, `"version":3`, `"version":3,`, "malformed"},
		{hexKey, "", "", "a plain key needs no password"},
		{strings.Repeat(" ", 1<<17), "", "", "limit"},
	} {
		_, err := keystore.Decrypt([]byte(strings.Replace(tc.text, tc.old, tc.changed, 1)), password)
		if err == nil || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), hexKey[:8]) {
			t.Errorf("%s: got %v, want %q", tc.changed, err, tc.want)
		}
	}
}

func TestPasswordErrorsShowNoPassword(t *testing.T) {
	for _, path := range []string{"hunter2", write(t, "hunter2\nhunter3\n")} {
		if _, err := keystore.ReadPassword(path); err == nil || strings.Contains(err.Error(), "hunter") {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzDecrypt(f *testing.F) {
	f.Add(fromGeth(password))
	f.Add(withPBKDF2())
	f.Fuzz(func(t *testing.T, text string) {
		if key, err := keystore.Decrypt([]byte(text), password); (key == nil) == (err == nil) {
			t.Errorf("got %v, %v", key, err)
		}
	})
}

func ExampleLoad() {
	key, err := keystore.Load("testdata/ethers.json", "café au lait")
	fmt.Println(key, err)
	// Output: EVM key 0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266 (redacted) <nil>
}
