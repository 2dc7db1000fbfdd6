package keystore

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
)

const (
	// scrypt takes 128·n·r bytes, and time in proportion to n·r·p. For geth's standard both are 2^21.
	maxScryptMemory = 1 << 23
	maxScryptWork   = 1 << 24
	maxIterations   = 10_000_000
)

// kdfParams reads whole numbers, and keeps its first error.
type kdfParams struct {
	values map[string]any
	err    error
}

func (p *kdfParams) number(name string, least, most float64) uint64 {
	n, _ := p.values[name].(float64)
	if n < least || n > most || n != math.Trunc(n) {
		p.err = cmp.Or(p.err, fmt.Errorf("crypto.kdfparams.%s must be a whole number from %.0f to %.0f", name, least, most))
		return 0
	}
	return uint64(n)
}

func checkKDF(name string, values map[string]any) error {
	params := kdfParams{values: values}
	params.number("dklen", 32, 64)
	switch name {
	case "scrypt":
		n, r, p := params.number("n", 2, maxScryptMemory), params.number("r", 1, 256), params.number("p", 1, 256)
		switch {
		case params.err != nil:
		case bits.OnesCount64(n) != 1:
			return errors.New("crypto.kdfparams.n must be a power of two")
		case n*r > maxScryptMemory || n*r*p > maxScryptWork:
			return errors.New("crypto.kdfparams ask for over 1 GiB or 8 times geth's standard work; encrypt the key again with that standard")
		}
	case "pbkdf2":
		params.number("c", 1, maxIterations)
		if values["prf"] != "hmac-sha256" {
			return errors.New("crypto.kdfparams.prf must be hmac-sha256")
		}
	default:
		return fmt.Errorf("crypto.kdf is %.20q, and only scrypt and pbkdf2 are supported", name)
	}
	return params.err
}
