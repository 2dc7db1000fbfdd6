// Package jsjson reads and writes JSON exactly as JavaScript does, which
// AZZLE's hashes depend on.
//
// encoding/json cannot do it: it replaces lone surrogates, matches keys in any
// case, and escapes characters that JavaScript leaves alone.
package jsjson
