package keystore

import (
	"bytes"
	"crypto/aes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	geth "github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/text/unicode/norm"

	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/internal/textfile"
	"github.com/souk/souk/settlement/wallet"
)

const (
	maxFileBytes = 64 << 10
	keySize      = 32
)

// ErrWrongPassword reports a password that does not open a keystore. Some kinds of damage to the file look the same.
var ErrWrongPassword = errors.New("wrong password, or the keystore is damaged")

// Load decrypts the keystore in a file, as [Decrypt] does.
func Load(path, password string) (*wallet.EVMKey, error) {
	return secret.Load("keystore: key", path, maxFileBytes, func(text []byte) (*wallet.EVMKey, error) { return decrypt(text, password) })
}

// Decrypt opens a keystore of at most 64 KiB. It refuses one that would take over
// 1 GiB of memory, or many times the usual second of work.
func Decrypt(text []byte, password string) (key *wallet.EVMKey, err error) {
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("keystore: %d bytes is over the limit of %d", len(text), maxFileBytes)
	}
	if text, err = textfile.Decode(text); err == nil {
		key, err = decrypt(text, password)
	}
	if err != nil {
		return nil, fmt.Errorf("keystore: %w", err)
	}
	return key, nil
}

// ReadPassword returns the one line in a file, without a byte-order mark or line ending.
// Its errors leave out the path, since any text could be a password given in its place.
func ReadPassword(path string) (string, error) {
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return "", fmt.Errorf("keystore: password file: %w; put the password in a file and give that file's path", secret.WithoutPath(err))
	}
	password := strings.Trim(string(text), "\r\n")
	if strings.ContainsAny(strings.TrimSpace(password), "\r\n") {
		return "", errors.New("keystore: password file: it has several lines; keep only the password")
	}
	return password, nil
}

type file struct {
	Version json.Number
	Address string
	Crypto  geth.CryptoJSON // Older tools capitalise the name, which encoding/json overlooks.
}

func decrypt(text []byte, password string) (*wallet.EVMKey, error) {
	var f file
	// The decoder's errors quote their input, which may be a plain key.
	switch err := json.Unmarshal(text, &f); {
	case err != nil && bytes.ContainsRune(text, '{'):
		return nil, errors.New("the keystore's JSON is malformed or cut short; restore the file from a backup")
	case err != nil || f.Crypto.CipherText == "":
		return nil, errors.New(`found no keystore, which is a JSON object with a "crypto" member; a plain key needs no password`)
	}
	if err := f.check(); err != nil {
		return nil, err
	}
	for _, spelling := range spellings(password) {
		scalar, err := geth.DecryptDataV3(f.Crypto, spelling)
		if err == nil {
			return f.key(scalar)
		}
		if !errors.Is(err, geth.ErrDecrypt) {
			return nil, err
		}
	}
	return nil, ErrWrongPassword
}

// spellings allows for the space that Windows' echo adds, and for ethers,
// which normalises a password where geth does not. The file's MAC picks the right one.
func spellings(password string) []string {
	trimmed := strings.TrimSpace(password)
	return slices.Compact([]string{password, trimmed, norm.NFKC.String(trimmed)})
}

// check covers all on which go-ethereum would panic or run without end.
func (f *file) check() error {
	c := &f.Crypto
	switch {
	case f.Version != "3":
		return fmt.Errorf("version is %.8q, and only 3 is supported; export the key again with a current tool", f.Version)
	case c.Cipher != "aes-128-ctr":
		return fmt.Errorf("crypto.cipher is %.20q, and only aes-128-ctr is supported", c.Cipher)
	}
	salt, _ := c.KDFParams["salt"].(string)
	err := errors.Join(
		checkHex("ciphertext", &c.CipherText, keySize-2, keySize), // Early tools dropped a key's leading zeros.
		checkHex("cipherparams.iv", &c.CipherParams.IV, aes.BlockSize, aes.BlockSize),
		checkHex("mac", &c.MAC, common.HashLength, common.HashLength),
		checkHex("kdfparams.salt", &salt, 1, 1024),
		checkKDF(c.KDF, c.KDFParams),
	)
	if err == nil {
		c.KDFParams["salt"] = salt
	}
	return err
}

// checkHex also drops the 0x that some tools write.
func checkHex(name string, text *string, fewest, most int) error {
	*text = strings.TrimPrefix(*text, "0x")
	if b, err := hex.DecodeString(*text); err != nil || len(b) < fewest || len(b) > most {
		return fmt.Errorf("crypto.%s is missing, not hex or of the wrong length; restore the file from a backup", name)
	}
	return nil
}

func (f *file) key(scalar []byte) (*wallet.EVMKey, error) {
	key, err := wallet.ParseEVMKey(hex.AppendEncode(nil, common.LeftPadBytes(scalar, keySize)))
	// The MAC does not cover the IV, so damage there yields another key, and only the address shows it.
	if err == nil && f.Address != "" && common.HexToAddress(f.Address) != key.Address() {
		return nil, errors.New("the key does not belong to the file's address; restore the file from a backup")
	}
	return key, err
}
