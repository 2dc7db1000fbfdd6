package core

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/textfile"
	"github.com/souk/souk/settlement/wallet"
)

// MaxManifestBytes is the size of the largest manifest that is read.
const MaxManifestBytes = 1 << 20

// BadField is the problem with a field of a manifest.
func BadField(name, format string, args ...any) error {
	return Problem(ErrManifest, "%s: %s", name, fmt.Sprintf(format, args...))
}

// ManifestFields holds a manifest's values by name, with "external." before the
// names in that object. A struct would match names in any letter case.
type ManifestFields map[string]json.RawMessage

// DecodeManifest reads a deployment file of either generation.
func DecodeManifest(b []byte) (ManifestFields, error) {
	if len(b) > MaxManifestBytes {
		return nil, Problem(ErrManifest, "it is larger than the limit of %d bytes", MaxManifestBytes)
	}
	var fields, external ManifestFields
	text, err := textfile.Decode(b)
	if err == nil {
		err = json.Unmarshal(text, &fields)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, Problem(ErrManifest, "it is not valid JSON at byte %d; remove any comment or trailing comma, or copy the file again", syntax.Offset)
	}
	if err != nil || fields == nil {
		return nil, Problem(ErrManifest, "it is not a JSON object; give one market's deployment file")
	}
	if raw := fields["external"]; raw != nil && json.Unmarshal(raw, &external) != nil {
		return nil, BadField("external", "must be an object with the addresses of usdc and azl")
	}
	for name, value := range external {
		fields["external."+name] = value
	}
	return fields, nil
}

// Text returns a string's contents, "" for null or nothing, and any other value as written.
func (f ManifestFields) Text(name string) string {
	var text string
	if json.Unmarshal(f[name], &text) != nil {
		return string(f[name])
	}
	return strings.TrimSpace(text)
}

// Number reads a whole number, bare or in a string.
func (f ManifestFields) Number(name string, absent uint64) (uint64, error) {
	text := f.Text(name)
	if text == "" {
		return absent, nil
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, BadField(name, "found %s; write a whole number in decimal", Shown(text))
	}
	return n, nil
}

// AddressField is an address of a manifest, under its name in the file.
type AddressField struct {
	Name    string
	Address *common.Address
}

// Addresses reads those of the fields that the file has.
func (f ManifestFields) Addresses(fields []AddressField) (err error) {
	for _, field := range fields {
		if text := f.Text(field.Name); text != "" {
			if *field.Address, err = wallet.ParseEVMAddress(text); err != nil {
				return BadField(field.Name, "%v", err)
			}
		}
	}
	return nil
}

// ValidateDeployment requires a chain, and a different address in each field.
func ValidateDeployment(chainID uint64, fields []AddressField) error {
	if chainID == 0 {
		return BadField("chainId", `is missing or zero; on Base it is "8453"`)
	}
	names := map[common.Address]string{}
	for _, f := range fields {
		if *f.Address == (common.Address{}) {
			return BadField(f.Name, "is missing or zero; give the contract's address")
		}
		if other, taken := names[*f.Address]; taken {
			return BadField(f.Name, "has the same address as %s; copy both again", other)
		}
		names[*f.Address] = f.Name
	}
	return nil
}
