package main

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// entry is one element of a JSON ABI.
type entry struct {
	Type            string  `json:"type"`
	Name            string  `json:"name"`
	Inputs          []param `json:"inputs"`
	Outputs         []param `json:"outputs,omitempty"`
	StateMutability string  `json:"stateMutability,omitempty"`
}

type param struct {
	Name         string  `json:"name"`
	Type         string  `json:"type"`
	InternalType string  `json:"internalType,omitempty"`
	Indexed      bool    `json:"indexed,omitempty"`
	Components   []param `json:"components,omitempty"`
}

// go-ethereum's own abi.ParseSelector drops names, results and indexing, all of
// which the bindings need.
var (
	fragmentSyntax = regexp.MustCompile(`^(function|event|error) (\w+)\(([^()]*)\)(?: (view|pure|payable))?(?: returns \((.+)\))?$`)
	paramSyntax    = regexp.MustCompile(`^(?:([\w\[\]]+)|\(([^()]+)\))( indexed\b)?(?: (\w+))?(?:, |$)`)
)

func parseFragment(fragment string) (entry, error) {
	m := fragmentSyntax.FindStringSubmatch(fragment)
	if m == nil {
		return entry{}, fmt.Errorf("%q is not a function, event or error", fragment)
	}
	e := entry{Type: m[1], Name: m[2]}
	if e.Type == "function" {
		e.StateMutability = cmp.Or(m[4], "nonpayable")
	}
	var err error
	if e.Inputs, err = parseParams(m[3]); err != nil {
		return entry{}, err
	}
	e.Outputs, err = parseParams(m[5])
	return e, err
}

func parseParams(list string) ([]param, error) {
	params := []param{}
	for list != "" {
		m := paramSyntax.FindStringSubmatch(list)
		if m == nil {
			return nil, fmt.Errorf("%q does not start with a parameter", list)
		}
		list = list[len(m[0]):]
		p := param{Type: m[1], Indexed: m[3] != "", Name: m[4]}
		if fields := m[2]; fields != "" {
			var err error
			if p.Components, err = parseParams(fields); err != nil {
				return nil, err
			}
			p.Type = "tuple"
			// abigen names the Go struct after this, and would otherwise call it Struct0.
			p.InternalType = strings.TrimSpace("struct " + p.Name)
		}
		params = append(params, p)
	}
	return params, nil
}
