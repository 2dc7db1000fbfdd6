package proof_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestTheGuaranteesNameTestsThatExist(t *testing.T) {
	const root = "../.."
	page := must(os.ReadFile(filepath.Join(root, "docs", "guarantees.md")))(t)
	named := regexp.MustCompile("`([\\w/]+)\\.(Test\\w+)`").FindAllStringSubmatch(string(page), -1)
	if mentions := bytes.Count(page, []byte("Test")) - bytes.Count(page, []byte("| Test |")); len(named) == 0 || len(named) != mentions {
		t.Fatalf("the page mentions %d tests, and %d are written as `folder.TestName`", mentions, len(named))
	}
	for _, match := range named {
		folder, name := match[1], match[2]
		if !slices.ContainsFunc(must(filepath.Glob(filepath.Join(root, folder, "*_test.go")))(t), func(file string) bool {
			return bytes.Contains(must(os.ReadFile(file))(t), []byte("\nfunc "+name+"("))
		}) {
			t.Errorf("%s has no %s", folder, name)
		}
	}
}
