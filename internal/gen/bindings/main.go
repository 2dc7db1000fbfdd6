// Command bindings writes abigen v2 bindings, a file per contract, into the
// current directory.
//
//	bindings ABI-FILE PACKAGE
//
// The ABI file is a JSON object that maps each contract's name to its
// human-readable fragments, such as "function claim(uint256 taskId)".
package main

import (
	"encoding/json"
	"fmt"
	"go/format"
	"log"
	"os"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi/abigen"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: bindings ABI-FILE PACKAGE")
	}
	if err := generate(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func generate(abiFile, pkg string) error {
	text, err := os.ReadFile(abiFile)
	if err != nil {
		return err
	}
	var contracts map[string][]string
	if err := json.Unmarshal(text, &contracts); err != nil {
		return fmt.Errorf("%s: %w", abiFile, err)
	}
	for name, fragments := range contracts {
		code, err := bind(pkg, name, fragments)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.WriteFile(fileName(name), code, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// outputType matches abigen's names for multi-value results. They come from the
// function alone, so the graph() of three contracts would collide in one package.
var outputType = regexp.MustCompile(`\b[A-Z]\w*Output\b`)

func bind(pkg, contract string, fragments []string) ([]byte, error) {
	entries := make([]entry, len(fragments))
	for i, fragment := range fragments {
		var err error
		if entries[i], err = parseFragment(fragment); err != nil {
			return nil, err
		}
	}
	abi, err := json.Marshal(entries)
	if err != nil {
		return nil, err
	}
	code, err := abigen.BindV2([]string{contract}, []string{string(abi)}, []string{""}, pkg, nil, nil)
	if err != nil {
		return nil, err
	}
	return format.Source([]byte(outputType.ReplaceAllString(code, contract+"$0")))
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func fileName(contract string) string {
	return strings.ToLower(wordStart.ReplaceAllString(contract, "${1}_$2")) + ".gen.go"
}
